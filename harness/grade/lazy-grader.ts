import { availableParallelism } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import type { Grader } from "../graders/grader.ts";
import type { Student } from "../intake/student.ts";
import type { Submission } from "../intake/submission.ts";
import { DRAWING } from "../sandbox/python/libraries.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import type { Findings } from "../scoring/result.ts";
import { digest } from "../store/digest.ts";
import type { Setting } from "../store/store.ts";

/** For a lab that is marked by hand alone, where there may be no code at all. */
const NO_CHECKS: Grader = {
  examine: async ({ refusal }) => ({
    findings: { notes: [], verdicts: [], ...(refusal && { flags: [refusal] }) },
    figures: [],
  }),
  close: async () => {},
};

export interface RunOptions {
  /** By default one for each core. */
  jobs?: number;
  unconfined?: boolean;
}

/** A run's grader. It starts only once some code has to run. */
export class LazyGrader {
  private readonly sandboxes: LimitFunction;
  private grader?: Promise<Grader>;
  private versions?: string;

  constructor(
    private readonly setting: Setting,
    private readonly options: RunOptions,
  ) {
    this.sandboxes = pLimit(options.jobs ?? availableParallelism());
  }

  get jobs(): number {
    return this.sandboxes.concurrency;
  }

  open(): Promise<Grader> {
    const { store, run, seed } = this.setting;
    const { lab, python } = run;
    if (lab.checks.length === 0) return Promise.resolve(NO_CHECKS);
    this.grader ??= import("../graders/seeded-grader.ts").then(({ graderForSeed }) => {
      const shelf = lab.folder && {
        path: store.paperPath(),
        conditions: digest(pythonVersions(python, lab.allowedImports)),
      };
      return graderForSeed({ lab, seed, python, allowUnconfined: this.options.unconfined ?? false, shelf });
    });
    return this.grader;
  }

  async examine({ id, studentNumber }: Student, submission: Submission): ReturnType<Grader["examine"]> {
    studentNumber ??= this.setting.run.layout === "folder" && /^\d+$/.test(id) ? id : undefined;
    const grader = await this.open();
    return this.sandboxes(() =>
      grader.examine(submission, { studentNumber, figures: true, search: "brief" }),
    );
  }

  /** For findings about Python work: covers the versions of the interpreter and its libraries. */
  runtimeOf({ language }: Findings): string | undefined {
    if (language !== "python") return undefined;
    const { python, lab } = this.setting.run;
    this.versions ??= digest(
      pythonVersions(python, [...lab.allowedImports, ...(lab.program ? DRAWING : [])]),
    );
    return this.versions;
  }

  async close(): Promise<void> {
    // One that never started has already been reported.
    await (await this.grader?.catch(() => undefined))?.close();
  }
}
