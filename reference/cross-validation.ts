import {
  argmin,
  columns,
  mean,
  type Rows,
  range,
  type Split,
  takeRows,
  type Vector,
  variance,
} from "./arrays.ts";
import { addBiasColumn, closedFormFit, mseLoss } from "./linear.ts";
import { heldOutError } from "./selection.ts";

export function foldSplits(X: Rows, y: Vector, folds: number[][]): Array<{ train: Split; heldOut: Split }> {
  return folds.map((fold) => {
    const rest = range(X.length).filter((row) => !fold.includes(row));
    return { train: takeRows(X, y, rest), heldOut: takeRows(X, y, fold) };
  });
}

export function crossValidate(X: Rows, y: Vector, folds: number[][], degree: number, lam: number): Vector {
  return foldSplits(X, y, folds).map(({ train, heldOut }) => heldOutError(train, heldOut, degree, lam));
}

export function selectLambda(
  X: Rows,
  y: Vector,
  folds: number[][],
  degree: number,
  lambdas: number[],
): number {
  return lambdas[argmin(lambdas.map((lam) => mean(crossValidate(X, y, folds, degree, lam))))];
}

export function oneStandardErrorRule(foldErrors: Rows, complexities: number[]): number {
  const means = foldErrors.map(mean);
  const best = argmin(means);
  const standardError = Math.sqrt(variance(foldErrors[best]) / foldErrors[best].length);
  return complexities[means.findIndex((error) => error <= means[best] + standardError)];
}

/** Pearson's correlation of each column with the target. */
export function correlations({ X, y }: Split): Vector {
  const yMean = mean(y);
  return columns(X).map((column) => {
    const covariance = mean(column.map((x, i) => x * (y[i] - yMean)));
    return covariance / Math.sqrt(variance(column) * variance(y));
  });
}

/** The positions of the `count` highest scores. */
export function highest(scores: Vector, count: number): number[] {
  return range(scores.length)
    .sort((a, b) => scores[b] - scores[a])
    .slice(0, count);
}

export function keepColumns(X: Rows, kept: number[]): Rows {
  return X.map((row) => kept.map((j) => row[j]));
}

export function screenedCrossValidate(X: Rows, y: Vector, folds: number[][], nKeep: number): Vector {
  return foldSplits(X, y, folds).map(({ train, heldOut }) => {
    const kept = highest(correlations(train).map(Math.abs), nKeep);
    const w = closedFormFit(addBiasColumn(keepColumns(train.X, kept)), train.y);
    return mseLoss(addBiasColumn(keepColumns(heldOut.X, kept)), heldOut.y, w);
  });
}
