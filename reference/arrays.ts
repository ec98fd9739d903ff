export type Vector = number[];
/** One row per example. */
export type Rows = number[][];
export type Split = { X: Rows; y: Vector };
export type ErrorCurves = { trainErrors: Vector; valErrors: Vector };

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export const sum = (values: Vector): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: Vector): number => sum(values) / values.length;

export const dot = (a: Vector, b: Vector): number => a.reduce((total, value, i) => total + value * b[i], 0);

export const columns = (X: Rows): Rows => X[0].map((_, j) => X.map((row) => row[j]));

/** The first of the lowest values. */
export const argmin = (values: Vector): number => values.indexOf(Math.min(...values));

/** Divides by n. */
export function variance(values: Vector): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

export function meanSquaredError(predictions: Vector, y: Vector): number {
  return mean(predictions.map((prediction, i) => (prediction - y[i]) ** 2));
}

export function takeRows(X: Rows, y: Vector, indices: number[]): Split {
  return { X: indices.map((i) => X[i]), y: indices.map((i) => y[i]) };
}

/** Scores one fitted model per setting, on the training rows and on the validation rows. */
export function errorCurves<Setting>(
  settings: Setting[],
  errorsOf: (setting: Setting) => [train: number, val: number],
): ErrorCurves {
  const pairs = settings.map(errorsOf);
  return { trainErrors: pairs.map(([train]) => train), valErrors: pairs.map(([, val]) => val) };
}
