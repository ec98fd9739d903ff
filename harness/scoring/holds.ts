import { type Decision, type Dossier, decisionsOf, NO_WORK, type Shown } from "./decisions.ts";
import type { Lab } from "./lab.ts";
import type { Timing } from "./late.ts";
import { applyMarks, type Marks } from "./marks.ts";
import type { MarksColumn } from "./marks-columns.ts";
import type { Result } from "./result.ts";

/** A reason to doubt a mark. */
export interface Hold {
  /** Names the doubt, so that a confirmation releases this one and no later one. */
  key: string;
  /** For the TA: what is wrong, and what would settle it. */
  reason: string;
}

export const HOW_TO_RELEASE =
  'To release a held mark, settle its cause, or in marks.csv give an override, or accept the mark as it stands by writing "yes" under "confirm" (add that column if it is not there).';

export interface Case {
  lab: Lab;
  columns: MarksColumn[];
  /** From the findings alone. */
  automatic: Result;
  /** The fingerprint of the work, or `NO_WORK`. Absent when it is not known. */
  work?: string;
  timing: Timing;
  marks: Marks;
  shown: Shown;
  /** What is in doubt besides the time and the entries, given the result with those entries applied. */
  doubtsAbout(result: Result): Hold[];
}

/** The one rule that turns findings and people's decisions into a final mark, or holds it. */
export function decide(open: Case): {
  result: Result;
  record: Pick<Dossier, "work" | "holds" | "decisions">;
} {
  const { lab, columns, work, marks } = open;
  const { result, timeDoubt } = applyMarks(open.automatic, lab, open.timing, marks);
  const decisions = decisionsOf(marks, columns, work, open.shown);
  // An override takes the place of everything else, so only its own standing can be in doubt.
  const counting = decisions.filter(({ column }) =>
    result.overridden ? column === "override" : column !== "confirm",
  );
  const holds = [
    ...(result.overridden ? [] : open.doubtsAbout(result)),
    ...(timeDoubt ? [{ key: "time", reason: timeDoubt }] : []),
    ...counting.flatMap((decision) => staleHolds(decision, work, columns)),
  ];
  const keys = holds.map(({ key }) => key);
  const confirmation = decisions.find(({ column }) => column === "confirm");
  // No report has listed this student's holds yet, so it can only mean the present ones.
  if (confirmation) confirmation.holds ??= keys;
  const released = confirmation?.work === work ? (confirmation?.holds ?? []) : [];
  const held = holds.filter(({ key }) => !released.includes(key)).map(({ reason }) => reason);
  if (confirmation && held.length > 0) {
    held.push(
      `The "${confirmation.value}" under "confirm" was written before this. To confirm again, change it.`,
    );
  }
  held.push(...counting.flatMap((decision) => overMaximum(decision, columns)));
  return {
    result: { ...result, held, finalScore: held.length > 0 ? null : result.finalScore },
    record: { work, holds: keys, decisions },
  };
}

function staleHolds(decision: Decision, work: string | undefined, columns: MarksColumn[]): Hold[] {
  const { column, value } = decision;
  const outOf = maximumOf(decision, columns);
  const entered = `"${value}" was entered under "${column}" in marks.csv`;
  const holds: Hold[] = [];
  if (decision.work !== undefined && decision.work !== work) {
    const change = decision.work === NO_WORK ? "arrived" : "changed";
    holds.push({
      key: `work for ${column}`,
      reason: `The work has ${change} since ${entered}. Check that entry.`,
    });
  }
  if (decision.outOf !== outOf) {
    const reason = `The maximum was ${decision.outOf} when ${entered}, and is now ${outOf}. Check that entry.`;
    holds.push({ key: `${column} out of ${outOf}`, reason });
  }
  return holds;
}

/** An entry that was made under a higher maximum. No confirmation makes it a mark. */
function overMaximum(decision: Decision, columns: MarksColumn[]): string[] {
  const outOf = maximumOf(decision, columns);
  return outOf !== undefined && Number(decision.value) > outOf
    ? [`${decision.value} under "${decision.column}" is more than ${outOf}, so it must be entered again.`]
    : [];
}

function maximumOf({ column }: Decision, columns: MarksColumn[]): number | undefined {
  return columns.find(({ header }) => header === column)?.outOf;
}
