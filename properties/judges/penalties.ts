import { average, brief, total } from "../../harness/values/numbers.ts";
import type { Rule } from "./rule.ts";

/** Twice what the handout asks for, so that a solver which stops right at its limit passes. */
const ACCEPTED_RESIDUAL = 2e-4;
const ROUNDS_TO_ZERO = 1e-6;

/** The slope of the MSE in each weight. */
export function lossSlopes(X: number[][], y: number[], w: number[]): number[] {
  const residuals = X.map((row, i) => total(row.map((x, j) => x * w[j])) - y[i]);
  return w.map((_, j) => 2 * average(X.map((row, i) => row[j] * residuals[i])));
}

export const lassoOptimum: Rule = {
  flawIn(answer, { args }) {
    const [X, y, lam] = args as [number[][], number[], number];
    const w = answer as number[];
    if (w.length !== X[0].length)
      return { symptom: `There are ${w.length} weights for ${X[0].length} columns.` };
    const residuals = lossSlopes(X, y, w).map((slope, j) => {
      if (j === 0) return Math.abs(slope);
      const isZero = Math.abs(w[j]) <= ROUNDS_TO_ZERO;
      return isZero ? Math.max(0, Math.abs(slope) - lam) : Math.abs(slope + lam * Math.sign(w[j]));
    });
    const j = residuals.findIndex((residual) => !(residual <= ACCEPTED_RESIDUAL));
    if (j < 0) return undefined;
    return {
      symptom: `These weights are not the minimum: the optimality residual at w[${j}] is ${brief(residuals[j], 3)}, and should be at most 0.0001.`,
    };
  },
};

export type LambdaRanges = { fitsFrom: number; fitsUpTo: number; underfitsFrom: number };

export const penaltyPair: Rule = {
  flawIn(answer, { expected }) {
    const { lambda1, lambda2 } = answer as { lambda1: number; lambda2: number };
    const { fitsFrom, fitsUpTo, underfitsFrom } = expected as LambdaRanges;
    const [first, second] = [`lambda1 = ${brief(lambda1, 3)}`, `lambda2 = ${brief(lambda2, 3)}`];
    if (!Number.isFinite(lambda1 + lambda2)) return { symptom: `${first} and ${second} must be finite.` };
    if (lambda1 < 0) return { symptom: `${first} is negative. Return λ itself, not its logarithm.` };
    if (lambda1 < fitsFrom) return { symptom: `With ${first}, the model still overfits.` };
    if (lambda1 > fitsUpTo) return { symptom: `With ${first}, the model already underfits.` };
    if (lambda2 <= lambda1) return { symptom: `${second} must be a stronger penalty than ${first}.` };
    if (lambda2 < underfitsFrom) return { symptom: `With ${second}, the model does not underfit yet.` };
    return undefined;
  },
};
