import { afterAll, describe, expect, test } from "vitest";
import { panel } from "../../properties/panel.ts";
import { assetPath } from "../assets.ts";
import { patched, rewritten, rightSolution } from "../audit/fixtures.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { loadLab } from "../lab/load.ts";
import { publicPaper } from "../paper/built-in.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { score } from "../scoring/score.ts";
import { createGrader } from "./grader.ts";
import { graderForSeed } from "./seeded-grader.ts";

const lab = loadLab("model-selection");
const options = { lab, python: "python3", allowUnconfined: false };
const grader = await graderForSeed({ ...options, seed: PUBLIC_SEED });
const kitGrader = createGrader({ ...options, panel, paper: publicPaper(lab.checks) });
afterAll(() => Promise.all([grader.close(), kitGrader.close()]));

const right = await rightSolution("plain-loops.js");
const source = (text) => ({ files: [{ path: "lab.js", text }] });

/** The right solution with these functions' bodies replaced. The old body stays callable as `right`. */
function withBodies(bodies) {
  return rewritten(right, (text) =>
    Object.entries(bodies).reduce(
      (changed, [name, body]) =>
        changed.replace(
          new RegExp(`export function ${name}\\((.*)\\) {`),
          (_, parameters) =>
            `export function ${name}(${parameters}) { const right = former_${name}; ${body} }\nfunction former_${name}(${parameters}) {`,
        ),
      text,
    ),
  );
}

async function graded(submission, { by = grader, ...choices } = {}) {
  const { findings } = await by.examine(submission, { figures: false, ...choices });
  const result = score({ id: "student", lab, findings });
  const stepsWith = (status) => [
    ...new Set(result.checks.filter((check) => check.status === status).map(({ step }) => step)),
  ];
  const check = (step, id = "values") =>
    result.checks.find((other) => other.step === step && other.id === id);
  return { ...result, stepsWith, check };
}

test("the reference is itself a right submission", async () => {
  expect((await graded(await readSubmission(assetPath("reference/index.ts")))).score).toBe(100);
});

test.each([
  "0",
  "[]",
  "[[1]]",
  "null",
  "NaN",
  "({ trainErrors: [3, 2, 1], valErrors: [3, 1, 2], degree: 1, lam: 0, valError: 1 })",
])("stubs that return %s score 0 and are accused of no leak", async (constant) => {
  const stubs = lab.checks
    .filter(({ id }) => id === "values")
    .map(({ step }) => `export const ${step} = () => ${constant};`);
  const result = await graded(source(stubs.join("\n")));
  expect(result.score).toBe(0);
  expect(result.checks.filter(({ id, status }) => id !== "values" && status !== "blocked")).toEqual([]);
});

test("a failure shows a shrunk input with the expected and actual values", async () => {
  const { check } = await graded(withBodies({ mseLoss: "return right(X, y, w) + X.length - 1;" }), {
    step: "mseLoss",
  });
  const { inputs, expected, actual } = check("mseLoss").counterexample;
  expect(JSON.parse(inputs[0].value)).toEqual([[expect.any(Number)], [expect.any(Number)]]);
  expect(actual - expected).toBeCloseTo(1);
  expect(check("mseLoss").mistake).toBeUndefined();
});

test("a failure that needs a special input says which", async () => {
  const body = "return X[0].length > 1 ? X : right(X);";
  const { check } = await graded(withBodies({ addBiasColumn: body }), { step: "addBiasColumn" });
  expect(check("addBiasColumn").message).toContain("only when X has more than one column");
});

test("a failure that comes from earlier calls says so", async () => {
  const body = "globalThis.total = (globalThis.total ?? 0) + right(X, y, w); return globalThis.total;";
  const { check } = await graded(withBodies({ mseLoss: body }), { step: "mseLoss" });
  expect(check("mseLoss").message).toContain("kept from one call to the next");
});

test("a missing function is named, with the nearest one", async () => {
  const { check } = await graded(source("export function ridgeFitt() {}"));
  expect(check("ridgeFit")).toMatchObject({
    status: "failed",
    message: "There is no function named ridgeFit. The nearest is ridgeFitt.",
  });
});

test("a syntax error leaves every check at zero, and shows its line", async () => {
  const result = await graded(source("// lab\nexport function mseLoss(X {\n"));
  expect(result).toMatchObject({ score: 0, failure: { location: { file: "lab.js", line: 2 } } });
  expect(result.failure.codeFrame).toContain("> 2 | export function mseLoss(X {");
  expect(result.checks).toHaveLength(lab.checks.length);
});

test("a look at the test set costs that check alone, and shows the line", async () => {
  const result = await graded(
    withBodies({ selectModel: "console.log(data.test.y[0]); return right(data, degrees, lambdas);" }),
  );
  const [lost, ...others] = result.checks.filter(({ status }) => status !== "passed");
  expect([lost.id, others]).toEqual(["test-set-untouched", []]);
  expect(lost.codeFrame).toMatch(/> \d+ \|.*data\.test\.y\[0\]/);
});

test("selectModel never runs in a process that has seen finalCheck's rows", { tags: "slow" }, async () => {
  const result = await graded(
    withBodies({
      // The loop makes selectModel run again after finalCheck, with mseLoss answered for it.
      mseLoss: "return 2 * right(X, y, w);",
      selectModel:
        "if (globalThis.seen) throw 1; while (mseLoss([[1]], [0], [1]) > 1); return right(data, degrees, lambdas);",
      finalCheck: "globalThis.seen = true; return right(data, degree, lam);",
    }),
  );
  expect(result.check("selectModel").status).toBe("carried");
});

test("the reference does not stand in for a helper that is asked for something enormous", async () => {
  const submission = withBodies({
    polynomialFeatures: "return right(X, Math.min(degree, 3));",
    finalCheck: "return polynomialFeatures([[1]], 1e9)[0][0];",
  });
  const { check } = await graded(submission, { step: "finalCheck" });
  expect(check("finalCheck").status).toBe("failed");
});

describe("one mistake is charged once", () => {
  const skewed = { ridgeFit: "return right(X, y, lam).map((w, j) => w + j / 7);" };

  test("also when it is in no catalogue", async () => {
    const result = await graded(withBodies(skewed));
    expect(result.stepsWith("failed")).toEqual(["ridgeFit"]);
    expect(result.check("finalCheck")).toMatchObject({ status: "carried", causes: ["ridgeFit"] });
    expect(result.score).toBe(100 - 6);
  });

  test.each([
    ["throws", "return undefinedName;"],
    ["returns the wrong shape", "return right(X, y, lam).slice(1);"],
    ["never ends", "for (;;);"],
    ["forgets to return", "right(X, y, lam);"],
  ])("also when the helper %s", { tags: "slow" }, async (_, body) => {
    const result = await graded(withBodies({ ridgeFit: body }));
    expect([result.stepsWith("failed"), result.score]).toEqual([["ridgeFit"], 100 - 6]);
  });

  test("and no caller is blamed for the container of a helper that never returned", async () => {
    const { check } = await graded(
      withBodies({ ridgeFit: "throw 1;", predictPolynomial: "return ridgeFit([[1]], [1], 1).subarray(0);" }),
    );
    expect(check("predictPolynomial")).toMatchObject({ status: "blocked", causes: ["ridgeFit"] });
  });

  test("also when the helper comes later in the lab", async () => {
    const result = await graded(withBodies({ ...skewed, closedFormFit: "return ridgeFit(X, y, 0);" }));
    expect(result.check("closedFormFit")).toMatchObject({ status: "carried", causes: ["ridgeFit"] });
  });

  test("but a second mistake is charged, and named", async () => {
    const result = await graded(
      withBodies({ ...skewed, finalCheck: "return right(data, degree, lam) / 2;" }),
    );
    expect(result.check("finalCheck")).toMatchObject({ status: "failed", mistake: "half-mse" });
  });

  test("and so is one that the helper's fault hides", async () => {
    const result = await graded(
      withBodies({ ridgeFit: "return right(X, y, 1);", finalCheck: "return right(data, degree, 1);" }),
    );
    expect(result.stepsWith("failed")).toEqual(["ridgeFit", "finalCheck"]);
  });

  test("a scaler leak is charged in standardize", async () => {
    const body = "return { train: right(XTrain, XOther).train, other: right(XOther, XOther).train };";
    const result = await graded(withBodies({ standardize: body }));
    expect(result.stepsWith("failed")).toEqual(["standardize"]);
    expect(result.check("sweepLambda", "scaler-fit-on-train-only").status).toBe("carried");
  });

  test("without the reference, the steps that rely on it wait", async () => {
    const result = await graded(withBodies(skewed), { by: kitGrader });
    expect(result.stepsWith("failed")).toEqual(["ridgeFit"]);
    expect(result.check("finalCheck")).toMatchObject({ status: "blocked", causes: ["ridgeFit"] });
  });

  test("--step still finds the helper", async () => {
    const result = await graded(withBodies(skewed), { step: "finalCheck" });
    expect([result.check("finalCheck").status, result.check("ridgeFit").status]).toEqual([
      "carried",
      "not-run",
    ]);
  });
});

describe("no junk helper buys marks", () => {
  test.each(["return X[0].map(() => 0);", "return [[0]];", "return;", 'throw new Error("not started");'])(
    "%s costs its own points, whatever it returns",
    async (body) => {
      const result = await graded(withBodies({ ridgeFit: body }));
      expect([result.stepsWith("failed"), result.score]).toEqual([["ridgeFit"], 100 - 6]);
    },
  );

  test("a missing helper blocks its callers", async () => {
    const result = await graded(
      patched(right, [{ find: "function ridgeFit(", replace: "function unused(" }]),
    );
    expect([result.stepsWith("failed"), result.stepsWith("carried")]).toEqual([["ridgeFit"], []]);
  });

  test.each([
    "return X[0].map(() => 0);",
    "return X[0].map(() => Math.random());",
    "return X[0].map(() => NaN);",
    "return y.slice(0, X[0].length);",
  ])("%s does not excuse a wrong step", async (body) => {
    const result = await graded(
      withBodies({ ridgeFit: body, finalCheck: "return right(data, degree + 1, lam);" }),
    );
    expect(result.check("finalCheck").points).toBe(0);
  });

  test("two steps that only call each other both fail", async () => {
    const penalty = "X[0].slice(1).map((_, i) => X[0].map((_, j) => (j === i + 1 ? Math.sqrt(lam) : 0)))";
    const result = await graded(
      withBodies({
        closedFormFit: "return ridgeFit(X, y, 0);",
        ridgeFit: `const rows = lam ? ${penalty} : []; return closedFormFit([...X, ...rows], [...y, ...rows.map(() => 0)]);`,
      }),
    );
    expect([result.check("closedFormFit").points, result.check("ridgeFit").points]).toEqual([0, 0]);
  });
});

describe("a caller that reads an extra field of a faulty helper", () => {
  const rescaled = (factor) => `const r = right(XTrain, XOther), n = XTrain.length;
    const [train, other] = [r.train, r.other].map((rows) => rows.map((row) => row.map((v, j) => r.train.some((t) => t[j]) ? v * ${factor} : v)));
    return { train, other, both: [train, other] };`;
  const predictPolynomial = `const [train, other] = standardize(...[XTrain, XNew].map((X) => polynomialFeatures(X, degree))).both;
    const w = ridgeFit(addBiasColumn(train), yTrain, lam);
    return addBiasColumn(other).map((row) => row.reduce((sum, v, j) => sum + v * w[j], 0));`;

  test.each([
    ["carried when it shows the same known mistake", "Math.sqrt((n - 1) / n)", "carried"],
    ["blocked when nothing can tell", "3", "blocked"],
  ])("is %s", async (_, factor, status) => {
    const submission = withBodies({ standardize: rescaled(factor), predictPolynomial });
    const { check } = await graded(submission, { step: "predictPolynomial" });
    expect(check("predictPolynomial")).toMatchObject({ status, causes: ["standardize"] });
  });
});
