import {
  columns,
  type ErrorCurves,
  mean,
  meanSquaredError,
  sum,
  type Vector,
} from "../../reference/arrays.ts";
import { resampledFits } from "../../reference/bias-variance.ts";
import * as reference from "../../reference/index.ts";
import { predictLinear } from "../../reference/linear.ts";
import { type Network, predictNetwork } from "../../reference/network.ts";
import type { Reference } from "../solve.ts";
import { type Parts, stepsWith } from "./pipeline.ts";
import { SLIPS } from "./slips.ts";
import { exceptIn, onlyIn, type Variant, variants } from "./variant.ts";

const residuals = (predictions: Vector, y: Vector): Vector =>
  predictions.map((prediction, i) => prediction - y[i]);

const broadcast: Parts["error"] = (predictions, y) =>
  mean(predictions.flatMap((prediction) => y.map((target) => (prediction - target) ** 2)));

function measuring(error: Parts["error"]): Partial<Reference> {
  return {
    ...stepsWith({ error }),
    objective(X, y, w, lam, norm) {
      const { penalty } = reference.objective(X, y, w, lam, norm);
      const dataLoss = error(predictLinear(X, w), y);
      return { dataLoss, penalty, total: dataLoss + penalty };
    },
  };
}

/** The gradient of a multiple of the MSE, and descent on it with the errors reported in either measure. */
function descending(factorFor: (rows: number) => number): Array<Partial<Reference>> {
  const sweep =
    (report: Reference["sweepNetworkWidth"]): Reference["sweepNetworkWidth"] =>
    (XTrain, yTrain, XVal, yVal, nets, steps, rate) =>
      report(XTrain, yTrain, XVal, yVal, nets, steps, rate * factorFor(yTrain.length));
  const scaled = stepsWith({
    error: (predictions, y) => factorFor(y.length) * meanSquaredError(predictions, y),
  });
  const networkGradients: Reference["networkGradients"] = (X, y, net) => {
    const { W1, b1, W2, b2 } = reference.networkGradients(X, y, net);
    const times = (values: Vector): Vector => values.map((value) => value * factorFor(y.length));
    return { W1: W1.map(times), b1: times(b1), W2: times(W2), b2: b2 * factorFor(y.length) };
  };
  return [
    { networkGradients, sweepNetworkWidth: sweep(reference.sweepNetworkWidth) },
    { sweepNetworkWidth: sweep(scaled.sweepNetworkWidth ?? reference.sweepNetworkWidth) },
  ];
}

function withoutTanhSlope(X: number[][], y: Vector, net: Network): Network {
  const deltas = residuals(predictNetwork(X, net), y).map((residual) => (2 * residual) / y.length);
  const through = (inputs: Vector): Vector =>
    net.W2.map((weight) => weight * sum(deltas.map((delta, i) => delta * inputs[i])));
  return {
    ...reference.networkGradients(X, y, net),
    W1: net.W1.map((_, j) => through(X.map((row) => row[j]))),
    b1: through(y.map(() => 1)),
  };
}

/** All four sweeps, each with the same change to its curves. */
function sweepsWith(change: (curves: ErrorCurves) => ErrorCurves): Partial<Reference> {
  return {
    sweepPolynomialComplexity: (...args) => change(reference.sweepPolynomialComplexity(...args)),
    sweepOrders: (...args) => change(reference.sweepOrders(...args)),
    sweepLambda: (...args) => change(reference.sweepLambda(...args)),
    sweepNetworkWidth: (...args) => change(reference.sweepNetworkWidth(...args)),
  };
}

const SUMMING = measuring(SLIPS["sum-for-mean"].error);

export const ERROR_MISTAKES: Variant[] = [
  ...variants(
    "half-mse",
    // Halving every error changes no choice.
    exceptIn(measuring(SLIPS["half-mse"].error), "selectLambda"),
    ...descending(() => 0.5),
  ),
  ...variants("rmse-for-mse", measuring(SLIPS["rmse-for-mse"].error)),
  ...variants("sum-for-mean", exceptIn(SUMMING, "selectLambda"), ...descending((rows) => rows), {
    biasVariance(sets, XGrid, truth, degree) {
      const { biasSquared, variance } = reference.biasVariance(sets, XGrid, truth, degree);
      return { biasSquared: biasSquared * truth.length, variance: variance * truth.length };
    },
  }),
  // A choice cannot tell summed errors from a mean that is weighted by size.
  ...variants("folds-weighted-by-size", onlyIn(SUMMING, "selectLambda")),
  ...variants("broadcast-residuals", measuring(broadcast), {
    biasVariance: (sets, XGrid, truth, degree) => ({
      ...reference.biasVariance(sets, XGrid, truth, degree),
      biasSquared: broadcast(columns(resampledFits(sets, XGrid, degree)).map(mean), truth),
    }),
  }),
  ...variants(
    "absolute-for-squared",
    measuring((predictions, y) => mean(residuals(predictions, y).map(Math.abs))),
  ),
  ...variants(
    "mean-before-square",
    measuring((predictions, y) => mean(residuals(predictions, y)) ** 2),
  ),
  ...variants(
    "scores-wrong-rows",
    {
      ...sweepsWith(({ trainErrors }) => ({ trainErrors, valErrors: trainErrors })),
      finalCheck: (data, degree, lam) => reference.finalCheck({ ...data, test: data.val }, degree, lam),
    },
    {
      finalCheck: (data, degree, lam) => reference.finalCheck({ ...data, test: data.train }, degree, lam),
    },
  ),
  ...variants("tanh-slope-missing", { networkGradients: withoutTanhSlope }),
  ...variants("curves-swapped", {
    ...sweepsWith(({ trainErrors, valErrors }) => ({ trainErrors: valErrors, valErrors: trainErrors })),
    generalizationGap: (trainErrors, valErrors) => reference.generalizationGap(valErrors, trainErrors),
  }),
];
