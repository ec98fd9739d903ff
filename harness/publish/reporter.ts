import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Book, strayDossiers, unusedIn } from "../marks/book.ts";
import { maximaOf } from "../marks/decisions.ts";
import { withFlags } from "../marks/marks.ts";
import { Scorer } from "../marks/scorer.ts";
import { renderClassPage } from "../reports/class/class-page.ts";
import { type ClassEntry, isHeld } from "../reports/class/entry.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { digest } from "../store/digest.ts";
import { feedbackPages, workFolder } from "../store/file-names.ts";
import { graderVersion } from "../store/grader-version.ts";
import {
  classIds,
  type Dossier,
  type Grading,
  type Member,
  RESULTS_VERSION,
  type Run,
  type Standing,
} from "../store/schemas.ts";
import type { Setting } from "../store/store.ts";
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
  /** How many submissions were unchanged, and so were not run. */
  reused?: number;
  /** Where the lab, the roster and Python were found, if not where they had been. */
  notices?: string[];
}

/** Makes everything that people read, from the store and the marks file alone. */
export class Reporter {
  readonly scorer: Scorer;
  private readonly dossiers = new Map<string, Dossier>();
  private readonly pageOf: (id: string) => string;
  private readonly grader = graderVersion();
  private readonly sharedChecks = new Map<string, CheckResult>();

  constructor(
    private readonly setting: Setting,
    private readonly book: Book,
  ) {
    const { store, run } = setting;
    this.scorer = new Scorer(setting, book);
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
      await refreshPage(this.setting.store, this.pageOf(id), { result, figures, grader: this.grader }),
    );
  }

  /** The entries hold no printed output, and what explains each failure only if `explained`. */
  async publish({ explained = false } = {}): Promise<Published> {
    const { store, run, seed } = this.setting;
    const { outDir } = store;
    const unattributed = [...run.unattributed, ...unusedIn(this.book)];
    this.scorer.doubts.lookAtClass();
    const entries: ClassEntry[] = [];
    const digests: string[] = [];
    await store.write("results.json", this.resultsFile(entries, digests, explained));
    const results = entries.map(({ result }) => result);
    await store.write("grades.csv", formatGrades(run.lab, results));

    const earlier = store.reported();
    const classPage = digest([digests, run.lab, seed, unattributed, this.grader]);
    if (classPage !== earlier?.classPage || !existsSync(join(outDir, "index.html"))) {
      // Until the new page is whole, nothing may vouch for the one on disk.
      if (earlier) await store.saveReported({ ...earlier, classPage: "" });
      await store.write("index.html", renderClassPage({ outDir, lab: run.lab, seed, unattributed, entries }));
      await store.saveReported({ classPage, standings: results.map(standingOf) });
    }
    // Last, so that a new entry is never taken to answer a report that nobody could have seen.
    const students = [
      ...run.members.flatMap(({ student }) => this.dossiers.get(student.id) ?? []),
      ...strayDossiers(this.book),
    ];
    await store.saveLedger({
      maxima: maximaOf(this.scorer.columns),
      students,
      lines: this.book.marking.lines,
    });
    return {
      run,
      entries,
      unattributed,
      before: earlier?.standings,
      maximumBefore: this.book.ledger.maxima.override,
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
      const grading = work === "missing" ? undefined : this.setting.store.grading(student.id);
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
