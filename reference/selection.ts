import { argmin, meanSquaredError, type Split, type Vector } from "./arrays.ts";
import { predictPolynomial } from "./linear.ts";
import type { Data } from "./sampling.ts";

export type Choice = { degree: number; lam: number; valError: number };

/** The error of the scaled model on rows that it was not fitted to. */
export function heldOutError(train: Split, heldOut: Split, degree: number, lam: number): number {
  return meanSquaredError(predictPolynomial(train.X, train.y, heldOut.X, degree, lam), heldOut.y);
}

export function selectFinalModel(_trainErrors: Vector, valErrors: Vector, complexities: number[]): number {
  return complexities[argmin(valErrors)];
}

export function selectModel(data: Data, degrees: number[], lambdas: number[]): Choice {
  const candidates = degrees.flatMap((degree) =>
    lambdas.map((lam) => ({ degree, lam, valError: heldOutError(data.train, data.val, degree, lam) })),
  );
  return candidates[argmin(candidates.map(({ valError }) => valError))];
}

export function finalCheck(data: Data, degree: number, lam: number): number {
  return heldOutError(data.train, data.test, degree, lam);
}
