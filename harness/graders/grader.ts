import type { Submission } from "../intake/submission.ts";
import { type Examined, type ExamineOptions, examine } from "../judging/examine.ts";
import type { Lab } from "../lab/lab.ts";
import type { Panel } from "../paper/course.ts";
import type { Solution } from "../paper/interview.ts";
import type { Paper } from "../paper/paper.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import { createSandbox } from "../sandbox/sandbox.ts";

export type { Examined, ExamineOptions };

export interface GraderOptions {
  lab: Pick<Lab, "allowedImports" | "forbidden">;
  paper: Paper;
  /** The grader closes it. */
  panel: Panel;
  solution?: Solution;
  /** Students do not have this paper. */
  isPrivate?: boolean;
  python: string;
  allowUnconfined: boolean;
}

/** Grades any number of submissions against one paper. Its own faults are thrown as `GraderError`. */
export interface Grader {
  examine(submission: Submission, options?: ExamineOptions): Promise<Examined>;
  close(): Promise<void>;
}

/** It learns the steps' signatures, and nothing else of the paper. */
export function sandboxFor({ lab, paper, panel, python, allowUnconfined }: GraderOptions): Sandbox {
  const signatures = paper.steps
    .filter(({ isWhole }) => !isWhole)
    .map(({ name, form, parameters, returns }) => ({
      name,
      form,
      parameters,
      returns,
    }));
  return createSandbox({
    signatures,
    given: panel.given,
    labCode: paper.own?.labCode,
    python,
    allowedImports: lab.allowedImports,
    forbidden: lab.forbidden,
    allowUnconfined,
  });
}

export function createGrader(options: GraderOptions): Grader {
  const { paper, panel, solution, isPrivate } = options;
  const sandbox = sandboxFor(options);
  return {
    examine: (submission, choices) =>
      examine(submission, sandbox, { ...choices, paper, panel, solution, isPrivate }),
    async close() {
      await Promise.all([sandbox.close(), panel.close?.()]);
    },
  };
}
