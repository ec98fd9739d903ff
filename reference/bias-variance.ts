import { Matrix, SingularValueDecomposition } from "ml-matrix";
import {
  columns,
  dot,
  mean,
  meanSquaredError,
  type Rows,
  type Split,
  sum,
  type Vector,
  variance,
} from "./arrays.ts";
import { closedFormFit, mseLoss, polynomialDesign, predictLinear } from "./linear.ts";
import { generatorFor } from "./sampling.ts";

export type Decomposition = { biasSquared: number; variance: number };
export type Objective = { dataLoss: number; penalty: number; total: number };

const LASSO_RESIDUAL = 1e-7;
const LASSO_MAX_STEPS = 100_000;

export function generalizationGap(trainErrors: Vector, valErrors: Vector): Vector {
  return valErrors.map((error, i) => error - trainErrors[i]);
}

/** One row per training set: what its polynomial fit predicts on the grid. */
export function resampledFits(trainingSets: Split[], XGrid: Rows, degree: number): Rows {
  const grid = polynomialDesign(XGrid, degree);
  return trainingSets.map(({ X, y }) => predictLinear(grid, closedFormFit(polynomialDesign(X, degree), y)));
}

export function biasVariance(
  trainingSets: Split[],
  XGrid: Rows,
  truth: Vector,
  degree: number,
): Decomposition {
  const atEachPoint = columns(resampledFits(trainingSets, XGrid, degree));
  return {
    biasSquared: meanSquaredError(atEachPoint.map(mean), truth),
    variance: mean(atEachPoint.map(variance)),
  };
}

export function softThreshold(v: Vector, t: number): Vector {
  return v.map((value) => (Math.abs(value) <= t ? 0 : value - Math.sign(value) * t));
}

/** ISTA: a gradient step on the MSE, then a soft threshold on every weight but the bias. */
export function lassoFit(X: Rows, y: Vector, lam: number): Vector {
  const features = columns(X);
  const stepSize =
    X.length / (2 * new SingularValueDecomposition(new Matrix(X), { autoTranspose: true }).norm2 ** 2);
  let w = features.map(() => 0);
  for (let step = 0; step < LASSO_MAX_STEPS; step++) {
    const residuals = predictLinear(X, w).map((prediction, i) => prediction - y[i]);
    const [bias, ...rest] = w.map(
      (weight, j) => weight - (stepSize * 2 * dot(features[j], residuals)) / X.length,
    );
    const next = [bias, ...softThreshold(rest, stepSize * lam)];
    const settled = next.every((weight, j) => Math.abs(weight - w[j]) <= stepSize * LASSO_RESIDUAL);
    w = next;
    if (settled) break;
  }
  return w;
}

export function objective(X: Rows, y: Vector, w: Vector, lam: number, norm: number): Objective {
  const dataLoss = mseLoss(X, y, w);
  const penalty = lam * sum(w.slice(1).map((weight) => Math.abs(weight) ** norm));
  return { dataLoss, penalty, total: dataLoss + penalty };
}

export function dropout(activations: Rows, p: number, training: boolean, seed: number): Rows {
  if (!training) return activations;
  const uniform = generatorFor(seed);
  return activations.map((row) => row.map((value) => (uniform() < p ? 0 : value / (1 - p))));
}
