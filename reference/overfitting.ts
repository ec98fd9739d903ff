import { argmin, meanSquaredError, type Rows, range, type Split, type Vector } from "./arrays.ts";
import { sweepLambda } from "./linear.ts";
import { generatorFor, normal } from "./sampling.ts";

export const NOISE_VARIANCE = 0.0625;
export const HIGHEST_ORDER = 11;

export const trueFunction = (x: number): number => Math.sin(4 * Math.PI * x + Math.PI / 2);

export function generateData(n: number, seed: number): Split {
  const uniform = generatorFor(seed);
  const X = range(n).map((i) => [i / (n - 1)]);
  return { X, y: X.map(([x]) => trueFunction(x) + Math.sqrt(NOISE_VARIANCE) * normal(uniform)) };
}

export function noiseFloor(X: Rows, y: Vector): number {
  const truth = X.map(([x]) => trueFunction(x));
  return meanSquaredError(truth, y);
}

/** The penalty with the lowest validation error, and the strongest one tried. */
export function chooseLambdas(
  XTrain: Rows,
  yTrain: Vector,
  XVal: Rows,
  yVal: Vector,
): { lambda1: number; lambda2: number } {
  const lambdas = range(13).map((i) => 10 ** (i - 10));
  const { valErrors } = sweepLambda(XTrain, yTrain, XVal, yVal, HIGHEST_ORDER, lambdas);
  return { lambda1: lambdas[argmin(valErrors)], lambda2: Math.max(...lambdas) };
}
