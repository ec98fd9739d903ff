import { argmin, mean, type Rows, range, type Split, type Vector, variance } from "../../reference/arrays.ts";
import { crossValidate as foldErrorsOf, foldSplits } from "../../reference/cross-validation.ts";
import type { Check } from "../checks/check.ts";
import { inFolds, LEAK_MODEL, SCALER_CHECK, SCALER_LEAKS, scalerBehindErrors } from "../checks/leaks.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import {
  CONSTANT_COLUMN,
  hasConstant,
  LAMBDAS,
  PENALISED,
  SEVERAL_COLUMNS,
  scaledTolerance,
} from "../datasets/problems.ts";
import { cleanParabola, inLargeUnits, ordersToSearch } from "../datasets/searches.ts";
import { complexityLadder, folds, hasClearWinner, split, withConstantColumn } from "../datasets/tables.ts";
import { crossValidationFigures } from "../figures/plans/cross-validation.ts";
import { certified, type Random, rounded } from "../random.ts";
import {
  CPU_SECONDS,
  FOLDS,
  INTEGER,
  listOf,
  MATRIX,
  NUMBER,
  parameters,
  SCALED_MODEL,
  type Step,
  TIED,
  TIES,
  VECTOR,
} from "./step.ts";

const IN_THE_FOLD =
  "Each list in `folds` holds the rows to score on. All other rows are that fold's training rows, and they alone supply the scaling.";

type FoldSize = Record<"columns" | "degree" | "spareRows" | "folds" | "constant", number>;

function foldedProblem(
  size: FoldSize,
  lambdas: number[],
  random: Random,
): (Omit<DrawnCase, "args"> & { rows: [Rows, Vector, number[][]] }) | undefined {
  const trainingRows = size.columns * size.degree + 1 + size.spareRows;
  const rows = Math.max(size.folds, Math.ceil((trainingRows * size.folds) / (size.folds - 1)));
  const constant = hasConstant(size, lambdas);
  const { X: varied, y }: Split = split(random, rows, size.columns);
  const X = constant ? withConstantColumn(random, varied) : varied;
  const held = folds(random, rows, size.folds);
  const trainingSets = foldSplits(X, y, held).map(({ train }) => train.X);
  const tolerance = scaledTolerance(trainingSets, size.degree, lambdas);
  const traits = {
    [CONSTANT_COLUMN]: constant,
    [SEVERAL_COLUMNS]: size.columns > 1,
    [PENALISED]: lambdas.some((lam) => lam > 0),
    "the folds differ in size": rows % size.folds > 0,
  };
  return tolerance === undefined ? undefined : { rows: [X, y, held], tolerance, traits };
}

export const crossValidate: Step = {
  name: "crossValidate",
  parameters: parameters({ X: MATRIX, y: VECTOR, folds: FOLDS, degree: INTEGER, lam: NUMBER }),
  returns: VECTOR,
  summary: "The held-out MSE of the scaled model, one for each fold.",
  details: [SCALED_MODEL, IN_THE_FOLD],
  cpuSeconds: CPU_SECONDS.search,
  checks: [
    valuesCheck({
      title: "There is one held-out MSE of the scaled model for each fold.",
      hint: "Treat each fold as a dataset of its own: scale and fit on the rows outside it, then score on the rows inside.",
      sizes: {
        columns: [1, 2],
        degree: [1, 3],
        spareRows: [2, 6],
        folds: [2, 5],
        penalty: [0, 4],
        constant: [0, 1],
      },
      corners: [
        { columns: 1, degree: 2, spareRows: 4, folds: 3, penalty: 0 },
        { columns: 1, degree: 3, spareRows: 4, folds: 4, penalty: 3 },
        { columns: 2, degree: 2, folds: 2, penalty: 1, constant: 0 },
        { columns: 2, degree: 1, folds: 3, penalty: 2, constant: 1 },
        // Leave one out.
        { columns: 1, degree: 1, spareRows: 3, folds: 6, penalty: 1 },
      ],
      count: 3,
      draw(size, random) {
        const problem = foldedProblem(size, [LAMBDAS[size.penalty]], random);
        return problem && { ...problem, args: [...problem.rows, size.degree, LAMBDAS[size.penalty]] };
      },
    }),
    scalerBehindErrors(inFolds((lam) => [LEAK_MODEL.degree, lam])),
  ],
  figures: crossValidationFigures,
};

/** Close enough together that a small change in the fit changes the winner. */
const CANDIDATE_LAMBDAS = [0.05, 0.2, 0.5, 0.9, 1.6, 2.5, 4.5, 7.5, 15, 40];

/** λ = 0 wins from every place in the list, and the errors are large. */
function unpenalisedWinners(random: Random): DrawnCase[] {
  const lambdas = [0, 1.6, 15];
  return certified("folds that λ = 0 wins", () => {
    const [{ X, y }, held] = [cleanParabola(random, 10), folds(random, 10, 2)];
    const trainingSets = foldSplits(X, y, held).map(({ train }) => train.X);
    if (scaledTolerance(trainingSets, 2, lambdas) === undefined) return undefined;
    const errors = lambdas.map((lam) => mean(foldErrorsOf(X, y, held, 2, lam)));
    if (argmin(errors) !== 0 || !hasClearWinner(errors, 2)) return undefined;
    return ordersToSearch(lambdas, errors).map((order) => ({
      args: [X, inLargeUnits(y, errors[0]), held, 2, order],
    }));
  });
}

/** Targets of zero give errors of exactly zero in every solver, so all candidates tie. */
function tiedLambdas(random: Random): DrawnCase[] {
  const rows = [range(9).map((i) => [i / 4]), range(9).map(() => 0), folds(random, 9, 3)];
  return [
    [0.5, 4.5, 0.2],
    [4.5, 0.5],
    [0.2, 0.9],
  ].map((lambdas) => ({ args: [...rows, 2, lambdas], traits: { [TIED]: true }, isDelicate: true }));
}

const chosenLambdas = valuesCheck({
  title: "The result is the λ with the lowest mean fold error.",
  hint: "Average each λ's fold errors with equal weights, and return the λ itself.",
  sizes: {
    columns: [1, 2],
    degree: [1, 3],
    spareRows: [2, 4],
    folds: [2, 4],
    candidates: [2, 4],
    constant: [0, 1],
  },
  corners: [{ candidates: 1 }, { columns: 2, constant: 1 }],
  draw(size, random) {
    const first = random.integer(0, CANDIDATE_LAMBDAS.length - size.candidates);
    const lambdas = random.shuffled(CANDIDATE_LAMBDAS.slice(first, first + size.candidates));
    const problem = foldedProblem(size, lambdas, random);
    if (!problem) return undefined;
    const [X, noise, held] = problem.rows;
    // With a signal to fit, the best λ is not simply the largest.
    const y = noise.map((target, i) => rounded(target + 1.5 * X[i][0] + X[i][X[i].length - 1], 1));
    const errors = lambdas.map((lam) => mean(foldErrorsOf(X, y, held, size.degree, lam)));
    if (!hasClearWinner(errors, 1.003)) return undefined;
    return { args: [X, y, held, size.degree, lambdas], traits: problem.traits };
  },
  extra: ({ random }) => [...unpenalisedWinners(random("zero")), ...tiedLambdas(random("tie"))],
  exposeMistakes: true,
});

const scalerBehindChoices: Check = {
  ...SCALER_CHECK,
  set(setting) {
    const { cases, mistakes } = chosenLambdas.set(setting);
    return { judge: "leaky-choices", cases, mistakes, leaks: [...SCALER_LEAKS] };
  },
};

export const selectLambda: Step = {
  name: "selectLambda",
  parameters: parameters({ X: MATRIX, y: VECTOR, folds: FOLDS, degree: INTEGER, lambdas: listOf(NUMBER) }),
  returns: NUMBER,
  summary: "The λ whose scaled model has the lowest mean fold error.",
  details: [SCALED_MODEL, IN_THE_FOLD, TIES],
  cpuSeconds: CPU_SECONDS.search,
  checks: [chosenLambdas, scalerBehindChoices],
};

/** Whether every mean is clear of the band's edge, wherever either kind of deviation puts it. */
function isClearOfTheBand(foldErrors: Rows): boolean {
  const means = foldErrors.map(mean);
  const best = foldErrors[argmin(means)];
  const [narrow, wide] = [best.length, best.length - 1].map(
    (k) => mean(best) + Math.sqrt(variance(best) / k),
  );
  return (
    hasClearWinner(means, 1.01) && means.every((error) => error < 0.995 * narrow || error > 1.005 * wide)
  );
}

const around = (error: number, spread = 0): Vector => [-1, 1, -1, 1].map((sign) => error + sign * spread);

/** In binary fractions, so that equal means are exactly equal. */
const AWKWARD_BANDS = [
  // The best row has no spread, so the band holds that row alone.
  [around(1), around(0.5), around(0.75)],
  // The first row in the band is neither next to the best nor the highest in it.
  [around(2), around(1.0625), around(3), around(1.125), around(1, 0.5)],
  // Two rows tie, and the first of them sets the band.
  [around(1.25), around(1, 0.125), around(1, 0.75)],
];

export const oneStandardErrorRule: Step = {
  name: "oneStandardErrorRule",
  parameters: parameters({ foldErrors: { kind: "matrix", orList: true }, complexities: listOf(INTEGER) }),
  returns: INTEGER,
  summary: "The simplest complexity whose mean error is within one standard error of the best.",
  details: [
    "`foldErrors` has one row for each complexity, simplest first, and one column for each of the k folds. Return an entry of `complexities`, not its position.",
    "The best row is the first with the lowest mean, and the standard error is its standard deviation ÷ √k. The sample and the population deviation both pass.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The result is the simplest complexity within one standard error of the best mean.",
      hint: "Only the row with the lowest mean sets the band. Then take the first row whose mean lies inside it.",
      sizes: { candidates: [2, 7], folds: [3, 8] },
      corners: [{ candidates: 1 }, { candidates: 4, folds: 4 }],
      count: 40,
      draw(size, random) {
        const unit = random.pick([0.1, 1, 30]);
        const foldErrors = range(size.candidates).map((i) => {
          const [level, spread] = [1 + 0.5 * 0.6 ** i + random.uniform(0, 0.15), random.uniform(0.05, 0.8)];
          const offsets = range(size.folds).map(() => random.uniform(-spread, spread));
          return offsets.map((offset) => rounded(unit * Math.max(0.05, level + offset - mean(offsets)), 3));
        });
        return isClearOfTheBand(foldErrors)
          ? { args: [foldErrors, complexityLadder(random, size.candidates)] }
          : undefined;
      },
      extra: () => AWKWARD_BANDS.map((rows) => ({ args: [rows, rows.map((_, i) => 2 + 3 * i)] })),
      exposeMistakes: true,
    }),
  ],
};
