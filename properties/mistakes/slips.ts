import { columns, meanSquaredError, type Rows, sum, type Vector, variance } from "../../reference/arrays.ts";
import { ridgeFit, standardize } from "../../reference/linear.ts";
import type { MistakeId } from "../explanations.ts";
import type { Parts } from "./pipeline.ts";

/** Standardises, then stretches each column by a factor that depends on its training values. */
export const stretched = (factorFor: (column: Vector) => number): Partial<Parts> => ({
  scale(XTrain, XOther) {
    const factors = columns(XTrain).map((column) => (variance(column) === 0 ? 1 : factorFor(column)));
    const stretch = (X: Rows): Rows => X.map((row) => row.map((x, j) => x * factors[j]));
    const { train, other } = standardize(XTrain, XOther);
    return { train: stretch(train), other: stretch(other) };
  },
});

/** Students treat a held-out column with no spread in many ways, so no output is recorded for one. */
function scaledAlone(X: Rows): Rows {
  const flat = columns(X).some((column) => variance(column) < 1e-12);
  return flat ? X.map((row) => row.map(() => Number.NaN)) : standardize(X, X).train;
}

const squaredSize = (w: Vector): number => sum(w.map((weight) => weight ** 2));

/** With the bias and without, and whole or as a mean over the rows that are scored, or over the training rows. */
export const PENALTIES: Array<Parts["surcharge"]> = [1, 0].flatMap(
  (from): Array<Parts["surcharge"]> => [
    (w, lam) => lam * squaredSize(w.slice(from)),
    (w, lam, { rows }) => (lam * squaredSize(w.slice(from))) / rows,
    (w, lam, { trainingRows }) => (lam * squaredSize(w.slice(from))) / trainingRows,
  ],
);

/** The usual way to make each of the commonest mistakes. These are also recognised two at a time. */
export const SLIPS = {
  "half-mse": { error: (predictions, y) => meanSquaredError(predictions, y) / 2 },
  "rmse-for-mse": { error: (predictions, y) => Math.sqrt(meanSquaredError(predictions, y)) },
  "sum-for-mean": { error: (predictions, y) => meanSquaredError(predictions, y) * y.length },
  "ridge-penalises-bias": {
    ridge(X, y, lam) {
      const biasPenalty = X[0].map((_, j) => (j === 0 ? Math.sqrt(lam) : 0));
      return ridgeFit([...X, biasPenalty], [...y, 0], lam);
    },
  },
  "ridge-lambda-scaled": { ridge: (X, y, lam) => ridgeFit(X, y, lam * X.length) },
  "sample-deviation": stretched((column) => Math.sqrt((column.length - 1) / column.length)),
  "scaling-skipped": { scale: (train, other) => ({ train, other }) },
  "held-out-unscaled": { scale: (XTrain, other) => ({ train: standardize(XTrain, other).train, other }) },
  "scaler-fit-on-all": {
    scale(XTrain, XOther) {
      const all = [...XTrain, ...XOther];
      return { train: standardize(all, XTrain).other, other: standardize(all, XOther).other };
    },
  },
  "scaler-refit": {
    scale: (XTrain, XOther) => ({ train: standardize(XTrain, XOther).train, other: scaledAlone(XOther) }),
  },
} satisfies Partial<Record<MistakeId, Partial<Parts>>>;
