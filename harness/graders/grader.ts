import type { Submission } from "../intake/submission.ts";
import { examine } from "../judging/examine.ts";
import type { Examined, ExamineOptions, Sitting } from "../judging/sitting.ts";
import type { Lab } from "../lab/lab.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import { createSandbox } from "../sandbox/sandbox.ts";

export type { Examined, ExamineOptions };

/** The grader closes the panel. */
export interface GraderOptions extends Omit<Sitting, keyof ExamineOptions> {
  lab: Pick<Lab, "allowedImports" | "forbidden">;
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
