import { chooseProgram } from "../intake/entry/entry.ts";
import { givenModules, withGivenModules } from "../intake/entry/given-modules.ts";
import type { Program, Submission } from "../intake/submission.ts";
import type { Panel } from "../paper/course.ts";
import type { Paper } from "../paper/paper.ts";
import type { Note } from "../sandbox/contract.ts";

export type Chosen = { program: Program; notes: Note[]; doubts?: string[] };
type Choice = Chosen | { problem: string; doubts?: string[] };

const LANGUAGES = { python: "Python", javascript: "TypeScript or JavaScript" };

/** What to load of a submission, among the lab's own modules. */
export function programFor(submission: Submission, { steps, own }: Paper, { given = [] }: Panel): Choice {
  const options = {
    steps: steps.map(({ name }) => name),
    handoutFiles: own?.handoutFiles,
    given: givenModules(given),
  };
  const choice = chooseProgram(submission, options);
  if ("problem" in choice) return choice;
  if (own?.language && own.language !== choice.program.language) {
    return { problem: `This lab must be handed in as ${LANGUAGES[own.language]}.` };
  }
  const { program, replaced } = withGivenModules(choice.program, given);
  const notes = replaced.map((path) => ({
    message: `${path} differs from the course's copy, which was used in its place.`,
  }));
  return { ...choice, program, notes };
}
