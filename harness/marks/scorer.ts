import { resolve } from "node:path";
import { amendedBy } from "../grade/amend.ts";
import { OWN_TIMES } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { ANY_PYTHON } from "../sandbox/python/interpreters.ts";
import type { Findings, Result } from "../scoring/result.ts";
import { score, unscored } from "../scoring/score.ts";
import { workFolder } from "../store/file-names.ts";
import type { Grading, Member, Run } from "../store/schemas.ts";
import type { Book } from "./book.ts";
import { type MarksColumn, marksColumns } from "./columns.ts";
import { type Dossier, NO_WORK } from "./decisions.ts";
import {
  contentDigest,
  expectsTimes,
  findingDoubts,
  keptItsTime,
  ownerDoubts,
  timingOf,
  toDrop,
} from "./doubts.ts";
import { FILE, MEND } from "./entries.ts";
import { decide, type Hold } from "./holds.ts";
import { LabGuesser } from "./likely-lab.ts";
import { withFlags } from "./marks.ts";
import { type Settled, settle } from "./settle.ts";

export interface Setting {
  outDir: string;
  run: Run;
  seed: string;
}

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
  private readonly columns: MarksColumn[];
  private readonly content: string;
  private readonly needsTime: boolean;
  private readonly guesser: LabGuesser;
  private classLab?: string;

  constructor(
    private readonly setting: Setting,
    private readonly book: Book,
  ) {
    const { outDir, run } = setting;
    this.columns = marksColumns(run.lab);
    this.content = contentDigest(run.lab);
    this.needsTime = expectsTimes(run);
    this.guesser = new LabGuesser(outDir, run);
  }

  /** Once everybody's work is kept. */
  lookAtClass(): void {
    if (!this.setting.run.labChosen) this.classLab = this.guesser.ofClass();
  }

  mayBeAmended(id: string): boolean {
    return this.book.marking.byStudent.get(id)?.some(({ set }) => set === FILE || set === MEND) ?? false;
  }

  settle(member: Member, grading: Grading | undefined): Settled {
    const { sheet, marking, dossiers, maxima } = this.book;
    const { id } = member.student;
    return settle(sheet.byId.get(id) ?? {}, marking.byStudent.get(id) ?? [], {
      columns: this.columns,
      rubrics: marking.rubrics,
      work: workOf(member, grading),
      shown: { dossier: dossiers.get(id), maxima },
    });
  }

  rescore(member: Member, stored: Grading | undefined): Scored {
    const { lab, layout } = this.setting.run;
    const { student } = member;
    const settled = this.settle(member, stored);
    const { grading, obstacles } = underAmendment(stored, settled);
    const earlier = this.book.dossiers.get(student.id);
    const work = workOf(member, grading);
    // A time that has gone from the roster may have gone by accident.
    const needsTime = this.needsTime || earlier?.listed !== undefined;
    const timing = { ...timingOf(member, grading), needsTime };
    const time = OWN_TIMES.includes(layout) ? undefined : timing.submittedAt;
    const listed = time === undefined || time === earlier?.listed?.time ? earlier?.listed : { time, work };
    const isTimeStale = time !== undefined && listed?.work !== undefined && listed.work !== work;

    const { id, ...automatic } = automaticResult(lab, member, grading);
    const { result, record } = decide({
      lab,
      columns: this.columns,
      automatic: { id, ...(student.name !== undefined && { name: student.name }), ...automatic },
      work,
      timing,
      settled,
      obstacles,
      doubtsAbout: (marked) => [
        ...this.doubtsAboutGrading(marked, member, grading),
        ...ownerDoubts(this.setting.run, member, grading),
        ...this.strandedEntries(work),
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

  private doubtsAboutGrading(result: Result, member: Member, grading: Grading | undefined): Hold[] {
    if (!grading || result.status !== "graded") return [];
    const { lab, labChosen } = this.setting.run;
    const guess = (): string | undefined => this.classLab ?? this.guesser.ofStudent(member.student.id);
    const otherLab = labChosen ? guess : () => undefined;
    const holds = findingDoubts(result, { member, grading, content: this.content, otherLab });
    const likely = labChosen || (result.score === result.maxScore && !this.classLab) ? undefined : guess();
    if (!likely) return holds;
    return [
      { key: "other lab", reason: `No --lab was given, so the work was graded as ${lab.name}. ${likely}` },
      ...holds,
    ];
  }

  /** As when a group's work was marked under its own id, and then a roster named its members. */
  private strandedEntries(work: string | undefined): Hold[] {
    if (work === NO_WORK) return [];
    const { strays, marking } = this.book;
    const owners = [...strays, ...marking.strays].filter((stray) => stray.work === work).map(({ id }) => id);
    return [...new Set(owners)].map((id) => ({
      key: `entries under ${id}`,
      reason: `${strays.some((stray) => stray.id === id) ? "marks.csv" : "A marker"} has entries for this work under the id ${id}, which is no longer in the class. Move them to this student's row.`,
    }));
  }
}

function workOf(member: Member, grading: Grading | undefined): string | undefined {
  return member.work === "missing" ? NO_WORK : (member.fingerprint ?? grading?.fingerprint);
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

/** Points that were given for a fault must not stand in for more, once a marker's copy no longer has it. */
function outearned(earned: Result["checks"], { checks }: Result): Hold[] {
  const steps = new Set(checks.flatMap(({ step, points }, i) => (points < earned[i].points ? step : [])));
  return [...steps].map((step) => ({
    key: `copy earns more in ${step}`,
    reason: `The marker's copy of the work earns more in ${step} than the points entered there. Check that entry.`,
  }));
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

function replayCommand({ outDir, run, seed }: Setting, member: Member, result: Result): string {
  return shellCommand([
    ...["labgrade", "check", member.path ?? resolve(outDir, workFolder(member.student.id))],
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
