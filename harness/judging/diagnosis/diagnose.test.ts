import { execFileSync } from "node:child_process";
import { afterAll, describe, expect, test } from "vitest";
import { panel } from "../../../properties/panel.ts";
import { createGrader } from "../../graders/grader.ts";
import { graderForSeed } from "../../graders/seeded-grader.ts";
import { loadLab } from "../../lab/load.ts";
import { edited, useLabs } from "../../own-labs/testing/lab-folder.ts";
import { publicPaper } from "../../paper/built-in.ts";
import { explainCheck } from "../../platforms/describe.ts";
import { renderFeedback } from "../../reports/feedback.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { score } from "../../scoring/score.ts";

const STEPS =
  "standardize sweepLambda mseLoss predictPolynomial generateData selectLambda kFoldIndices screenedCrossValidate lassoFit";
const labs = ["model-selection", "overfitting", "cross-validation", "bias-variance"].map((name) =>
  loadLab(name),
);
const checks = STEPS.split(" ").map((step) =>
  labs.flatMap((each) => each.checks).find((check) => check.step === step && check.id === "values"),
);
const lab = {
  ...labs[0],
  checks,
  mistakes: { "sample-deviation": { credit: 1 }, "half-mse": { credit: 0.5 } },
};
const options = { lab, python: "python3", allowUnconfined: false };
const full = await graderForSeed({ ...options, seed: "diagnosis" });
const kit = createGrader({ ...options, panel, paper: publicPaper(checks) });
afterAll(() => Promise.all([full.close(), kit.close()]));

async function graded(text, { by = full, path = "lab.py", step = undefined } = {}) {
  const { findings } = await by.examine({ files: [{ path, text }] }, { figures: false, step });
  const result = score({ id: "student", lab, findings });
  return { result, ...Object.fromEntries(result.checks.map((check) => [check.step, check])) };
}

const inPython = (code) => execFileSync("python3", ["-c", code], { encoding: "utf8" });
const numbersOf = (text) =>
  text.match(/(?<!\w)-?\d+\.?\d*(?:e-?\d+)?/g).map((number) => Number(Number(number).toPrecision(6)));

const MODEL = `import numpy as np

def _fit(seen, y, new, degree, lam, first=1, share=slice(None)):
    A, B = (np.hstack([Z[:, share] ** k for k in range(first, degree + 1)]) for Z in (seen, new))
    centre, spread = A.mean(0), np.where(A.std(0) > 0, A.std(0), 1)
    A, B = (A - centre) / spread, (B - centre) / spread
    w = np.linalg.pinv(A.T @ A + lam * np.eye(A.shape[1])) @ A.T @ (y - y.mean())
    return B @ w + first * y.mean(), w
`;
const sweepWith = (error) => `
def sweep_lambda(X, y, V, v, degree, lambdas):
    fits = [[(lam, t, *_fit(X, y, Z, degree, lam)) for lam in lambdas] for Z, t in ((X, y), (V, v))]
    return [[${error} for lam, t, p, w in side] for side in fits]
`;

/** Each step has a fault of its own, and calls no other. */
const FIRST = `${MODEL}
def standardize(seen, new):
    spread = np.sqrt(((seen - seen.mean(0)) ** 2).sum(0) / (len(seen) - 1))
    return [(Z - seen.mean(0)) / spread for Z in (seen, new)]

def mse_loss(X, y, w):
    return sum((row @ w - target) ** 2 for row, target in zip(X, y)) / 30

def predict_polynomial(X, y, new, degree, lam):
    return _fit(X, y, new, degree, lam, first=0)[0]
${sweepWith("np.mean((p - t) ** 2) / 2 + lam * w @ w")}
def generate_data(n, seed):
    x = np.linspace(0, 1, n)
    return x[:, None], np.cos(4 * np.pi * x) + np.random.RandomState(seed).randn() / 4

def select_lambda(X, y, folds, degree, lambdas):
    lowest = float("inf")
    for lam in lambdas:
        rests = [[i for i in range(len(y)) if i not in fold] for fold in folds]
        error = np.mean([np.mean((_fit(X[r], y[r], X[f], degree, lam)[0] - y[f]) ** 2) for r, f in zip(rests, folds)])
        if error < lowest:
            chosen = lam
    return chosen

def k_fold_indices(n, k, seed):
    return np.array_split(np.random.RandomState(seed).permutation(n - 1), k)

def screened_cross_validate(X, y, folds, n_keep):
    print("screening", y[:2], X.shape)
    for _ in range(30):
        print(np.arange(3.0))
    return [float(np.var(y[fold])) for fold in folds]

def lasso_fit(X, y, lam):
    step = 0.02
    w = step * 2 * X.T @ y / len(y)
    w[1:] = np.sign(w[1:]) * np.maximum(abs(w[1:]) - step * lam, 0)
    return w
`;

const SECOND = `${MODEL}
def mse_loss(X, y, w):
    first, second, *_ = X.T
    return np.mean((X @ w - y) ** 2)

def predict_polynomial(X, y, new, degree, lam):
    return _fit(X, y, new, degree, lam, share=slice(1))[0]
${sweepWith("np.mean((p - t) ** 2) + lam / len(y) * w @ w")}
def standardize(seen, new):
    spread = np.where(seen.std(0) > 0, seen.std(0, ddof=1), 1)
    return [(Z - seen.mean(0)) / spread for Z in (seen, new)]

def lasso_fit(X, y, lam):
    step, w = len(y) / (2 * np.linalg.norm(X, 2) ** 2), np.zeros(X.shape[1])
    for _ in range(1500):
        w -= step * 2 * X.T @ (X @ w - y) / len(y)
        w[1:] = np.sign(w[1:]) * np.maximum(abs(w[1:]) - lam, 0)
    return w
`;

describe.skipIf(lacksPython())("in the built-in steps", async () => {
  if (lacksPython()) return;
  const [first, second, inKit] = [
    await graded(FIRST),
    await graded(SECOND),
    await graded(FIRST, { by: kit }),
  ];

  describe.each([
    ["with the solution", first],
    ["in a kit", inKit],
  ])("%s", (_, steps) => {
    test("a mistake is named beside the corner that breaks, and keeps no credit", () => {
      expect(steps.standardize).toMatchObject({
        mistakes: ["sample-deviation"],
        hasOtherFault: true,
        points: 0,
      });
      expect(steps.standardize.message).toMatch(
        /n − 1.*another fault too, which shows when a column is constant.*NaN/,
      );
    });

    test("two mistakes are both named, and keep no credit", () => {
      expect(steps.sweepLambda).toMatchObject({
        mistake: "half-mse",
        mistakes: ["half-mse", "penalty-in-error"],
        points: 0,
      });
    });

    test.each([
      ["mseLoss", "divides by a fixed number, 30, where it should divide by the number of rows of X"],
      ["predictPolynomial", "was standardised into a column of zeros"],
      ["generateData", "The noise does not vary"],
      ["selectLambda", "always returns the last entry of lambdas"],
      ["lassoFit", "a single step from zero"],
    ])("%s is told of its fault", (step, words) => expect(steps[step].message).toContain(words));

    test("a wrong choice is not shown on a tie", () => {
      const targets = steps.selectLambda.counterexample.inputs.find(({ name }) => name === "y");
      expect(new Set(numbersOf(targets.value)).size).toBeGreaterThan(2);
    });

    test("only the failing call's printing is shown, though earlier calls printed past the limit", () => {
      const { printed } = steps.screenedCrossValidate.counterexample;
      expect(printed.text).toMatch(/^screening .*\n(\[0\. 1\. 2\.\]\n){30}$/);
      expect(steps.result.printed).toBeUndefined();
    });

    test("each call, pasted below the work, gives the result that was shown", () => {
      const examples = ["mseLoss", "predictPolynomial", "selectLambda", "kFoldIndices"].map(
        (step) => steps[step].counterexample,
      );
      const output = inPython([FIRST, ...examples.map(({ call }) => `${call}\nprint("#")`)].join("\n"));
      expect(output.split("#\n").slice(0, -1).map(numbersOf)).toEqual(
        examples.map(({ actual }) => numbersOf(actual)),
      );
    });
  });

  test("a mistake that is alone keeps its credit", () => {
    expect(second.standardize).toMatchObject({ mistakes: ["sample-deviation"], credit: 1 });
  });

  test.each([
    ["mseLoss", "only when X has one column. It stopped with an error"],
    ["predictPolynomial", "only when X has more than one column"],
    ["sweepLambda", "The reported error includes the penalty"],
    ["lassoFit", "the threshold is scaled as the gradient step is"],
  ])("%s is told of another fault", (step, words) => expect(second[step].message).toContain(words));

  test("a slip that acts like a known mistake only on some inputs gets no name", async () => {
    const { sweepLambda } = await graded(
      MODEL + sweepWith("np.mean((p - t) ** 2)").replace("degree, lam))", "degree, lambdas[0]))"),
    );
    expect(sweepLambda.mistakes).toBeUndefined();
    expect(sweepLambda.message).toContain("every entry is what the first one should be");
  });

  test("an ignored count is not told as one that is 1 too low, and inputs are spelt as Python's", async () => {
    const { result } = await graded(
      `${MODEL}\ndef predict_polynomial(X, y, new, degree, lam):\n    return _fit(X, y, new, 1, lam)[0]\n${sweepWith("np.mean((p - t.mean()) ** 2)").replace("(V, v)", "(X, v)")}`,
    );
    const report = renderFeedback("text", { result, figures: [] });
    expect(report).toContain("On one input, changing degree had no effect");
    expect(report).toMatch(/changing.* X_val .*had no effect/);
  });

  test("the case shrinks to the least sizes and to whole numbers", () => {
    const values = first.mseLoss.counterexample.inputs.map(({ value }) => value);
    expect(values.join(" ")).toMatch(/^\[\[-?\d\]\] \[-?\d\] \[-?\d\]$/);
  });

  test("every view shows the same call, whole", async () => {
    for (const step of ["selectLambda", "screenedCrossValidate"]) {
      expect((await graded(FIRST, { step }))[step].counterexample).toEqual(first[step].counterexample);
    }
    const { result } = first;
    const { call } = first.screenedCrossValidate.counterexample;
    const views = ["text", "markdown"].map((format) => renderFeedback(format, { result, figures: [] }));
    for (const view of [...views, result.checks.map((check) => explainCheck(check, result)).join()])
      expect(view).toContain(`\n${call}`);
    expect(renderFeedback("html", { result, figures: [] })).toContain(call.replaceAll("=", "&#x3D;"));
  });
});

test("JavaScript gets a call of its own spelling, and no private input that another call printed", async () => {
  const work = `console.log("loaded");
    const MSELoss = (X, y, w) => y.reduce((sum, t, i) => sum + (X[i][0] * w[0] - t) ** 2, 0) / y.length;
    function kFoldIndices(n) { console.log(n); throw new Error("not yet"); }`;
  const { mseLoss, kFoldIndices, result } = await graded(work, { path: "lab.js" });
  expect(mseLoss.message).toMatch(
    /changing the last column of X or the last entry of w had no effect.*several columns/,
  );
  const logged = [];
  new Function("console", `${work}\n${mseLoss.counterexample.call}`)({ log: (value) => logged.push(value) });
  expect(logged[1]).toBeCloseTo(Number(mseLoss.counterexample.actual));
  expect(result.printed.text).toBe("loaded\n");
  expect(kFoldIndices.counterexample.printed.text).toBe(`${kFoldIndices.counterexample.inputs[0].value}\n`);
});

test.each([
  [
    "lab.ts",
    `const HALF = 0.5;
    export const mseLoss = (X: number[][], y: number[], w: number[]) => {
      const rows = [X.length, w.length].map((size) => size * HALF);
      for (const i of [0, 1]) rows[i] *= 4;
      return -rows[0];
    };`,
  ],
  ...(lacksPython()
    ? []
    : [
        [
          "lab.py",
          `def mse_loss(X, y, w):
    sizes = (size for size in X.shape)
    rows = list(map(lambda size: size / 2, sizes))
    rows[:] = rows[0] * 4, rows[1] * 4
    return -rows[0]`,
        ],
      ]),
])("a fault with no name comes with what each line of %s computed", async (path, work) => {
  const { result } = await graded(work, { path });
  expect(renderFeedback("text", { result, figures: [] })).toMatch(
    /Variables +line 3: rows = \[0\.5, 0\.5\]\n +line 4: rows = \[2, 2\]\n/,
  );
});

test("no variables are shown from a call that ends otherwise than the one that is told", async () => {
  const { mseLoss } = await graded(
    "let calls = 0;\nfunction mseLoss(X, y, w) { const n = ++calls; return n; }",
    { path: "lab.js" },
  );
  expect(mseLoss.counterexample.actual).toBeDefined();
  expect(mseLoss.counterexample.variables).toBeUndefined();
});

describe.skipIf(lacksPython())("in an instructor's lab", async () => {
  if (lacksPython()) return;
  const solution = `import numpy as np

def centred(x):
    return x - x.mean()

def power(x):
    return (x**2).mean()

def energy(x, gain):
    return gain * power(centred(x))

def decay(x, rate, steps):
    for _ in range(steps):
        x = x - rate * x
    return x

class Meter:
    def read(self, x):
        return x.max(), x.min() / 3
`;
  const { grade } = await useLabs()(
    {
      title: "Signals",
      solution: "solution.py",
      sizes: { n: [1, 6] },
      inputs: {
        x: "float[n]",
        gain: { type: "float", range: [0.5, 3] },
        rate: { type: "float", range: [0.1, 0.4] },
        steps: { type: "int", range: [1, 5] },
      },
      steps: {
        energy: { values: 2 },
        decay: { values: 1 },
        Meter: {
          open: { points: 1, scenario: "reading" },
          secret: { points: 1, scenario: "rereading", hidden: true },
        },
      },
      mistakes: { summed: { says: "Summed.", credit: 0.5 }, median: { says: "Median.", credit: 0.5 } },
    },
    {
      "solution.py": solution,
      "checks.py":
        "def reading(work, x):\n    return work.Meter().read(x)\n\ndef rereading(work, x):\n    return work.Meter().read(-x)\n",
      "mistakes/summed.py": "def power(x):\n    return (x**2).sum()\n",
      "mistakes/median.py": "import numpy as np\n\ndef centred(x):\n    return x - np.median(x)\n",
    },
  );
  const work = edited(
    solution,
    ["gain * power(centred(x))", "gain * ((x - np.median(x)) ** 2).sum()"],
    ["range(steps)", "range(1, steps)"],
    ["x.min() / 3", "-x.min() / 3"],
  );
  const [energy, decay, open, secret] = (await grade(work)).checks;

  test("two of its mistakes are named together, and keep no credit", () => {
    expect(energy).toMatchObject({ mistakes: ["median", "summed"], points: 0 });
  });

  test("one of them is named beside a corner that throws", async () => {
    const { checks } = await grade(
      edited(solution, ["gain * power(centred(x))", "gain * (centred(x) ** 2).sum() + 0 * x[1]"]),
    );
    expect(checks[0]).toMatchObject({ mistakes: ["summed"], points: 0, location: { line: 10 } });
    expect(checks[0].message).toMatch(
      /^Summed\. There is another fault too, which shows when x has one entry\. It stopped/,
    );
  });

  test("results in each other's places are told as that", async () => {
    const { checks } = await grade(edited(solution, ["x.max(), x.min() / 3", "x.min() / 3, x.max()"]));
    expect(checks[2].message).toContain("What is returned as the first result belongs in the second result.");
  });

  test("a loop that is one short is told as that", () => {
    expect(decay.message).toContain("the result is what would be right if steps were 1 lower");
  });

  test("a scenario's call comes with its code, unless the check is hidden", () => {
    const { call, actual } = open.counterexample;
    expect(numbersOf(inPython(`${work}\n${call}`))).toEqual(numbersOf(actual));
    expect(open.message).toContain("In the second result, every number has the wrong sign.");
    expect(secret.status).toBe("failed");
    expect(secret.counterexample.call).toBeUndefined();
  });
});
