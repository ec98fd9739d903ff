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
