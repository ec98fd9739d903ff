import type { Lab } from "../lab/lab.ts";
import type { CheckResult, Findings, Result, Verdict } from "./result.ts";

/** By default this only removes the stray digits of binary fractions. */
export function roundPoints(points: number, places = 6): number {
  return Number(points.toFixed(places));
}

export function addPoints(points: number[]): number {
  return roundPoints(points.reduce((total, each) => total + each, 0));
}

/** What a mark is out of, which bonus points do not raise. */
export function regularPoints(parts: Array<{ points: number; bonus?: boolean }>): number {
  return addPoints(parts.map(({ points, bonus }) => (bonus ? 0 : points)));
}

/** All of them: by being right, or because the lab lets it go. */
export const earnsPoints = ({
  status,
  waived,
  credit,
}: Pick<CheckResult, "status" | "waived" | "credit">): boolean =>
  status === "passed" || status === "carried" || waived === true || credit === 1;

/** What these checks are out of. */
export function maximumOf(checks: Array<Pick<CheckResult, "maxPoints" | "bonus">>): number {
  return regularPoints(checks.map(({ maxPoints, bonus }) => ({ points: maxPoints, bonus })));
}

/** A person has given it all of its points, so its fault is nothing to fix. */
export const isUpheld = ({ status, entered, points, maxPoints }: CheckResult): boolean =>
  (status === "failed" || status === "blocked") && entered === true && points >= maxPoints;

/** Credit is for work whose only fault is that mistake. */
function creditFor({ status, mistake, mistakes = [], hasOtherFault }: Verdict, lab: Lab): number | undefined {
  const isAlone = status === "failed" && mistakes.length < 2 && !hasOtherFault;
  return isAlone && mistake ? lab.mistakes?.[mistake]?.credit : undefined;
}

/** The call would give away the code of a hidden check. */
function withoutScenario(verdict: Verdict): Verdict {
  const { counterexample } = verdict;
  return counterexample?.scenario
    ? { ...verdict, counterexample: { ...counterexample, call: undefined } }
    : verdict;
}

function scoredChecks(lab: Lab, verdicts: Verdict[]): CheckResult[] {
  return lab.checks.map(({ step, id, points, hidden, waived, bonus }) => {
    const verdict: Verdict = verdicts.find((other) => other.step === step && other.id === id) ?? {
      id,
      step,
      title: id,
      status: "not-run",
    };
    const credit = creditFor(verdict, lab);
    const judged = {
      ...(hidden ? withoutScenario(verdict) : verdict),
      ...(waived && verdict.status !== "not-run" && { waived }),
      ...(credit && { credit }),
    };
    return {
      ...judged,
      points: earnsPoints(judged) ? points : roundPoints(points * (credit || 0)),
      maxPoints: points,
      ...(hidden && { hidden }),
      ...(bonus && { bonus }),
    };
  });
}

/** The automatic score. Manual marks are owed, and no late rule is applied. */
export function score({ id, lab, findings }: { id: string; lab: Lab; findings: Findings }): Result {
  const { verdicts, doubts, behaviours: _behaviours, ...run } = findings;
  const checks = scoredChecks(lab, verdicts);
  const earned = addPoints(checks.map(({ points }) => points));
  const maxScore = regularPoints(lab.checks);
  return {
    id,
    lab: lab.name,
    status: "graded",
    score: earned,
    maxScore,
    finalScore: earned,
    maxFinalScore: regularPoints([...lab.checks, ...lab.manual]),
    manual: lab.manual.map((mark) => ({
      id: mark.id,
      title: mark.title,
      // Most students have earned no bonus, so none is owed.
      points: mark.bonus ? 0 : null,
      maxPoints: mark.points,
      ...(mark.bonus && { bonus: true }),
    })),
    held: [],
    ...run,
    checks,
  };
}

interface Unscored {
  id: string;
  lab: Lab;
  status: "missing" | "error";
  message: string;
}

/** Nothing handed in scores zero. A fault of the grader gives no score at all. */
export function unscored({ id, lab, status, message }: Unscored): Result {
  const empty = score({ id, lab, findings: { notes: [], verdicts: [] } });
  return status === "missing"
    ? { ...empty, status, failure: { message } }
    : { ...empty, status, error: message, score: null, finalScore: null };
}
