import { resolve } from "node:path";
import { OWN_TIMES } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { ANY_PYTHON } from "../sandbox/python/interpreters.ts";
import type { Timing } from "../scoring/late.ts";
import type { Findings, Result } from "../scoring/result.ts";
import { score, unscored } from "../scoring/score.ts";
import { digest } from "../store/digest.ts";
import { workFolder } from "../store/file-names.ts";
import { type Dossier, type Grading, type Member, NO_WORK, type Run } from "../store/schemas.ts";
import type { Setting, StoreReader } from "../store/store.ts";
import type { Book } from "./book.ts";
import { type MarksColumn, marksColumns } from "./columns.ts";
import { Doubts, keptItsTime, outearned, toDrop } from "./doubts.ts";
import type { Entry } from "./entries.ts";
import { decide } from "./holds.ts";
import { type Marks, withFlags } from "./marks.ts";
import { type Amendment, type Settled, settle } from "./settle.ts";

export interface Scored {
  result: Result;
  dossier: Dossier;
  settled: Settled;
  findings?: Findings;
  /** As packed in the store. */
  figures?: string;
}

/** Gives results under today's rubric, roster and marks, from what the store holds. It runs no code. */
export class Scorer {
  readonly doubts: Doubts;
  readonly columns: MarksColumn[];
  private readonly needsTime: boolean;
  private readonly dossiers: Map<string, Dossier>;

  constructor(
    private readonly setting: Setting<StoreReader>,
    private readonly book: Book,
  ) {
    this.doubts = new Doubts(setting, book);
    this.columns = marksColumns(setting.run.lab);
    this.needsTime = expectsTimes(setting.run);
    this.dossiers = new Map(book.ledger.students.map((dossier) => [dossier.id, dossier]));
  }

  /** All that is on record of one student, besides their grading. */
  recordOf(id: string): { row: Marks; entries: Entry[]; dossier?: Dossier } {
    const { sheet, marking } = this.book;
    return {
      row: sheet.byId.get(id) ?? {},
      entries: marking.byStudent.get(id) ?? [],
      dossier: this.dossiers.get(id),
    };
  }

  settle(member: Member, grading: Grading | undefined): Settled {
    const { marking, ledger } = this.book;
    const { row, entries, dossier } = this.recordOf(member.student.id);
    const work = member.work === "missing" ? NO_WORK : (member.fingerprint ?? grading?.fingerprint);
    return settle(row, entries, {
      columns: this.columns,
      rubrics: marking.rubrics,
      maxima: ledger.maxima,
      work,
      dossier,
    });
  }

  rescore(member: Member, stored: Grading | undefined): Scored {
    const { lab, layout } = this.setting.run;
    const { student } = member;
    const settled = this.settle(member, stored);
    const { grading, obstacles } = underAmendment(stored, settled);
    const { dossier: earlier, work } = settled.context;
    // A time that has gone from the roster may have gone by accident.
    const needsTime = this.needsTime || earlier?.listed !== undefined;
    const timing = { ...timingOf(member, grading), needsTime };
    const time = OWN_TIMES.includes(layout) ? undefined : timing.submittedAt;
    const listed = time === undefined || time === earlier?.listed?.time ? earlier?.listed : { time, work };
    const isTimeStale = time !== undefined && listed?.work !== undefined && listed.work !== work;

    const { id, ...automatic } = automaticResult(lab, member, grading);
    const { result, record } = decide({
      lab,
      automatic: { id, ...(student.name !== undefined && { name: student.name }), ...automatic },
      timing,
      settled,
      obstacles,
      doubtsAbout: (marked) => [
        ...this.doubts.about(marked, member, grading, work),
        ...(settled.amendment ? outearned(automatic.checks, marked) : []),
        ...(isTimeStale && settled.marks.submitted === undefined ? keptItsTime(this.setting.run) : []),
      ],
    });
    const notes = [
      ...student.flags,
      ...(grading?.flags ?? []),
      ...keptFlags(member, grading),
      ...settled.flags,
    ];
    const flagged = withFlags(
      result,
      notes.filter((note) => !result.held?.includes(note)),
    );
    const failed = result.checks.some(({ status }) => status === "failed" || status === "blocked");
    const replayable = member.work !== "missing" && (failed || member.error !== undefined);
    return {
      result: replayable ? { ...flagged, replay: replayCommand(this.setting, member, result) } : flagged,
      dossier: { id, ...record, listed },
      settled,
      ...(result.status === "graded" && { findings: grading?.findings, figures: grading?.figures }),
    };
  }
}

/** Whether all work should have a time. Canvas says which is late, and a roster may time only the late. */
function expectsTimes({ layout, members }: Run): boolean {
  if (layout === "canvas") return false;
  if (layout === "moodle" || OWN_TIMES.includes(layout)) return true;
  const present = members.filter(({ work }) => work === "present");
  const timed = present.filter(({ student }) => student.submittedAt ?? student.possibleTimes);
  return 2 * timed.length > present.length;
}

/** Work that has left the download is as late as it was, unless the roster now says otherwise. */
function timingOf({ student, work }: Member, grading: Grading | undefined): Timing {
  if (work !== "vanished" || !grading) return student;
  const { submittedAt } = grading.student;
  const kept = { ...grading.student, hasExtension: student.hasExtension ?? grading.student.hasExtension };
  if (!student.possibleTimes) return kept;
  return { ...kept, possibleTimes: [...(submittedAt ? [submittedAt] : []), ...student.possibleTimes] };
}

/** What came of grading the work with this very amendment, if that has been tried. */
export function amendedBy({ amended }: Grading, amendment: Amendment): Grading["amended"] {
  return amended?.key === digest(amendment) ? amended : undefined;
}

/** The findings that count are those of the marker's copy, where there is one. */
function underAmendment(
  grading: Grading | undefined,
  { amendment }: Settled,
): { grading?: Grading; obstacles: string[] } {
  if (!amendment) return { grading, obstacles: [] };
  const { findings, figures, error } = (grading && amendedBy(grading, amendment)) ?? {};
  if (grading && findings && figures) return { grading: { ...grading, findings, figures }, obstacles: [] };
  const obstacle = error
    ? `The marker's copy of the work could not be graded. ${error}`
    : "The marker's copy of the work has not been graded yet. The desk does that, and so does `labgrade grade`.";
  return { grading, obstacles: [obstacle] };
}

function automaticResult(lab: Lab, member: Member, grading: Grading | undefined): Result {
  const { id } = member.student;
  if (member.work === "missing")
    return unscored({ id, lab, status: "missing", message: "Nothing was handed in." });
  if (grading && covers(grading.findings, lab)) return score({ id, lab, findings: grading.findings });
  const absence = grading
    ? "The work is no longer in the download, so the lab's new checks could not be run."
    : "The stored result is damaged or gone. Run `labgrade grade` again.";
  return unscored({ id, lab, status: "error", message: member.error ?? absence });
}

/** A check that was never run would count as lost. */
function covers({ verdicts }: Findings, lab: Lab): boolean {
  const judged = new Set(verdicts.map(({ step, id }) => `${step} ${id}`));
  return lab.checks.every(({ step, id }) => judged.has(`${step} ${id}`));
}

function keptFlags({ student, work }: Member, grading: Grading | undefined): string[] {
  return grading && work === "vanished"
    ? [`The work is no longer in the download, so its earlier grading is kept. ${toDrop(student.id)}`]
    : [];
}

function replayCommand({ store, run, seed }: Setting<StoreReader>, member: Member, result: Result): string {
  return shellCommand([
    ...["labgrade", "check", member.path ?? resolve(store.outDir, workFolder(member.student.id))],
    ...["--lab", run.labSource, "--seed", seed, "--hidden"],
    ...(result.language === "javascript" || [ANY_PYTHON, "python3"].includes(run.python)
      ? []
      : ["--python", run.python]),
    ...(result.unconfined ? ["--unconfined"] : []),
  ]);
}

export function shellCommand(words: string[]): string {
  return words
    .map((word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
