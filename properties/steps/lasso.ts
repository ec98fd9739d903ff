import { columns, dot, mean, type Rows, range, sum, type Vector } from "../../reference/arrays.ts";
import { lassoFit as solveLasso } from "../../reference/bias-variance.ts";
import { addBiasColumn } from "../../reference/linear.ts";
import { controlFor, lessonCheck } from "../checks/lessons.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import { conditionOf } from "../datasets/conditioning.ts";
import { LAMBDAS } from "../datasets/problems.ts";
import { split, vector } from "../datasets/tables.ts";
import { lassoFigures, objectiveFigures } from "../figures/plans/regularisers.ts";
import { lossSlopes } from "../judges/penalties.ts";
import { certified, type Random, rounded } from "../random.ts";
import { CPU_SECONDS, INTEGER, MATRIX, NUMBER, parameters, record, type Step, VECTOR } from "./step.ts";

export const softThreshold: Step = {
  name: "softThreshold",
  parameters: parameters({ v: VECTOR, t: NUMBER }),
  returns: VECTOR,
  summary: "Each entry of `v` moved toward zero by `t`, stopping at zero.",
  details: [],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "Every entry moves toward zero by t, and none crosses it.",
      hint: "Try entries of both signs, some larger than t and some smaller.",
      sizes: { length: [1, 8], tenths: [1, 9] },
      corners: [{ length: 1 }, { length: 4, tenths: 0 }, { length: 12, tenths: 7 }],
      // The threshold falls between the entries, which have one decimal.
      draw: ({ length, tenths }, random) => ({
        args: [vector(random, length), tenths && rounded(tenths / 10 + 0.05, 2)],
      }),
      extra: () => [{ args: [[-2, -0.5, -0.3, 0, 0.2, 0.5, 1.5], 0.5] }],
    }),
  ],
};

/** So well conditioned that ISTA needs only a few hundred steps, even with a timid step size. */
function sparseProblem(random: Random, features: number, rows: number): [Rows, Vector] {
  return certified("lasso problem", () => {
    const raw = range(rows).map(() => range(features).map(() => rounded(random.normal() + 0.2, 1)));
    const X = addBiasColumn(raw);
    const w = X[0].map((_, j) => (j > 0 && j % 2 === 0 ? 0 : random.pick([-1, 1]) * random.uniform(0.6, 2)));
    return conditionOf(X) <= 3
      ? [X, X.map((row) => rounded(dot(row, w) + random.normal(0.3), 1))]
      : undefined;
  });
}

const LASSO_LAMBDAS = [0.1, 0.3, 0.8, 0, 20];
/** Converged solvers agree far more closely than this on such problems. It serves to recognise mistakes. */
const WEIGHT_TOLERANCE = 2e-3;

/**
 * scikit-learn's default stops once no weight moves by 1e-4 of the largest, or at once if all are tiny.
 * This holds where that leaves less than the accepted residual.
 */
function suitsDefaultStopping(X: Rows, w: Vector): boolean {
  const largest = Math.max(...w.slice(1).map(Math.abs));
  const centred = columns(X).map((column) => column.map((x) => x - mean(column)));
  const pulls = centred.map((column, j) =>
    sum(centred.slice(j + 1).map((later) => Math.abs((2 * dot(column, later)) / X.length))),
  );
  return largest === 0 || (largest >= 0.2 && largest * Math.max(...pulls) < 2);
}

const lassoCase = (X: Rows, y: Vector, lam: number): DrawnCase & { expected: Vector } => ({
  args: [X, y, lam],
  expected: solveLasso(X, y, lam),
  tolerance: WEIGHT_TOLERANCE,
});

/** Columns of these sizes at right angles, which coordinate descent solves in one sweep. */
function orthogonalCase(sizes: Vector, w: Vector, lam: number, random: Random): DrawnCase {
  const X = addBiasColumn(
    random.shuffled(range(8)).map((row) => sizes.map((size, bit) => ((row >> bit) & 1 ? size : -size))),
  );
  return lassoCase(
    X,
    X.map((row) => rounded(dot(row, w), 3)),
    lam,
  );
}

function awkwardCases(random: Random): DrawnCase[] {
  const weight = (): number => rounded(random.uniform(2.5, 3.5), 1);
  return [
    // ISTA needs about 135 steps of 1/L, and the last weight survives at only 0.004.
    orthogonalCase([2, 0.5, 1], [1, weight(), -weight(), 0.154], 0.3, random),
    // Gradient steps of 0.1 diverge.
    orthogonalCase([4], [0, weight()], 0.3, random),
  ];
}

const exactZeros = lessonCheck(
  {
    id: "lasso-gives-exact-zeros",
    title: "The weights of useless columns are exactly zero.",
    hint: "A gradient step on the absolute value only hovers near zero. A threshold lands on it.",
  },
  (setting) => {
    const [random, lam] = [setting.random("zeros"), 0.3];
    const { args, zeros } = certified("clear zero pattern", () => {
      const [X, y] = sparseProblem(random, 4, 20);
      const w = solveLasso(X, y, lam);
      const slopes = lossSlopes(X, y, w);
      const clear = w.every((weight, j) =>
        weight === 0 ? Math.abs(slopes[j]) <= 0.8 * lam : Math.abs(weight) >= 0.1,
      );
      return clear && w.includes(0)
        ? { args: [X, y, lam], zeros: range(w.length).filter((j) => w[j] === 0) }
        : undefined;
    });
    const curve = { name: "The weight", path: [], labels: range(5).map((j) => `column ${j}`) };
    const control = controlFor(setting, { changing: [[1], [3]], targets: [1] }, (source) => [
      args,
      [...sparseProblem(source, 4, 20), lam],
    ]);
    return { calls: [args], claims: [{ kind: "zero-exactly", curve, at: zeros }], control };
  },
);

export const lassoFit: Step = {
  name: "lassoFit",
  parameters: parameters({ X: MATRIX, y: VECTOR, lam: NUMBER }),
  returns: VECTOR,
  summary: "The weights `w` that minimise `MSE + λ·Σ abs(w[j])` over `j ≥ 1`.",
  details: [
    "Column 0 of X is already the bias column, and its weight is never penalised. Use ISTA or any other method. The other columns need not be standardised.",
    "Reach an optimality (KKT) residual of 1e-4. With g the gradient of the MSE, that is the largest of `abs(g[0])`, `abs(g[j] + λ·sign(w[j]))` for weights that are not zero, and `max(0, abs(g[j]) − λ)` for those that are.",
  ],
  cpuSeconds: CPU_SECONDS.iterative,
  checks: [
    valuesCheck({
      title: "The weights minimise the lasso objective, to an optimality residual of 1e-4.",
      hint: "Keep iterating until the weights stop moving. The loss is the MSE with no factor ½, and the bias is left alone.",
      rule: "lassoOptimum",
      sizes: { features: [1, 4], spareRows: [4, 12], penalty: [0, 2] },
      corners: [
        { features: 5, spareRows: 14, penalty: 0 },
        { features: 3, penalty: 2 },
        { penalty: 3 },
        { penalty: 4 },
      ],
      count: 2,
      draw(size, random) {
        const [X, y] = sparseProblem(random, size.features, 2 * size.features + size.spareRows);
        const draft = lassoCase(X, y, LASSO_LAMBDAS[size.penalty]);
        return suitsDefaultStopping(X, draft.expected) ? draft : undefined;
      },
      extra: ({ random }) => awkwardCases(random("awkward")),
    }),
    exactZeros,
  ],
  figures: lassoFigures,
};

export const objective: Step = {
  name: "objective",
  parameters: parameters({ X: MATRIX, y: VECTOR, w: VECTOR, lam: NUMBER, norm: INTEGER }),
  returns: record("Objective", { dataLoss: NUMBER, penalty: NUMBER, total: NUMBER }),
  summary: "The MSE of `Xw`, the penalty `λ·Σ abs(w[j])^norm` over `j ≥ 1`, and their sum.",
  details: ["`norm` is 1 for the lasso and 2 for ridge. No root is taken."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The data loss, the penalty and their total are all right.",
      hint: "The penalty includes λ, and leaves out w[0].",
      sizes: { rows: [1, 7], features: [1, 4], norm: [1, 2], penalty: [0, LAMBDAS.length - 1] },
      corners: [
        { rows: 4, features: 3, norm: 1, penalty: 2 },
        { rows: 5, features: 2, norm: 2, penalty: 3 },
        { features: 4, norm: 1, penalty: 4 },
        { penalty: 0 },
      ],
      draw({ rows, features, norm, penalty }, random) {
        const { X, y } = split(random, rows, features);
        // Both signs, and none of the sizes 0 and 1 at which the two norms agree.
        const w = range(features + 1).map((j) => (-1) ** j * random.pick([0.3, 0.6, 1.5, 2.2]));
        return { args: [addBiasColumn(X), y, w, LAMBDAS[penalty], norm] };
      },
    }),
  ],
  figures: objectiveFigures,
};
