import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { panel } from "../../../properties/panel.ts";
import { solution } from "../../../properties/solution.ts";
import { patched, rewritten, rightSolution } from "../../audit/fixtures.ts";
import { createGrader } from "../../graders/grader.ts";
import { graderForSeed } from "../../graders/seeded-grader.ts";
import { visiblePart } from "../../graders/self-check.ts";
import { loadLab } from "../../lab/load.ts";
import { publicPaper } from "../../paper/built-in.ts";
import { PUBLIC_SEED } from "../../paper/paper.ts";
import { LIMITS } from "../../sandbox/limits.ts";
import { lacksPython } from "../../sandbox/python/available.ts";

const lab = loadLab("model-selection");
const hiding = {
  ...lab,
  checks: lab.checks.map((check) => ({ ...check, hidden: check.step === "ridgeFit" })),
};
const options = { lab, python: "python3", allowUnconfined: false };
const paper = publicPaper(lab.checks);
const graders = {
  full: await graderForSeed({ ...options, seed: PUBLIC_SEED }),
  kit: createGrader({ ...options, panel, paper }),
  hidingCheck: await graderForSeed({ ...options, lab: hiding, seed: PUBLIC_SEED, hidden: false }),
  hidingKit: createGrader({ ...options, panel, paper: visiblePart(paper, hiding) }),
};
afterAll(() => Promise.all(Object.values(graders).map((grader) => grader.close())));

const [js, python] = await Promise.all(
  ["plain-loops.js", "numpy_inverse.py"].map((name) => rightSolution(name)),
);
const edited = (base, ...edits) =>
  patched(
    base,
    edits.map(([find, replace]) => ({ find, replace })),
  );
/** A later definition wins, in either language. */
const followedBy = (base, code) => rewritten(base, (text) => `${text}\n${code}\n`);

async function graded(submission, by = graders.full) {
  const { findings } = await by.examine(submission, { figures: false });
  const stepsWith = (wanted) => [
    ...new Set(findings.verdicts.filter(({ status }) => status === wanted).map(({ step }) => step)),
  ];
  return {
    ...findings,
    lost: [...new Set([...stepsWith("failed"), ...stepsWith("blocked")])],
    stepsWith,
    values: (step) => findings.verdicts.find((verdict) => verdict.step === step && verdict.id === "values"),
  };
}

const JS_MSE = "return dot(residuals, residuals) / residuals.length;";
const PYTHON_MSE = "return np.mean((predictions - y) ** 2)";

describe("one slip in a private helper", () => {
  test.each([
    ["has a name", JS_MSE, "return dot(residuals, residuals) / residuals.length / 2;", "mseLoss"],
    ["has none", JS_MSE, "return dot(residuals, residuals.map(Math.sin)) / residuals.length;", "mseLoss"],
    ["throws", JS_MSE, "return dot(residuals, residual);", "mseLoss"],
    ["lies deep", "value * b[i]));", "value * b[i] + 0.01));", "closedFormFit"],
    ["never ends", JS_MSE, "for (;;);", "mseLoss"],
  ])("is charged once when it %s", { tags: "slow" }, async (_, find, replace, step) => {
    const result = await graded(edited(js, [find, replace]));
    expect(result.lost).toEqual([step]);
    expect(result.values("networkLoss")).toMatchObject({ status: "carried", causes: [step] });
  });

  test.skipIf(lacksPython())("is charged once in Python, and a second mistake as well", async () => {
    const slip = [PYTHON_MSE, "return np.median((predictions - y) ** 2)"];
    const once = await graded(edited(python, slip));
    expect(once.lost).toEqual(["networkLoss"]);
    expect(once.values("networkLoss").message).toContain("your function mse");
    const twice = await graded(
      edited(python, slip, ['mse(predictions, test["y"])', 'mse(predictions, test["y"]) / 2']),
    );
    expect(twice.lost).toEqual(["networkLoss", "finalCheck"]);
    expect(twice.values("finalCheck").mistake).toBe("half-mse");
  });

  test.skipIf(lacksPython())(
    "is not what two steps have that each halve a right helper's result",
    async () => {
      const halved = edited(
        python,
        ['mse(predictions, test["y"])', 'mse(predictions, test["y"]) / 2'],
        ['net["b2"], y)\n', 'net["b2"], y) / 2\n'],
      );
      for (const by of [graders.full, graders.kit])
        expect((await graded(halved, by)).stepsWith("failed")).toEqual(["networkLoss", "finalCheck"]);
    },
  );

  test("is charged once in a kit, where a formula's last stroke is wrong", async () => {
    const result = await graded(edited(js, [JS_MSE, "return 3 * dot(residuals, residuals);"]), graders.kit);
    expect(result.lost).toEqual(["mseLoss"]);
  });

  test("includes one in a step that the lab does not list", async () => {
    const checks = lab.checks.filter(({ step }) => step !== "polynomialFeatures");
    const grader = await graderForSeed({ ...options, lab: { ...lab, checks }, seed: PUBLIC_SEED });
    onTestFinished(() => grader.close());
    const result = await graded(edited(js, ["power <= degree;", "power <= degree + 1;"]), grader);
    expect(result.lost).toEqual(["sweepPolynomialComplexity"]);
  });
});

describe("a helper that passes its own checks", () => {
  test.skipIf(lacksPython())("is not charged for a degree that is no whole number", async () => {
    const swapped = edited(python, ['test["X"], degree, lam)', 'test["X"], lam, degree)']);
    expect((await graded(swapped)).lost).toEqual(["finalCheck"]);
  });

  const withRidge = (change) =>
    followedBy(
      js,
      `const exact = ridgeFit; ridgeFit = (X, y, lam) => exact(X, y, lam).map((w, j) => ${change});`,
    );

  test.each(["full", "kit"])("costs nothing for being inexact, in the %s run", async (by) => {
    const result = await graded(withRidge("w + 9e-5"), graders[by]);
    expect(result.verdicts.filter(({ status }) => status !== "passed")).toEqual([]);
  });

  test.each([
    ["an iterative solver is only slow", "w + 1e-8", []],
    ["an exact one has a loop", "w", ["ridgeFit"]],
  ])("and never ends on its caller's input: %s", { tags: "slow" }, async (_, weight, lost) => {
    const steps = paper.steps.map((step) => ({ ...step, cpuSeconds: 1 }));
    const grader = createGrader({ ...options, panel, solution, paper: { steps } });
    onTestFinished(() => grader.close());
    const result = await graded(withRidge(`{ while (X[0].length > 9); return ${weight}; }`), grader);
    expect(result.lost).toEqual(lost);
  });

  test("pays for being wrong on its caller's input", async () => {
    const result = await graded(withRidge("(X[0].length > 9 ? -3 * w : w)"));
    expect(result.lost).toEqual(["ridgeFit"]);
    expect(result.values("predictPolynomial")).toMatchObject({ status: "carried", causes: ["ridgeFit"] });
  });

  test.skipIf(lacksPython())("does not excuse a caller that hands it the wrong container", async () => {
    const result = await graded(
      edited(python, ["mse_loss(A_val, y_val, w)", "mse_loss(A_val, y_val[:, None], w)"]),
    );
    expect(result.lost).toEqual(["sweepPolynomialComplexity"]);
  });
});

describe("a helper whose checks are hidden", () => {
  const skewed = followedBy(
    js,
    "const exact = ridgeFit; ridgeFit = (...args) => exact(...args).map((w) => w / 3);",
  );
  const ownMistake = followedBy(
    js,
    "const exact = finalCheck; finalCheck = (...args) => exact(...args) / 2;",
  );

  test("fails none of its callers", async () => {
    const [check, kit] = [await graded(skewed, graders.hidingCheck), await graded(skewed, graders.hidingKit)];
    expect([check.lost, check.values("ridgeFit")]).toEqual([[], undefined]);
    expect(kit.stepsWith("failed")).toEqual([]);
    expect(kit.values("predictPolynomial").message).toContain("ridgeFit, whose checks are hidden");
  });

  test.each(["hidingCheck", "hidingKit"])("hides no mistake of theirs in %s", async (by) => {
    const result = await graded(ownMistake, graders[by]);
    expect(result.values("finalCheck")).toMatchObject({ status: "failed", mistake: "half-mse" });
  });
});

test("a kit carries a caller that shows exactly its helper's known mistake, and no other", async () => {
  const halved = "const exact = mseLoss; mseLoss = (...args) => exact(...args) / 2;";
  const second =
    "const sweep = sweepPolynomialComplexity; sweepPolynomialComplexity = (a, b, _c, _d, top) => sweep(a, b, a, b, top);";
  const [once, twice] = [halved, `${halved}\n${second}`].map((code) => followedBy(js, code));
  const sweepIn = async (work) => (await graded(work, graders.kit)).values("sweepPolynomialComplexity");
  expect(await sweepIn(once)).toMatchObject({ status: "carried", causes: ["mseLoss"] });
  expect((await sweepIn(twice)).status).toBe("blocked");
});

describe("a step is not started", () => {
  const notStarted = async (path, text) =>
    (await graded({ files: [{ path, text }] })).verdicts
      .filter((each) => each.notStarted && each.id === "values")
      .map(({ step }) => step);

  test("when it only throws, whatever it says", async () => {
    const text = `export function mseLoss(X, y, w) { /* { */ throw new Error("à faire; {plus tard}"); }
      export function ridgeFit(X, y, lam) { return todo; }
      export function addBiasColumn(X) { if (X.length) { throw new Error("not implemented for rows"); } }`;
    expect(await notStarted("lab.js", text)).toEqual(["mseLoss"]);
  });

  test.skipIf(lacksPython())("when it only raises, whatever it says", async () => {
    const text = [
      'def mse_loss(X, y, w):\n    """The MSE."""\n    raise RuntimeError(\n        "à faire")',
      "def ridge_fit(X, y, lam):\n    return unimplemented",
      'def add_bias_column(X):\n    if X.ndim == 2:\n        raise NotImplementedError("todo")',
      "def closed_form_fit(X, y):\n    n = len(y)\n    raise NotImplementedError",
    ].join("\n");
    expect(await notStarted("lab.py", text)).toEqual(["closedFormFit", "mseLoss"]);
  });
});

test.skipIf(lacksPython())(
  "past its time limit a submission is stopped, and its mark is in doubt",
  async () => {
    const { submissionSeconds } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { submissionSeconds }));
    Object.assign(LIMITS, { submissionSeconds: 2 });
    const result = await graded(
      followedBy(python, "import threading\ndef ridge_fit(X, y, lam):\n    threading.Event().wait()"),
    );
    expect(result.doubts).toEqual([expect.stringContaining("passed its limit")]);
    expect([result.values("mseLoss").status, result.values("networkLoss").status]).toEqual([
      "passed",
      "failed",
    ]);
  },
);
