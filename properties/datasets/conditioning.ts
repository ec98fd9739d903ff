import { SingularValueDecomposition } from "ml-matrix";
import type { Rows } from "../../reference/arrays.ts";
import { addBiasColumn, penaltyRows, polynomialFeatures, standardize } from "../../reference/linear.ts";

/** Plain arithmetic: tight, yet wide enough for a result that is held in 32-bit floats. */
export const ARITHMETIC = 1e-6;

/** A fit: wide enough for an iterative optimiser at its default settings. */
const FITTED = 1e-4;

/** Most cases stay below this, where every solver agrees. */
export const WELL_CONDITIONED = 100;

/** High degrees stay below this, where an explicit inverse of XᵀX is still accurate. */
export const SOLVABLE = 2e4;

/** The condition number of the least-squares problem, with any ridge penalty as extra rows. */
export function conditionOf(design: Rows, lam = 0): number {
  const rows = [...design, ...penaltyRows(design[0].length, lam)];
  const options = { computeLeftSingularVectors: false, computeRightSingularVectors: false };
  return new SingularValueDecomposition(rows, options).condition;
}

export function scaledCondition(X: Rows, degree: number, lam: number): number {
  const { train } = standardize(polynomialFeatures(X, degree), []);
  return conditionOf(addBiasColumn(train), lam);
}

/**
 * The normal equations lose precision as the square of the condition number. Rounding costs under 100·2⁻⁵²
 * of that; this also admits the common habit of adding 1e-10 to the diagonal.
 */
const NORMAL_EQUATIONS = 2e-11;

/** The tolerance for a fit, unless its condition number is past the limit. */
export function toleranceFor(condition: number, limit = WELL_CONDITIONED): number | undefined {
  return condition <= limit ? FITTED + NORMAL_EQUATIONS * condition ** 2 : undefined;
}
