import type { Lab } from "../lab/lab.ts";
import type { Timing } from "../scoring/late.ts";
import type { Result } from "../scoring/result.ts";
import { type Dossier, NO_WORK } from "../store/schemas.ts";
import { MARKS_FILE } from "../store/store.ts";
import type { Claim } from "./claims.ts";
import type { MarksColumn } from "./columns.ts";
import { FILE, MEND, NOTE } from "./entries.ts";
import { applyMarks } from "./marks.ts";
import { withRemarks } from "./remarks.ts";
import type { Settled } from "./settle.ts";

/** A reason to doubt a mark. */
export interface Hold {
  /** Names the doubt, so that a confirmation releases this one and no later one. */
  key: string;
  /** For the TA: what is wrong, and what would settle it. */
  reason: string;
}

export const HOW_TO_RELEASE =
  'To release a held mark, settle its cause, use `labgrade review`, or in marks.csv give an override, or accept the mark as it stands by writing "yes" under "confirm" (add that column if it is not there).';

interface Case {
  lab: Lab;
  /** From the findings alone. */
  automatic: Result;
  timing: Timing;
  settled: Settled;
  /** What no confirmation releases, besides the disputes among the entries. */
  obstacles: string[];
  /** What is in doubt besides the time and the entries, given the result with those entries applied. */
  doubtsAbout(result: Result): Hold[];
}

/** The one rule that turns findings and people's decisions into a final mark, or holds it. */
export function decide(open: Case): { result: Result; record: Omit<Dossier, "id" | "listed"> } {
  const { lab, settled } = open;
  const { columns, work } = settled.context;
  const { result, timeDoubt } = applyMarks(open.automatic, lab, open.timing, settled.marks);
  // An override takes the place of everything else, so only its own standing can be in doubt.
  const counting = settled.counting.filter(({ decision: { column } }) =>
    result.overridden ? column === "override" : column !== "confirm" && column !== NOTE,
  );
  const holds = [
    ...(result.overridden ? [] : open.doubtsAbout(result)),
    ...(timeDoubt ? [{ key: "time", reason: timeDoubt }] : []),
    ...counting.flatMap((claim) => staleHolds(claim, work, columns)),
  ];
  const keys = holds.map(({ key }) => key);
  const confirmations = settled.counting.filter(({ decision }) => decision.column === "confirm");
  const released = confirmations.flatMap(({ decision, entry }) => {
    // No report has listed this student's holds yet, so it can only mean the present ones.
    decision.holds ??= keys;
    const basis = settled.record.bound?.[entry.id];
    if (basis) basis.holds = decision.holds;
    return decision.work === work ? decision.holds : [];
  });
  const held = holds.filter(({ key }) => !released.includes(key)).map(({ reason }) => reason);
  const written = confirmations.find(({ entry }) => entry.by === MARKS_FILE);
  if (written && held.length > 0) {
    held.push(
      `The "${written.decision.value}" under "confirm" was written before this. To confirm again, change it.`,
    );
  }
  held.push(...counting.flatMap((claim) => overMaximum(claim, columns)));
  if (!result.overridden) held.push(...settled.disputes.map(({ reason }) => reason), ...open.obstacles);
  const finalScore = held.length > 0 ? null : result.finalScore;
  return {
    result: withRemarks({ ...result, held, finalScore }, settled),
    record: { work, holds: keys, ...settled.record },
  };
}

function staleHolds(claim: Claim, work: string | undefined, columns: MarksColumn[]): Hold[] {
  const { decision } = claim;
  const { column } = decision;
  const outOf = columnOf(claim, columns)?.outOf;
  const entered = storyOf(claim);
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

function storyOf({ entry: { by }, decision: { column, value } }: Claim): string {
  if (by === MARKS_FILE) return `"${value}" was entered under "${column}" in marks.csv`;
  if (column === MEND) return `${by} mended it`;
  return column === FILE ? `${by} chose ${value}` : `${by} entered "${value}" for ${column}`;
}

/** An entry that was made under a higher maximum. No confirmation makes it a mark. */
function overMaximum(claim: Claim, columns: MarksColumn[]): string[] {
  const { column, value } = claim.decision;
  const { outOf, bonus = 0 } = columnOf(claim, columns) ?? {};
  return outOf !== undefined && Number(value) > outOf + bonus
    ? [`${value} under "${column}" is more than ${outOf + bonus}, so it must be entered again.`]
    : [];
}

function columnOf({ decision }: Claim, columns: MarksColumn[]): MarksColumn | undefined {
  return columns.find(({ header }) => header === decision.column);
}
