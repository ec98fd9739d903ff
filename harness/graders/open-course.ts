import { UsageError } from "../errors.ts";
import type { Lab } from "../lab/lab.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { builtInCourse, publicPaper } from "../paper/built-in.ts";
import type { Course } from "../paper/course.ts";
import { onlyChecks, type Paper, PUBLIC_SEED } from "../paper/paper.ts";
import { builtInAndOwn, joined } from "./open-panel.ts";

async function openBuiltIn(lab: Lab): Promise<Course> {
  const { open, settingsProblem } = await builtInCourse();
  const problem = settingsProblem(lab);
  if (problem) throw new UsageError(`The lab ${lab.name} cannot be used: ${problem}`);
  const course = open(lab);
  // The public paper was recorded with the usual settings.
  const isRecorded = (seed: string): boolean => seed === PUBLIC_SEED && !lab.settings;
  return {
    ...course,
    async setPaper(seed) {
      const paper = isRecorded(seed) ? publicPaper(lab.checks) : await course.setPaper(seed);
      return {
        ...paper,
        steps: paper.steps.map((step) => (step.isWhole ? { ...step, ...lab.program } : step)),
      };
    },
  };
}

/** Whatever a lab is made of, it reaches the engine as this. */
export async function openCourse(lab: Lab, machine: Machine): Promise<Course> {
  if (lab.checks.length === 0)
    throw new UsageError(
      `The lab ${lab.name} has only manual marks, so there is nothing to run. \`labgrade grade\` collects its work.`,
    );
  const { builtIn, own } = builtInAndOwn(lab);
  const ours = builtIn && (await openBuiltIn(builtIn));
  const theirs = own && (await import("../own-labs/course.ts")).ownCourse(own, machine);
  if (!ours || !theirs) return (ours ?? theirs) as Course;

  const isOwn = (step: string, id?: string): boolean =>
    own.checks.some((check) => check.step === step && check.id === (id ?? check.id));
  return {
    ...joined([ours, theirs]),
    async setPaper(seed): Promise<Paper> {
      const papers = await Promise.all([ours.setPaper(seed), theirs.setPaper(seed)]);
      const all = papers.flatMap(({ steps }) => steps);
      const steps = [...new Map(all.toReversed().map((step) => [step.name, step])).values()].map((step) => ({
        ...step,
        checks: all.flatMap(({ name, checks }) => (name === step.name ? checks : [])),
      }));
      return { ...papers[0], ...papers[1], steps: onlyChecks(steps, lab.checks) };
    },
    solution: {
      answer: (step, args) => (isOwn(step) ? theirs : ours).solution.answer(step, args),
      solve: async (name, args) =>
        (await theirs.solution.solve(name, args)) ?? ours.solution.solve(name, args),
      spares: async () => [...(await theirs.solution.spares()), ...(await ours.solution.spares())],
      simpler: (check, ...rest) =>
        (isOwn(check.step, check.id) ? theirs : ours).solution.simpler(check, ...rest),
    },
  };
}
