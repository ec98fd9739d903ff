import { average, brief, isClose, REPEAT_TOLERANCE, total } from "../../harness/values/numbers.ts";
import type { Flaw, Rule } from "./rule.ts";

/** Twice what the handout asks for, so that a solver which stops right at its limit passes. */
const ACCEPTED_RESIDUAL = 2e-4;
const ROUNDS_TO_ZERO = 1e-6;

/** The slope of the MSE in each weight. */
export function lossSlopes(X: number[][], y: number[], w: number[]): number[] {
  const residuals = X.map((row, i) => total(row.map((x, j) => x * w[j])) - y[i]);
  return w.map((_, j) => 2 * average(X.map((row, i) => row[j] * residuals[i])));
}

/** How far each weight is from being the best for this λ. */
function residualsAt(lam: number, slopes: number[], w: number[]): number[] {
  return slopes.map((slope, j) => {
    if (j === 0) return Math.abs(slope);
    const isZero = Math.abs(w[j]) <= ROUNDS_TO_ZERO;
    return isZero ? Math.max(0, Math.abs(slope) - lam) : Math.abs(slope + lam * Math.sign(w[j]));
  });
}

/** These depend on the student's step size, so they are known by their effect. Fewer weights could fit by chance. */
function lassoMistake(X: number[][], y: number[], lam: number, w: number[]): Flaw["mistake"] {
  const kept = w.flatMap((weight, j) => (j > 0 && Math.abs(weight) > ROUNDS_TO_ZERO ? j : []));
  if (kept.length < 2) return undefined;
  const slopes = lossSlopes(X, y, w);
  const solvedFor = Math.abs(slopes[kept[0]]);
  const isOptimal = residualsAt(solvedFor, slopes, w).every((residual) => residual <= ACCEPTED_RESIDUAL);
  if (isOptimal && solvedFor > lam / 100 && Math.abs(solvedFor - lam) > lam / 5 && lam > 0)
    return "lasso-lambda-scaled";
  const pulls = lossSlopes(
    X,
    y,
    w.map(() => 0),
  ).map((slope, j) => -Math.sign(slope) * Math.max(0, Math.abs(slope) - (j > 0 ? lam : 0)));
  const stepSize = w[kept[0]] / pulls[kept[0]];
  const isFirstStep =
    stepSize > 0 && w.every((weight, j) => isClose(weight / stepSize, pulls[j], REPEAT_TOLERANCE));
  return isFirstStep ? "stops-after-one-step" : undefined;
}

export const lassoOptimum: Rule = {
  flawIn(answer, { args }) {
    const [X, y, lam] = args as [number[][], number[], number];
    const w = answer as number[];
    if (w.length !== X[0].length)
      return { symptom: `There are ${w.length} weights for ${X[0].length} columns.` };
    const residuals = residualsAt(lam, lossSlopes(X, y, w), w);
    const j = residuals.findIndex((residual) => !(residual <= ACCEPTED_RESIDUAL));
    if (j < 0) return undefined;
    return {
      symptom: `These weights are not the minimum: the optimality residual at w[${j}] is ${brief(residuals[j], 3)}, and should be at most 0.0001.`,
      mistake: lassoMistake(X, y, lam, w),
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
