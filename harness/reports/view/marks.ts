import type { CheckResult, Result } from "../../scoring/result.ts";
import { maximumOf } from "../../scoring/score.ts";
import { isLetGo } from "./steps.ts";
import { counted, listOf, outOf, type Wording } from "./wording.ts";

export interface Headline {
  label: string;
  points: string;
  /** Rounded down, so that 100 means full marks. */
  percent: number;
}

/** The final mark once it is settled. Until then, the points of the checks that were run. */
export function headlineOf(result: Result): Headline | undefined {
  const { score, finalScore, manual, late, overridden, checks, mended } = result;
  const settled = overridden || (!isOwed(result) && (late || mended || manual.length > 0));
  if (settled && finalScore !== null) return headline("Final mark", finalScore, result.maxFinalScore);
  if (score === null || checks.length === 0) return undefined;
  if (result.held?.length) return headline("Score so far", score, result.maxScore);
  if (awaitsMarker(result)) return headline("Mark so far", markSoFar(result), result.maxFinalScore);
  const run = checks.filter(({ status }) => status !== "not-run");
  if (result.status === "graded" && run.length < checks.length) {
    return headline("Score on the checks run", score, maximumOf(run));
  }
  return headline(manual.length > 0 ? "Score on the automatic checks" : "Score", score, result.maxScore);
}

function headline(label: string, points: number, maxPoints: number): Headline {
  const percent = maxPoints > 0 ? Math.floor((100 * points) / maxPoints + 1e-9) : 0;
  return { label, points: outOf(points, maxPoints), percent };
}

function isOwed({ manual }: Result): boolean {
  return manual.some(({ points }) => points === null);
}

/** In a class, unlike a self-check, there is no final mark until a person has given theirs. */
export const awaitsMarker = (result: Result): boolean => result.finalScore === null && isOwed(result);

function markSoFar({ score, mended, manual, late }: Result): number {
  const automatic = Math.max(0, (score ?? 0) - (mended?.deduction ?? 0));
  const earned = manual.reduce((total, { points }) => total + (points ?? 0), automatic);
  return earned * (1 - (late?.percent ?? 0) / 100);
}

/** How the final mark comes about. Empty when it is just the score, or when only some checks were run. */
export function marksOf(result: Result, wording: Wording): Array<{ label: string; value: string }> {
  const { score, finalScore, manual, late, overridden, mended } = result;
  if (score === null || !(manual.length > 0 || mended || late || overridden)) return [];
  if (finalScore === null && (overridden || !isOwed(result))) return [];
  if (!late && !overridden && result.status === "graded" && notRunOf(result.checks)) return [];
  const total = overridden ? "Final mark, set by your TA" : isOwed(result) ? "Mark so far" : "Final mark";
  return [
    ...(result.checks.length > 0
      ? [{ label: "Automatic checks", value: outOf(score, result.maxScore) }]
      : []),
    ...(mended?.deduction
      ? [{ label: "Mending your code", value: `−${Math.min(score, mended.deduction)}` }]
      : []),
    ...manual.map(({ title, points, maxPoints, bonus }) => ({
      label: wording.theirs(title) + (bonus ? " (bonus)" : ""),
      value: points === null ? `owed (up to ${maxPoints})` : outOf(points, maxPoints),
    })),
    ...(late && !overridden ? [{ label: "Late", value: `−${late.percent}%` }] : []),
    // What holds a mark may change any part of it, the late rule included.
    ...(result.held?.length
      ? []
      : [{ label: total, value: outOf(finalScore ?? markSoFar(result), result.maxFinalScore) }]),
  ];
}

/** How the checks ended. It says "all" only when every one of them was run. */
export function tallyOf(checks: CheckResult[]): string {
  const open = checks.filter((check) => !isLetGo(check));
  const count = (wanted: CheckResult["status"]): number =>
    open.filter(({ status, notStarted }) => status === wanted && !notStarted).length;
  if (count("passed") === checks.length) return `All ${counted(checks.length, "check")} passed.`;
  const others = Object.entries({
    failed: count("failed"),
    carried: count("carried"),
    blocked: count("blocked"),
    waived: checks.filter((check) => isLetGo(check) && check.waived).length,
    accepted: checks.filter((check) => isLetGo(check) && !check.waived).length,
    "not started": open.filter(({ notStarted }) => notStarted).length,
    "not run": count("not-run"),
  }).flatMap(([label, total]) => (total > 0 ? `${total} ${label}` : []));
  return `${count("passed")} of ${counted(checks.length, "check")} passed; ${listOf(others)}.`;
}

export function notRunOf(checks: CheckResult[]): string | undefined {
  const notRun = checks.filter(({ status }) => status === "not-run");
  if (notRun.length === 0) return undefined;
  const hidden = notRun.filter((check) => check.hidden).length;
  const [whenHidden, whenSkipped] = ["hidden until your work is marked", "left out by --step"];
  const mixed = `${hidden} ${whenHidden}, ${notRun.length - hidden} ${whenSkipped}`;
  const reason = hidden === 0 ? whenSkipped : hidden === notRun.length ? whenHidden : mixed;
  return `${counted(notRun.length, "check")} did not run (${reason}), so this is not your final mark.`;
}
