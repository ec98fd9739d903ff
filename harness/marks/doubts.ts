import { groupBy } from "../collections.ts";
import { hasLateRule } from "../scoring/late.ts";
import type { Findings, Result } from "../scoring/result.ts";
import { contentDigest } from "../store/digest.ts";
import { type Dossier, type Grading, type Member, NO_WORK, type Run } from "../store/schemas.ts";
import { gradingPath, MARKS_FILE, type Setting, type StoreReader } from "../store/store.ts";
import { type Book, strayDossiers } from "./book.ts";
import { areAllEntered } from "./entered-points.ts";
import type { Hold } from "./holds.ts";
import { LabGuesser } from "./likely-lab.ts";

/** An id that has left the class, and the work that it has entries for. With `decisions`, they are in marks.csv. */
type Stray = Pick<Dossier, "id" | "work"> & Partial<Dossier>;

/** Why what the grader found, or what the download says, may not give the mark that the work deserves. */
export class Doubts {
  private readonly run: Run;
  private readonly content: string;
  private readonly groupsWithWork: Set<string | undefined>;
  private readonly stranded: Map<string | undefined, Stray[]>;
  private readonly guesser: LabGuesser;
  private classLab?: string;

  constructor({ store, run }: Setting<StoreReader>, book: Book) {
    const present = run.members.filter(({ work }) => work === "present");
    this.run = run;
    this.content = contentDigest(run.lab);
    this.groupsWithWork = new Set(present.map(({ student }) => student.group));
    const strays: Stray[] = [...strayDossiers(book), ...book.marking.strays];
    this.stranded = groupBy(strays, ({ work }) => work);
    this.guesser = new LabGuesser(store.outDir, run);
  }

  /** Once everybody's work is kept. */
  lookAtClass(): void {
    if (!this.run.labChosen) this.classLab = this.guesser.ofClass();
  }

  /** `result` has people's entries applied. */
  about(result: Result, member: Member, grading: Grading | undefined, work: string | undefined): Hold[] {
    const isGraded = grading !== undefined && result.status === "graded";
    return [
      ...(isGraded ? [...this.aboutLab(result), ...this.aboutFindings(result, member, grading)] : []),
      ...this.aboutOwner(member, grading),
      ...(work === NO_WORK ? [] : this.aboutStrays(work)),
    ];
  }

  /** A sentence that names the lab that the work seems to be for. */
  private otherLab({ id }: Result): string | undefined {
    return this.classLab ?? this.guesser.ofStudent(id);
  }

  private aboutLab(result: Result): Hold[] {
    const { lab, labChosen } = this.run;
    if (labChosen || (result.score === result.maxScore && !this.classLab)) return [];
    const likely = this.otherLab(result);
    const reason = `No --lab was given, so the work was graded as ${lab.name}. ${likely}`;
    return likely ? [{ key: "other lab", reason }] : [];
  }

  private aboutFindings(result: Result, member: Member, grading: Grading): Hold[] {
    if (areAllEntered(result.checks)) return [];
    const { findings } = grading;
    const holds = (findings.doubts ?? []).map((reason) => ({ key: reason, reason }));
    if (member.error !== undefined) {
      const whose = member.fingerprint === grading.fingerprint ? "an earlier run" : "earlier work";
      const reason = `The grader failed, so the score and the pages are those of ${whose}. ${member.error}`;
      holds.push({ key: "grader failed", reason });
    }
    if ((grading.content ?? this.content) !== this.content) {
      const reason = "The lab's checks have changed, and the work is no longer in the download. Put it back.";
      holds.push({ key: `graded before ${this.content}`, reason });
    }
    if (findings.failure || (earnsNothing(result) && !isUntouched(findings))) {
      const cause = findings.failure
        ? `The work could not be run: ${findings.failure.message}`
        : "The work earns no automatic points, and is not an untouched starter.";
      // A doubt from the run already says why.
      const reason = [findings.doubts?.length ? "" : cause, this.run.labChosen ? this.otherLab(result) : ""]
        .join(" ")
        .trim();
      if (reason) holds.push({ key: "no points", reason });
    }
    return holds;
  }

  /** What the download and the roster leave open about whose work this is. */
  private aboutOwner({ student, work }: Member, grading: Grading | undefined): Hold[] {
    const reasons = [...(student.doubts ?? [])];
    if (student.unsettled && work !== "vanished") reasons.push(...student.flags);
    const group = work === "vanished" ? grading?.student.group : undefined;
    if (group && this.groupsWithWork.has(group)) {
      reasons.push(
        `This mark is for the work of ${group}, whose members no longer include this student. ${toDrop(student.id)}`,
      );
    }
    return reasons.map((reason) => ({ key: reason, reason }));
  }

  /** As when a group's work was marked under its own id, and then a roster named its members. */
  private aboutStrays(work: string | undefined): Hold[] {
    return [...groupBy(this.stranded.get(work) ?? [], ({ id }) => id)].map(([id, [{ decisions }]]) => ({
      key: `entries under ${id}`,
      reason: `${decisions ? MARKS_FILE : "A marker"} has entries for this work under the id ${id}, which is no longer in the class. Move them to this student's row.`,
    }));
  }
}

export function toDrop(id: string): string {
  return `To drop it, delete ${gradingPath(id)}.`;
}

/** For work that took the place of other work, while the roster's time stayed. */
export function keptItsTime({ lab, layout }: Run): Hold[] {
  const reason =
    layout === "moodle"
      ? "The work has changed, but its time in the worksheet has not. Download the worksheet again."
      : "The work has changed, but its time in the roster has not. Correct the time.";
  return hasLateRule(lab) ? [{ key: "roster's time", reason }] : [];
}

/** Points that were given for a fault must not stand in for more, once a marker's copy no longer has it. */
export function outearned(earned: Result["checks"], { checks }: Result): Hold[] {
  const steps = new Set(checks.flatMap(({ step, points }, i) => (points < earned[i].points ? step : [])));
  return [...steps].map((step) => ({
    key: `copy earns more in ${step}`,
    reason: `The marker's copy of the work earns more in ${step} than the points entered there. Check that entry.`,
  }));
}

/** What a waiver gives to everybody says nothing of this work. */
function earnsNothing({ checks }: Result): boolean {
  const telling = checks.filter(
    ({ maxPoints, waived, entered, status }) => maxPoints > 0 && (!waived || entered || status === "passed"),
  );
  return telling.length > 0 && telling.every(({ points }) => points === 0);
}

function isUntouched({ verdicts }: Findings): boolean {
  return verdicts.every(({ notStarted }) => notStarted);
}
