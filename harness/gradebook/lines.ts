import { join } from "node:path";
import { groupBy } from "../collections.ts";
import type { Output } from "../grade/output.ts";
import { enrol } from "../intake/roster/enrol.ts";
import type { Roster } from "../intake/roster/roster.ts";
import type { Layout, Student } from "../intake/student.ts";
import { type ClassEntry, isHeld, listIds } from "../reports/class/entry.ts";
import type { Result } from "../scoring/result.ts";
import { EXCUSED, type Line, type Target } from "./target.ts";

/** One line for each person that the output folder has a result for, and what the roster could not settle. */
export function linesOf(
  outDir: string,
  { entries, layout }: Output,
  roster?: Roster,
): { lines: Line[]; doubts: string[] } {
  const joined = roster ? rejoin(entries, roster, layout) : { entries, doubts: [] };
  // Those are held until a person decides. Only another roster can raise the doubt here.
  const unsettled = new Set(entries.flatMap(({ student, result }) => (student.unsettled ? result : [])));
  const lines = joined.entries.map(({ student, result, feedbackPage }): Line => {
    const isNewlyUnsettled = student.unsettled && isPlainAbsence(result) && !unsettled.has(result);
    const blankBecause = whyBlank(result, isNewlyUnsettled === true);
    return {
      student: withIdFromName(student, layout),
      result,
      mark: blankBecause ? null : result.finalScore,
      blankBecause,
      page: join(outDir, feedbackPage),
    };
  });
  return { lines, doubts: joined.doubts };
}

/** The results, matched afresh with a roster that `grade` may not have seen. */
function rejoin(
  entries: ClassEntry[],
  roster: Roster,
  layout: Layout,
): { entries: ClassEntry[]; doubts: string[] } {
  const byId = new Map(entries.map((entry) => [entry.student.id, entry]));
  const earners = entries.filter(({ result }) => !isPlainAbsence(result)).map(({ student }) => student);
  const { enrolled, unattributed } = enrol(earners, roster, layout);
  const matched: ClassEntry[] = [];
  const unknown: string[] = [];
  for (const { student, source } of enrolled) {
    const entry = byId.get((source ?? student).id);
    if (entry && (source || isPlainAbsence(entry.result))) matched.push({ ...entry, student });
    else unknown.push(student.id);
  }
  const absence = `No work was found for ${listIds(unknown)}, who are left out. Give --roster to \`grade\` to count them as missing.`;
  return { entries: matched, doubts: unknown.length > 0 ? [...unattributed, absence] : unattributed };
}

function isPlainAbsence({ status, overridden, finalScore }: Result): boolean {
  return status === "missing" && !overridden && !finalScore;
}

/** In a plain folder, the entry's name is all that there is to go on. */
function withIdFromName(student: Student, layout: Layout): Student {
  const { id, lms, studentNumber } = student;
  if (layout !== "folder" || studentNumber || lms.username || lms.canvasId || lms.moodleId) return student;
  return /^\d+$/.test(id) ? { ...student, studentNumber: id } : { ...student, lms: { ...lms, username: id } };
}

function whyBlank(result: Result, isNewlyUnsettled: boolean): string | undefined {
  if (isHeld(result)) return "the mark is held";
  if (isNewlyUnsettled) return "work that was not attributed may be theirs";
  if (result.finalScore !== null) return undefined;
  return result.status === "error" ? "the grader failed" : "a manual mark is owed";
}

/** Blackboard writes this in the column of a student whose attempt it holds. */
export function unlessAwaitingGrade(line: Line, cell: string): Line {
  const isContradicted = isPlainAbsence(line.result) && /^needs (grading|marking)/i.test(cell);
  return isContradicted
    ? { ...line, mark: null, blankBecause: "the gradebook shows work that the download lacks" }
    : line;
}

/** Whether to leave what the gradebook has: an excusal, or a mark that only a blank or an absence would replace. */
export function yieldsTo(theirs: string | undefined, { result, mark }: Line): boolean {
  if (theirs === undefined || result.overridden) return false;
  const isNewZero = isPlainAbsence(result) && mark === 0 && !/^0[.,]?0*$/.test(theirs);
  return EXCUSED.test(theirs) || mark === null || isNewZero;
}

/** One line for each student that the LMS knows, since it would let a second row overwrite the first. */
export function oneEach(lines: Line[], target: Target): Line[] {
  return [...groupBy(lines, ({ student }) => target.idOf(student))].flatMap(([id, same]) => {
    if (id === undefined) return [];
    const overridden = same.filter(({ result }) => result.overridden);
    const earned = same.filter(({ result }) => !isPlainAbsence(result));
    const held = earned.find(({ result }) => isHeld(result));
    if (held && overridden.length === 0) return [held];
    const [line, ...others] = [overridden, earned].find(({ length }) => length > 0) ?? same;
    const agree = others.every(({ mark }) => mark === line.mark);
    return [agree ? line : { ...line, mark: null, blankBecause: "they have two different marks" }];
  });
}
