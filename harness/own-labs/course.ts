import { UsageError } from "../errors.ts";
import { LabProblem } from "../lab/declarations.ts";
import { readFolder } from "../lab/folder.ts";
import type { Course } from "../paper/course.ts";
import type { Solution } from "../paper/interview.ts";
import { type OwnLab, ownPanel } from "./panel.ts";
import type { Author } from "./setting/author.ts";
import type { Machine } from "./workshop.ts";

export type { OwnLab };

export async function authorOf(lab: OwnLab, machine: Machine): Promise<Author> {
  const [{ Author }, { planLab }] = await Promise.all([
    import("./setting/author.ts"),
    import("./setting/plan.ts"),
  ]);
  const contents = readFolder(lab.folder);
  return new Author(lab, contents, await planLab(lab, contents), machine);
}

/** Names the lab's file in whatever is found wrong with it. */
export async function inLab<Made>({ folder }: OwnLab, making: Promise<Made>): Promise<Made> {
  try {
    return await making;
  } catch (error) {
    throw error instanceof LabProblem ? new UsageError(`${folder.file}: ${error.message}`) : error;
  }
}

/** An instructor's folder as a course. Right work on a paper that is already set never needs the solution. */
export function ownCourse(lab: OwnLab, machine: Machine): Course {
  let started: Promise<Author> | undefined;
  let ready: Author | undefined;
  let solution: Promise<Solution> | undefined;
  const panel = ownPanel(lab, machine, () => ready?.workshop);

  async function author(): Promise<Author> {
    started ??= inLab(lab, authorOf(lab, machine));
    ready = await started;
    return ready;
  }

  function solutionNow(): Promise<Solution> {
    solution ??= Promise.all([import("./setting/solution.ts"), author()]).then(([{ ownSolution }, made]) =>
      ownSolution(made),
    );
    return solution;
  }

  return {
    ...panel,
    async setPaper(seed) {
      const [{ setOwnPaper }, made] = await Promise.all([import("./setting/set-paper.ts"), author()]);
      return inLab(lab, setOwnPaper(made, panel, seed));
    },
    solution: {
      answer: async (...question) => (await solutionNow()).answer(...question),
      solve: async (...call) => (await solutionNow()).solve(...call),
      spares: async () => (await solutionNow()).spares(),
      async *simpler(...failure) {
        yield* (await solutionNow()).simpler(...failure);
      },
    },
    async close() {
      await panel.close?.();
      await ready?.workshop.close();
    },
  };
}
