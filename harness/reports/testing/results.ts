import type { Figure } from "../../paper/figure.ts";
import type { CheckResult, Result } from "../../scoring/result.ts";

/** A check worth two points, which it earns or not by its status. */
export function checkOf(
  step: string,
  status: CheckResult["status"],
  more: Partial<CheckResult> = {},
): CheckResult {
  const points = status === "passed" || status === "carried" ? 2 : 0;
  return {
    id: "values",
    step,
    title: `${step} returns the right values.`,
    status,
    points,
    maxPoints: 2,
    ...more,
  };
}

export function resultOf(checks: CheckResult[], more: Partial<Result> = {}): Result {
  const score = checks.reduce((total, { points }) => total + points, 0);
  const maxScore = 2 * checks.length;
  return {
    id: "4821",
    lab: "model-selection",
    status: "graded",
    score,
    maxScore,
    finalScore: score,
    maxFinalScore: maxScore,
    manual: [],
    notes: [],
    checks,
    ...more,
  };
}

const penalisedBias = {
  mistake: "ridge-penalises-bias",
  message: "The bias is penalised along with the other weights. Column 0 must be left free.",
  hint: "Look at which entries of the diagonal get λ.",
};

/** Something of everything that a report can show. */
export const MIXED_RESULT = resultOf(
  [
    checkOf("polynomialFeatures", "passed"),
    checkOf("mseLoss", "failed", {
      message: "TypeError: Cannot read properties of undefined (reading 'length')",
      location: { file: "lab.ts", line: 12 },
      codeFrame:
        "  11 | export function mseLoss(X, y, w) {\n> 12 |   const n = y[0][0].length;\n  13 |   let total = 0;",
    }),
    checkOf("ridgeFit", "failed", {
      ...penalisedBias,
      counterexample: {
        inputs: [
          { name: "X", value: "[[1, 0], [1, 1]]" },
          { name: "y", value: "[1, 1]" },
          { name: "lam", value: "1" },
        ],
        expected: "[1, 0]",
        actual: "[0.6, 0.2]",
        tolerance: 1.04e-9,
      },
    }),
    checkOf("ridgeFit", "failed", { ...penalisedBias, id: "bias-free", title: "A huge λ leaves the mean." }),
    checkOf("sweepLambda", "carried", { causes: ["ridgeFit"] }),
    checkOf("sweepLambda", "passed", { id: "no-leak", title: "XVal does not move the fit." }),
    checkOf("networkLoss", "failed", { notStarted: true }),
    checkOf("selectModel", "blocked", { causes: ["ridgeFit"] }),
    checkOf("selectModel", "not-run", { id: "test-set-untouched", hidden: true }),
  ],
  {
    name: "Zoë Côté",
    entry: "lab.ts",
    language: "javascript",
    manual: [
      { id: "discussion", title: "Written discussion", points: null, maxPoints: 10 },
      { id: "style", title: "Readable code", points: 4, maxPoints: 5 },
    ],
    late: { percent: 10, message: "Handed in 2 days after the deadline: 10% of the mark is taken off." },
    finalScore: 9,
    maxFinalScore: 33,
    comment: "Good start.\nCome to office hours about ridge.",
    notes: [{ message: "Top-level code tried to write plot.png.", location: { file: "lab.ts", line: 90 } }],
    printed: { text: "fitting degree 1\nfitting degree 2\n", truncated: true },
    flags: ["FLAG-FOR-THE-TA"],
    replay: "labgrade check --seed PRIVATE-SEED",
  },
);

/** A result with `text` in every place that a student, or their file's name, can reach. */
export function resultSaying(text: string, steps = 2): Result {
  const note = { message: text, location: { file: text, line: 1 }, codeFrame: text };
  const counterexample = { inputs: [{ name: "X", value: "[[1]]" }], expected: "1", actual: text };
  const checks = Array.from({ length: steps }, (_, i) =>
    checkOf(`step${i}`, "failed", { ...note, counterexample }),
  );
  const printed = { text, truncated: false };
  return resultOf(checks, { id: text, entry: text, comment: text, notes: Array(steps).fill(note), printed });
}

const x = [1, 2, 3, 4];

export const SAMPLE_FIGURE: Figure = {
  title: "Error over degree",
  caption: "From your sweepLambda.",
  x: { label: "Degree", ticks: x },
  y: { label: "Error", log: true, domain: [0.01, 1] },
  series: [
    { label: "Training error", mark: "line", tone: "blue", x, y: [0.5, 0.1, 0.02, 0] },
    { label: "Expected", mark: "expected", tone: "orange", x, y: [0.6, 0.15, 0.1, 0.3] },
    { label: "Validation error", mark: "line", tone: "orange", x, y: [0.8, 0.3, 0.2, 0.9] },
  ],
  regions: [{ label: "overfitting", side: "right", x: 3, shaded: true }],
  markers: [
    { kind: "point", label: "turning point", x: 3, y: 0.2 },
    { kind: "level", label: "noise floor", y: 0.09 },
  ],
};
