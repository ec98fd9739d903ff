import type { CheckResult, Result } from "../scoring/result.ts";
import { addPoints, roundPoints } from "../scoring/score.ts";

export const checkName = ({ step, id }: Pick<CheckResult, "step" | "id">): string => `${step}/${id}`;

/** The result with the points that a person gave, by `STEP` or `STEP/CHECK`. Verdicts stay as they are. */
export function withEnteredPoints(result: Result, points: Record<string, number> = {}): Result {
  const entered = new Map(Object.entries(points));
  if (entered.size === 0) return result;
  const checks = result.checks.map((check): CheckResult => {
    const own = entered.get(checkName(check));
    const isEntered = own !== undefined || entered.has(check.step);
    return isEntered ? { ...check, points: own ?? check.points, entered: true } : check;
  });
  for (const [step, total] of entered) {
    const ofStep = checks.filter((check) => check.step === step);
    // The step's checks that have no entry of their own make up the difference, in order.
    for (const check of ofStep.filter((one) => !entered.has(checkName(one)))) {
      const wanted = check.points + total - pointsOf(ofStep);
      check.points = roundPoints(Math.min(check.maxPoints, Math.max(0, wanted)));
    }
  }
  const isKnown = result.score !== null || areAllEntered(checks);
  return { ...result, checks, score: isKnown ? pointsOf(checks) : null };
}

/** Then nothing that the grader found, or failed to find, is left in the score. */
export function areAllEntered(checks: CheckResult[]): boolean {
  return checks.every(({ entered, maxPoints }) => entered || maxPoints === 0);
}

function pointsOf(checks: CheckResult[]): number {
  return addPoints(checks.map(({ points }) => points));
}
