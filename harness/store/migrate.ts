import { join } from "node:path";
import { OWN_TIMES } from "../intake/student.ts";
import { marksColumns } from "../marks/columns.ts";
import { maximaOf } from "../marks/decisions.ts";
import type { Result } from "../scoring/result.ts";
import { contentDigest } from "./digest.ts";
import { readIfPresent } from "./disk.ts";
import { type Decision, type Dossier, type Ledger, NO_WORK } from "./schemas.ts";
import type { Store, StoreReader } from "./store.ts";

// Version 1 of the store did not remember what was entered.

/** Call it before any grading changes: in a folder of version 1, only they say which work was marked. */
export async function upgrade(store: Store): Promise<void> {
  if (store.ledger()) return;
  const run = store.run();
  for (const { student } of run?.members ?? []) {
    const grading = store.grading(student.id);
    if (run && grading && !grading.content)
      await store.saveGrading({ ...grading, content: contentDigest(run.lab) });
  }
  await store.saveLedger(ledgerOfVersion1(store));
}

/** What the folder's reports showed, so that the entries in it count as made for that work and that lab. */
export function ledgerOfVersion1(store: StoreReader): Ledger {
  const run = store.run();
  if (!run) return { maxima: {}, students: [] };
  const columns = marksColumns(run.lab);
  const maxima = maximaOf(columns);
  const results = new Map(reportedResults(store.outDir).map((result) => [result.id, result]));
  const students = run.members.map(({ student: { id }, work: presence }): Dossier => {
    const grading = store.grading(id);
    const work = presence === "missing" ? NO_WORK : grading?.fingerprint;
    const { overridden, finalScore, manual = [], comment, status } = results.get(id) ?? {};
    const given = manual.filter(({ points }) => points !== null && (points > 0 || status !== "missing"));
    const reported = {
      override: overridden ? (finalScore ?? undefined) : undefined,
      manual: Object.fromEntries(given.map((mark) => [mark.id, Number(mark.points)])),
      comment,
    };
    // Version 1 noted these when the work changed under them.
    const { submittedAt, ...outdated } = grading?.replaced ?? {};
    const decisions = columns.flatMap(({ header: column, cell, outOf }): Decision[] => {
      const value = cell(reported) ?? (column === "submitted" ? outdated.submitted : undefined);
      if (value === undefined) return [];
      return [{ column, value, outOf, work: value === cell(outdated) ? "earlier" : work }];
    });
    const time = OWN_TIMES.includes(run.layout) ? undefined : grading?.student.submittedAt;
    const isOutdated = run.layout === "moodle" && time === submittedAt;
    return { id, work, decisions, ...(time && { listed: { time, work: isOutdated ? "earlier" : work } }) };
  });
  return { maxima, students };
}

/** None when the file is gone or damaged: it is a report, and is written again. */
function reportedResults(outDir: string): Result[] {
  try {
    return [...JSON.parse(String(readIfPresent(join(outDir, "results.json")))).submissions];
  } catch {
    return [];
  }
}
