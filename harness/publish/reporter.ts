import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Book } from "../marks/book.ts";
import { marksColumns } from "../marks/columns.ts";
import { type Dossier, maximaOf } from "../marks/decisions.ts";
import { withFlags } from "../marks/marks.ts";
import { classIds } from "../marks/marks-sheet.ts";
import { Scorer, type Setting } from "../marks/scorer.ts";
import { writeClassPages } from "../reports/class/class-page.ts";
import { type ClassEntry, isHeld } from "../reports/class/entry.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { digest } from "../store/digest.ts";
import { feedbackPages, workFolder } from "../store/file-names.ts";
import { graderVersion } from "../store/grader-version.ts";
import { type Grading, type Member, RESULTS_VERSION, type Run, type Standing } from "../store/schemas.ts";
import type { Store } from "../store/store.ts";
import { refreshPage, removeOtherPages } from "./feedback-pages.ts";
import { formatGrades } from "./grades-table.ts";

export interface Published {
  run: Run;
  /** One for each of the run's members, in their order. */
  entries: ClassEntry[];
  /** What could not be used for any student, one sentence each. */
  unattributed: string[];
  /** What the reports said before, if there were any. */
  before?: Standing[];
  /** What the final mark was out of then. */
  maximumBefore?: number;
}

/** Makes everything that people read, from the store and the marks file alone. */
export class Reporter {
  private readonly setting: Setting;
  readonly scorer: Scorer;
  private readonly dossiers = new Map<string, Dossier>();
  private readonly pageOf: (id: string) => string;
  private readonly grader = graderVersion();
  private readonly sharedChecks = new Map<string, CheckResult>();

  constructor(
    private readonly store: Store,
    { run, seed }: Omit<Setting, "outDir">,
    private readonly book: Book,
  ) {
    this.setting = { outDir: store.outDir, run, seed };
    this.scorer = new Scorer(this.setting, book);
    this.pageOf = feedbackPages(classIds(run));
    removeOtherPages(
      store.outDir,
      run.members.map(({ student }) => this.pageOf(student.id)),
    );
  }

  /** One student's full result, with their page brought up to date. */
  async report(member: Member, grading: Grading | undefined): Promise<Result> {
    const { id } = member.student;
    const { result, dossier, figures } = this.scorer.rescore(member, grading);
    this.dossiers.set(id, dossier);
    return withFlags(
      result,
      await refreshPage(this.store, this.pageOf(id), { result, figures, grader: this.grader }),
    );
  }

  /** The entries hold no printed output, and what explains each failure only if `explained`. */
  async publish({ explained = false } = {}): Promise<Published> {
    const { outDir, run, seed } = this.setting;
    const unattributed = [...run.unattributed, ...this.book.sheet.unused, ...this.book.marking.unused];
    this.scorer.lookAtClass();
    const entries: ClassEntry[] = [];
    const digests: string[] = [];
    await this.store.write("results.json", this.resultsFile(entries, digests, explained));
    const results = entries.map(({ result }) => result);
    await this.store.write("grades.csv", formatGrades(run.lab, results));

    const earlier = this.store.reported();
    const classPage = digest([digests, run.lab, seed, unattributed, this.grader]);
    if (classPage !== earlier?.classPage || !existsSync(join(outDir, "index.html"))) {
      // Until the new page is whole, nothing may vouch for the one on disk.
      if (earlier) await this.store.saveReported({ ...earlier, classPage: "" });
      await writeClassPages({ outDir, lab: run.lab, seed, unattributed, entries });
      await this.store.saveReported({ classPage, standings: results.map(standingOf) });
    }
    // Last, so that a new entry is never taken to answer a report that nobody could have seen.
    const students = [
      ...run.members.flatMap(({ student }) => this.dossiers.get(student.id) ?? []),
      ...this.book.strays,
    ];
    await this.store.saveLedger({
      maxima: maximaOf(marksColumns(run.lab)),
      students,
      lines: this.book.marking.lines,
    });
    return {
      run,
      entries,
      unattributed,
      before: earlier?.standings,
      maximumBefore: this.book.maxima.override,
    };
  }

  /** One student at a time, so that a large class is never in memory in full. */
  private async *resultsFile(
    entries: ClassEntry[],
    digests: string[],
    explained: boolean,
  ): AsyncGenerator<string> {
    yield `{"formatVersion":${RESULTS_VERSION},"submissions":[`;
    for (const member of this.setting.run.members) {
      const { student, work } = member;
      const grading = work === "missing" ? undefined : this.store.grading(student.id);
      const result = await this.report(member, grading);
      const line = JSON.stringify(result);
      yield `${entries.length === 0 ? "" : ","}\n${line}`;
      digests.push(digest([line, student, grading?.fingerprint]));
      entries.push({
        student,
        result: this.abridged(result, explained),
        feedbackPage: this.pageOf(student.id),
        ...(work !== "missing" && { workDir: workFolder(student.id) }),
      });
    }
    yield "\n]}\n";
  }

  /** Without what is particular to one run, most students' checks are alike and can share one object. */
  private abridged({ printed: _printed, ...result }: Result, explained: boolean): Result {
    const checks = result.checks.map((full) => {
      const { message, counterexample, codeFrame, calledFrom: _calledFrom, location, ...check } = full;
      if (explained && (message ?? counterexample ?? codeFrame ?? location)) return full;
      const key = JSON.stringify(check);
      const shared = this.sharedChecks.get(key) ?? check;
      this.sharedChecks.set(key, shared);
      return shared;
    });
    return { ...result, notes: explained ? result.notes : [], checks };
  }
}

export function standingOf(result: Result): Standing {
  const { id, status, score, finalScore } = result;
  return { id, status, score, finalScore, ...(isHeld(result) && { isHeld: true }) };
}
