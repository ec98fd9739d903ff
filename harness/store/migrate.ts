import { join } from "node:path";
import { OWN_TIMES, type Student } from "../intake/student.ts";
import { marksColumns } from "../marks/columns.ts";
import { maximaOf } from "../marks/decisions.ts";
import type { Result } from "../scoring/result.ts";
import { contentDigest } from "./digest.ts";
import { readIfPresent } from "./disk.ts";
import { type Decision, type Dossier, type Ledger, NO_WORK, type Run } from "./schemas.ts";
import { DEFAULT_LAB } from "./sources.ts";
import type { Store, StoreReader } from "./store.ts";

// Version 1 of the store had flags where version 2 has doubts, and did not remember what was entered.

const DOUBT = /can be read as more than one Canvas id|share a name, so each|cannot be read\. Check lateness/;
const NO_FILES = /^Made an attempt with no files|^The download lacks the folder/;
const FROM_ROSTER =
  /^The roster|^Not on the roster|^It is not clear whether submission|seems to be a group|^Another row has/;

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

export function runOfVersion1(run: Run): Run {
  const members = run.members.map((member) => ({ ...member, student: studentOfVersion1(member.student) }));
  const handedIn = members.filter(
    ({ work, student }) => work === "present" || student.flags.some((flag) => NO_FILES.test(flag)),
  );
  const positions = new Map(handedIn.map((member, position) => [member, position]));
  const found = handedIn.map(({ student, work }) => ({
    student: run.roster === undefined ? student : beforeRoster(student, run),
    hasWork: work === "present",
  }));
  return {
    ...run,
    labChosen: run.labSource !== DEFAULT_LAB,
    pythonChosen: run.python !== "python3",
    download: { found, unattributed: run.unattributed },
    members: members.map((member) =>
      member.work === "present" ? { ...member, source: positions.get(member) } : member,
    ),
  };
}

function studentOfVersion1(student: Student): Student {
  const says = (pattern: RegExp): RegExpExecArray | undefined =>
    student.flags.flatMap((flag) => [pattern.exec(flag) ?? undefined]).find(Boolean);
  const twoTimes = says(/^The file's name says (\S+), which was used, but the receipt says (\S+)\. /);
  return {
    ...student,
    flags: student.flags.filter((flag) => !DOUBT.test(flag)),
    doubts: student.flags.filter((flag) => DOUBT.test(flag)),
    ...(says(NO_FILES) && { unsettled: true }),
    ...(says(/An extension counts only once/) && { hasExtension: true }),
    ...(says(/is not one clear date/) && { possibleTimes: [] }),
    ...(twoTimes && { possibleTimes: twoTimes.slice(1) }),
  };
}

/** Without what the roster will say afresh. */
function beforeRoster({ hasExtension: _, ...student }: Student, { layout }: Run): Student {
  const { submittedAt: _time, possibleTimes: _times, ...untimed } = student;
  const flags = student.flags.filter((flag) => !FROM_ROSTER.test(flag));
  return { ...(OWN_TIMES.includes(layout) ? student : untimed), flags };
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
