import { mean, meanSquaredError, type Rows, range, type Split, type Vector } from "../../reference/arrays.ts";
import { biasVariance as decompose, resampledFits } from "../../reference/bias-variance.ts";
import type { Setting } from "../checks/check.ts";
import { controlFor, lessonCheck } from "../checks/lessons.ts";
import { valuesCheck } from "../checks/values.ts";
import { stratified } from "../datasets/curves.ts";
import { plainProblem, SEVERAL_COLUMNS } from "../datasets/problems.ts";
import { table, targets } from "../datasets/tables.ts";
import { biasVarianceFigures, gapFigures } from "../figures/plans/bias-variance.ts";
import type { Control } from "../judges/control.ts";
import { certified, type Random, rounded } from "../random.ts";
import {
  CPU_SECONDS,
  ERRORS,
  INTEGER,
  listOf,
  MATRIX,
  NUMBER,
  parameters,
  record,
  SPLIT,
  type Step,
  VECTOR,
} from "./step.ts";

export const generalizationGap: Step = {
  name: "generalizationGap",
  parameters: parameters({ trainErrors: ERRORS, valErrors: ERRORS }),
  returns: VECTOR,
  summary: "Validation error minus training error, entry by entry.",
  details: ["A gap may be negative."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "Each gap is the validation error minus the training error.",
      hint: "Keep the sign: a validation error can happen to be the lower one.",
      sizes: { length: [1, 8], lucky: [0, 1] },
      corners: [
        { length: 1, lucky: 0 },
        { length: 4, lucky: 0 },
        { length: 5, lucky: 1 },
      ],
      count: 2,
      draw({ length, lucky }, random) {
        const trainErrors = range(length).map(() => rounded(random.uniform(0.5, 2), 2));
        const valErrors = trainErrors.map((error, i) =>
          rounded(error + (lucky && i === length - 1 ? -0.2 : 1) * random.uniform(0.2, 2), 2),
        );
        return { args: [trainErrors, valErrors], traits: { "a gap is negative": lucky === 1 } };
      },
    }),
  ],
  figures: gapFigures,
};

/** Training sets drawn from one noisy wave, a grid, and the wave's true values there. */
function resamples(random: Random, count: number): [Split[], Rows, Vector] {
  const phase = random.uniform(0, 2 * Math.PI);
  const truth = ([x]: Vector): number => rounded(Math.sin(Math.PI * x + phase), 3);
  const sets = range(count).map(() => {
    const X = stratified(random, 12);
    return { X, y: X.map((row) => rounded(truth(row) + random.normal(0.3), 3)) };
  });
  const grid = stratified(random, 10);
  return [sets, grid, grid.map(truth)];
}

const decompositionControl = (setting: Setting): Control =>
  controlFor(setting, { changing: [["biasSquared"], ["variance"]], targets: [0, 0, "y"] }, (random) => [
    [...resamples(random, 2), 2],
    [...resamples(random, 2), 2],
  ]);

const decompositionAddsUp = lessonCheck(
  {
    id: "decomposition-adds-up",
    title: "Bias² plus variance equals the mean squared distance from the fits to the truth.",
    hint: "Bias compares the average fit with the truth. Variance compares each fit with that average, and divides by the number of fits.",
  },
  (setting) => {
    const [sets, grid, truth] = resamples(setting.random("identity"), 4);
    const distance = mean(resampledFits(sets, grid, 4).map((fit) => meanSquaredError(fit, truth)));
    const curve = { name: "Bias² plus variance", path: [] };
    return {
      calls: [[sets, grid, truth, 4]],
      claims: [{ kind: "adds-up", curve, to: distance, within: 3e-4 }],
      control: decompositionControl(setting),
    };
  },
);

const GROWING_DEGREES = [1, 3, 6];

const varianceGrows = lessonCheck(
  {
    id: "variance-grows-with-degree",
    title: "Variance grows with the degree.",
    hint: "Variance is the spread between the fits at one grid point, not the spread of one fit along the grid.",
  },
  (setting) => {
    const random = setting.random("growth");
    const data = certified("growing variance", () => {
      const drawn = resamples(random, 8);
      const variances = GROWING_DEGREES.map((degree) => decompose(...drawn, degree).variance);
      return variances.slice(1).every((variance, i) => variance >= 1.3 * variances[i]) ? drawn : undefined;
    });
    const curve = {
      name: "The variance",
      path: ["variance"],
      labels: GROWING_DEGREES.map((degree) => `degree ${degree}`),
    };
    return {
      calls: GROWING_DEGREES.map((degree) => [...data, degree]),
      claims: [
        { kind: "never-falls", curve },
        { kind: "ends-higher", curve },
      ],
      control: decompositionControl(setting),
    };
  },
);

export const biasVariance: Step = {
  name: "biasVariance",
  parameters: parameters({ trainingSets: listOf(SPLIT), XGrid: MATRIX, truth: VECTOR, degree: INTEGER }),
  returns: record("Decomposition", { biasSquared: NUMBER, variance: NUMBER }),
  summary: "The squared bias and the variance of polynomial fits, each averaged over the grid.",
  details: [
    "Fit each training set by unregularised least squares on a bias and the powers 1..degree of every column, and predict on `XGrid`, where `truth` holds the true values.",
    "At each grid point, bias² is the squared distance from the mean prediction to the truth. The variance of the predictions divides by the number of training sets.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "Bias² and variance are taken across the fits at each grid point, then averaged over the grid.",
      hint: "Collect the predictions in a table with one row for each training set. Both terms start from its column means.",
      sizes: { sets: [2, 5], columns: [1, 2], degree: [1, 3], spareRows: [1, 5], points: [1, 6] },
      corners: [
        { sets: 3, columns: 1, degree: 1, points: 5 },
        { sets: 4, columns: 1, degree: 3, points: 4 },
        { columns: 2, degree: 2, points: 3 },
      ],
      count: 3,
      draw(size, random) {
        // Solvable at the next degree too, so that a fit which is one too high can be named.
        const problem = plainProblem({ ...size, degree: size.degree + 1 }, size.sets, random);
        if (!problem) return undefined;
        const args = [
          problem.trainingSets,
          table(random, size.points, size.columns),
          targets(random, size.points),
          size.degree,
        ];
        return { ...problem, args, traits: { [SEVERAL_COLUMNS]: size.columns > 1 } };
      },
    }),
    decompositionAddsUp,
    varianceGrows,
  ],
  figures: biasVarianceFigures,
};
