import { columns, type Rows, range, sum, type Vector, variance } from "../../reference/arrays.ts";
import * as reference from "../../reference/index.ts";
import type { Solution } from "../solve.ts";
import { leastSquares, stepsWith } from "./pipeline.ts";
import { exceptIn, onlyIn, type Variant, variants } from "./variant.ts";

const { polynomialFeatures, ridgeFit, standardize } = reference;

const withPowers = (powersFor: (degree: number) => number[]): Partial<Solution> =>
  stepsWith({
    features: (X, degree) => X.map((row) => powersFor(degree).flatMap((power) => row.map((x) => x ** power))),
  });

/** With no penalty such a fit is singular, and solvers disagree on what comes out. */
const withRepeatedColumn: typeof withPowers = (powersFor) =>
  exceptIn(withPowers(powersFor), "sweepPolynomialComplexity", "sweepOrders");

const upTo = (first: number, last: number): number[] => range(Math.max(0, last + 1)).slice(first);

/** Standardises, then stretches each column by a factor that depends on its training values. */
function stretched(factorFor: (column: Vector) => number): Partial<Solution> {
  return stepsWith({
    scale(XTrain, XOther) {
      const factors = columns(XTrain).map((column) => (variance(column) === 0 ? 1 : factorFor(column)));
      const stretch = (X: Rows): Rows => X.map((row) => row.map((x, j) => x * factors[j]));
      const { train, other } = standardize(XTrain, XOther);
      return { train: stretch(train), other: stretch(other) };
    },
  });
}

/** Students treat a held-out column with no spread in many ways, so no output is recorded for one. */
function scaledAlone(X: Rows): Rows {
  const flat = columns(X).some((column) => variance(column) < 1e-12);
  return flat ? X.map((row) => row.map(() => Number.NaN)) : standardize(X, X).train;
}

const RESCALINGS: Array<(lam: number, rows: number, width: number) => number> = [
  (lam) => 2 * lam,
  (lam) => lam / 2,
  (lam, rows) => lam * rows,
  (lam, rows) => lam / rows,
  (lam, rows) => 2 * lam * rows,
  (lam, _, width) => lam * width,
  (lam, _, width) => lam * (width - 1),
  (lam) => lam ** 2,
];

const squaredSize = (w: Vector): number => sum(w.map((weight) => weight ** 2));

const PENALTIES: Array<(w: Vector, lam: number, rows: number) => number> = [
  (w, lam) => lam * squaredSize(w.slice(1)),
  (w, lam) => lam * squaredSize(w),
  (w, lam, rows) => (lam * squaredSize(w.slice(1))) / rows,
];

const PENALTY_IN_ERROR = PENALTIES.flatMap((penalty) => [
  stepsWith({ surcharge: penalty }),
  ...[true, false].map((side) =>
    onlyIn(
      stepsWith({
        surcharge: (w, lam, rows, onTraining) => (onTraining === side ? penalty(w, lam, rows) : 0),
      }),
      "sweepLambda",
    ),
  ),
]);

export const FITTING_MISTAKES: Variant[] = [
  ...variants(
    "powers-off-by-one",
    withRepeatedColumn((degree) => upTo(0, degree - 1)),
    // Scaling turns an extra column of ones into zeros, so later steps come out right.
    onlyIn(
      withPowers((degree) => upTo(0, degree)),
      "polynomialFeatures",
    ),
    withPowers((degree) => upTo(1, degree - 1)),
    withPowers((degree) => upTo(1, degree + 1)),
    withPowers((degree) => upTo(2, degree + 1)),
    withRepeatedColumn((degree) => [1, ...upTo(1, degree - 1)]),
    withRepeatedColumn((degree) => [1, ...upTo(1, degree)]),
    ...[-1, 1].map(
      (slip): Partial<Solution> => ({
        biasVariance: (sets, XGrid, truth, degree) =>
          reference.biasVariance(sets, XGrid, truth, degree + slip),
      }),
    ),
    {
      sweepOrders: reference.sweepPolynomialComplexity,
      sweepPolynomialComplexity: reference.sweepOrders,
    },
    {
      sweepOrders: (XTrain, yTrain, XVal, yVal, top) =>
        reference.sweepOrders(XTrain, yTrain, XVal, yVal, top - 1),
      sweepPolynomialComplexity: (XTrain, yTrain, XVal, yVal, top) =>
        reference.sweepPolynomialComplexity(XTrain, yTrain, XVal, yVal, top - 1),
    },
  ),
  ...variants("powers-interleaved", {
    polynomialFeatures: (X, degree) =>
      X.map((row) => row.flatMap((x) => polynomialFeatures([[x]], degree)[0])),
  }),
  ...variants("bias-column-last", { addBiasColumn: (X) => X.map((row) => [...row, 1]) }),
  ...variants(
    "ridge-penalises-bias",
    stepsWith({
      ridge(X, y, lam) {
        const biasPenalty = X[0].map((_, j) => (j === 0 ? Math.sqrt(lam) : 0));
        return ridgeFit([...X, biasPenalty], [...y, 0], lam);
      },
    }),
  ),
  ...variants(
    "ridge-lambda-scaled",
    {
      predictPolynomial: (XTrain, yTrain, XNew, degree, lam) =>
        reference.predictPolynomial(XTrain, yTrain, XNew, degree, lam * degree),
    },
    ...RESCALINGS.map((rescale) =>
      stepsWith({ ridge: (X, y, lam) => ridgeFit(X, y, rescale(lam, X.length, X[0].length)) }),
    ),
  ),
  ...variants("penalty-missing", exceptIn(stepsWith({ ridge: leastSquares }), "selectModel", "selectLambda")),
  ...variants("penalty-in-error", ...PENALTY_IN_ERROR),
  ...variants("sample-deviation", {
    ...stretched((column) => Math.sqrt((column.length - 1) / column.length)),
    biasVariance(sets, XGrid, truth, degree) {
      const right = reference.biasVariance(sets, XGrid, truth, degree);
      return { ...right, variance: (right.variance * sets.length) / (sets.length - 1) };
    },
  }),
  ...variants(
    "variance-for-deviation",
    stretched((column) => 1 / Math.sqrt(variance(column))),
  ),
  ...variants("scaling-skipped", stepsWith({ scale: (train, other) => ({ train, other }) })),
  ...variants(
    "held-out-unscaled",
    stepsWith({ scale: (XTrain, other) => ({ train: standardize(XTrain, other).train, other }) }),
  ),
  ...variants(
    "scaler-fit-on-all",
    stepsWith({
      scale(XTrain, XOther) {
        const all = [...XTrain, ...XOther];
        return { train: standardize(all, XTrain).other, other: standardize(all, XOther).other };
      },
    }),
  ),
  ...variants(
    "scaler-refit",
    stepsWith({
      scale: (XTrain, XOther) => ({ train: standardize(XTrain, XOther).train, other: scaledAlone(XOther) }),
    }),
  ),
];
