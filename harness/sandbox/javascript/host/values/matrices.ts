import type { AbstractMatrix } from "ml-matrix";
import type { Packages } from "../packages.ts";

let packages: Packages | undefined;

export function takeMatricesFrom(source: Packages): void {
  packages = source;
}

/** Undefined for a program that does not mention ml-matrix, or may not use it. */
export function matrixClass(): (new (rows: unknown[]) => unknown) | undefined {
  const { Matrix } = Object(packages?.import("ml-matrix"));
  return packages?.owns(Matrix) ? Matrix : undefined;
}

export function toMatrix(rows: unknown[]): unknown {
  const Matrix = matrixClass();
  return Matrix ? new Matrix(rows) : rows;
}

/**
 * Every clone, static operation and decomposition in ml-matrix starts with `copy`, which makes an array for each
 * entry. This makes the same calls in the same order without them, and saves a tenth of a submission's time.
 */
export function quickenCopies(base: typeof AbstractMatrix): void {
  const { copy } = base;
  const { entries } = base.prototype;
  base.copy = (from, to) => {
    if (from.entries !== entries) return copy(from, to);
    for (let row = 0; row < from.rows; row++) {
      for (let column = 0; column < from.columns; column++) to.set(row, column, from.get(row, column));
    }
    return to;
  };
}
