import { range, variance } from "../../reference/arrays.ts";
import * as reference from "../../reference/index.ts";
import type { Reference } from "../solve.ts";
import { leastSquares, stepsWith } from "./pipeline.ts";
import { PENALTIES, SLIPS, stretched } from "./slips.ts";
import { exceptIn, onlyIn, type Variant, variants } from "./variant.ts";

const { polynomialFeatures, ridgeFit } = reference;

const withPowers = (powersFor: (degree: number) => number[]): Partial<Reference> =>
  stepsWith({
    features: (X, degree) => X.map((row) => powersFor(degree).flatMap((power) => row.map((x) => x ** power))),
  });

/** With no penalty such a fit is singular, and solvers disagree on what comes out. */
const withRepeatedColumn: typeof withPowers = (powersFor) =>
  exceptIn(withPowers(powersFor), "sweepPolynomialComplexity", "sweepOrders");

const upTo = (first: number, last: number): number[] => range(Math.max(0, last + 1)).slice(first);

const RESCALINGS: Array<(lam: number, rows: number, width: number) => number> = [
  (lam) => 2 * lam,
  (lam) => lam / 2,
  (lam, rows) => lam / rows,
  (lam, rows) => 2 * lam * rows,
  (lam, _, width) => lam * width,
  (lam, _, width) => lam * (width - 1),
  (lam) => lam ** 2,
];

const PENALTY_IN_ERROR = PENALTIES.flatMap((penalty) => [
  stepsWith({ surcharge: penalty }),
  ...[true, false].map((side) =>
    onlyIn(
      stepsWith({
        surcharge: (w, lam, scored) => (scored.isTraining === side ? penalty(w, lam, scored) : 0),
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
      (slip): Partial<Reference> => ({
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
  ...variants(
    "powers-descending",
    onlyIn(
      withPowers((degree) => upTo(1, degree).toReversed()),
      "polynomialFeatures",
    ),
  ),
  ...variants(
    "first-column-only",
    exceptIn(
      stepsWith({
        features: (X, degree) =>
          polynomialFeatures(
            X.map(([x]) => [x]),
            degree,
          ),
      }),
      "selectLambda",
      // Its data have one column.
      "sweepOrders",
    ),
  ),
  ...variants(
    "held-out-not-raised",
    exceptIn(
      stepsWith({
        // One column is broadcast over all of the powers. Several are an error.
        heldOutFeatures: (X, degree) =>
          X.map((row) =>
            range(degree).flatMap(() => row.map((x) => (degree > 1 && row.length > 1 ? Number.NaN : x))),
          ),
      }),
      "selectLambda",
    ),
  ),
  // Scaled columns have a mean of 0, so their weights are the same with a bias and without.
  ...variants("bias-missing", exceptIn(stepsWith({ weights: (w) => w.with(0, 0) }), "selectLambda")),
  ...variants("bias-column-last", { addBiasColumn: (X) => X.map((row) => [...row, 1]) }),
  ...variants(
    "ridge-lambda-scaled",
    {
      predictPolynomial: (XTrain, yTrain, XNew, degree, lam) =>
        reference.predictPolynomial(XTrain, yTrain, XNew, degree, lam * degree),
    },
    stepsWith(SLIPS["ridge-lambda-scaled"]),
    ...RESCALINGS.map((rescale) =>
      stepsWith({ ridge: (X, y, lam) => ridgeFit(X, y, rescale(lam, X.length, X[0].length)) }),
    ),
  ),
  ...variants("penalty-missing", exceptIn(stepsWith({ ridge: leastSquares }), "selectModel", "selectLambda")),
  ...variants("penalty-in-error", ...PENALTY_IN_ERROR),
  ...variants("sample-deviation", {
    ...stepsWith(SLIPS["sample-deviation"]),
    biasVariance(sets, XGrid, truth, degree) {
      const right = reference.biasVariance(sets, XGrid, truth, degree);
      return { ...right, variance: (right.variance * sets.length) / (sets.length - 1) };
    },
  }),
  ...variants("variance-for-deviation", stepsWith(stretched((column) => 1 / Math.sqrt(variance(column))))),
  ...(
    [
      "ridge-penalises-bias",
      "scaling-skipped",
      "held-out-unscaled",
      "scaler-fit-on-all",
      "scaler-refit",
    ] as const
  ).flatMap((id) => variants(id, stepsWith(SLIPS[id]))),
];
