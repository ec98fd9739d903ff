import type { Lab } from "../lab/lab.ts";
import { afterPenalty, lateness, type Timing } from "../scoring/late.ts";
import type { Result } from "../scoring/result.ts";
import { withEnteredPoints } from "./entered-points.ts";

/** What the TA entered for one student. */
export interface Marks {
  /** The student's own due date, in ISO 8601. */
  extension?: string;
  /** In ISO 8601. It takes the place of the LMS's time. */
  submitted?: string;
  /** Points by the manual mark's id. */
  manual?: Record<string, number>;
  /** Points by `STEP` or `STEP/CHECK`, in place of the grader's. */
  points?: Record<string, number>;
  /** The final mark, whatever else applies. */
  override?: number;
  comment?: string;
  /** Any remark, which releases the holds that stood when it was written. */
  confirm?: string;
  /** The work was graded with these lines changed. */
  mended?: Result["mended"];
}

/** Adds entered points and manual marks to an automatic result, then applies the late rule, then any override. */
export function applyMarks(
  found: Result,
  lab: Lab,
  handedIn: Timing,
  marks: Marks = {},
): { result: Result; timeDoubt?: string } {
  const automatic = withEnteredPoints(found, marks.points);
  const missing = automatic.status === "missing";
  const entered = new Map(Object.entries(marks.manual ?? {}));
  const manual = automatic.manual.map((mark) => ({
    ...mark,
    points: entered.get(mark.id) ?? (missing ? 0 : mark.points),
  }));
  const { late, flags, doubt } = lateness(lab, {
    ...handedIn,
    ...(marks.submitted !== undefined && { submittedAt: marks.submitted, possibleTimes: undefined }),
    extendedTo: marks.extension,
  });
  const adjusted: Result = {
    ...automatic,
    manual,
    finalScore:
      marks.override ?? finalScore(lessDeduction(automatic.score, marks), manual, late?.percent ?? 0),
    ...(marks.mended && { mended: marks.mended }),
    ...(marks.comment !== undefined && { comment: marks.comment }),
  };
  // An override is a person's decision, so it settles what the late rule would have asked them.
  if (marks.override !== undefined) return { result: { ...adjusted, overridden: true } };
  if (missing) return { result: adjusted };
  return { result: withFlags({ ...adjusted, ...(late && { late }) }, flags), timeDoubt: doubt };
}

export function withFlags(result: Result, flags: string[]): Result {
  return flags.length === 0 ? result : { ...result, flags: [...(result.flags ?? []), ...flags] };
}

function lessDeduction(score: number | null, { mended }: Marks): number | null {
  return score && Math.max(0, score - (mended?.deduction ?? 0));
}

function finalScore(score: number | null, manual: Result["manual"], latePercent: number): number | null {
  if (score === null) return null;
  if (latePercent === 100) return 0;
  if (manual.some((mark) => mark.points === null)) return null;
  const earned = manual.reduce((sum, mark) => sum + (mark.points ?? 0), score);
  return afterPenalty(earned, latePercent);
}
