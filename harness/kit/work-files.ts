import { readFolder } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import type { StepPaper } from "../paper/paper.ts";
import { renderTemplate } from "../reports/templates.ts";
import { canonicalName } from "../values/shape.ts";
import { DIALECTS } from "./dialects.ts";
import { describeInterface, wrap } from "./handout/interface.ts";
import type { Recording } from "./recording.ts";
import { namesDefinedIn, startersOf } from "./starter/starters.ts";

/** The code that students fill in, by path. */
export type Work = Record<string, string>;

/** The starter made from the instructor's solution, and the built-in steps that it lacks. */
export function ownStarter(
  { lab, language, paper }: Recording,
  { folder }: Lab,
): { own: Work; builtIn: StepPaper[] } {
  const isOwn = ({ name }: StepPaper): boolean =>
    lab.checks.every(({ step, design }) => step !== name || design);
  const functions = paper.steps.filter(({ isWhole }) => !isWhole);
  const own =
    folder && paper.steps.some(isOwn)
      ? startersOf({ ...lab, folder }, readFolder(folder), functions.filter(isOwn), language)
      : {};
  const defined = namesDefinedIn(own).map(canonicalName);
  const builtIn = functions.filter((step) => !isOwn(step) && !defined.includes(canonicalName(step.name)));
  return { own, builtIn };
}

export function workFiles(recording: Recording, lab: Lab): Work {
  const { language, paper } = recording;
  const { own, builtIn } = ownStarter(recording, lab);
  if (builtIn.length === 0 && Object.keys(own).length > 0) return own;
  const path = `lab.${language}`;
  if (paper.steps.every(({ isWhole }) => isWhole)) {
    const texts = paper.steps.flatMap(({ summary, details }) => [summary, ...details]).filter(Boolean);
    const tasks = texts.map((text) => wrap(text.replace(/\*\*|`/g, ""), ""));
    return { [path]: renderTemplate("kit/program.py.hbs", { tasks }) };
  }
  const stubs = renderTemplate(`kit/${path}.hbs`, describeInterface(builtIn, DIALECTS[language]));
  // The instructor's code goes first, since Python insists on that for `from __future__`.
  return { ...own, [path]: own[path] ? `${own[path]}\n\n${stubs.replace(/^""".*\n+/, "")}` : stubs };
}

/** Not an empty `__init__.py`. */
export const toFillIn = (work: Work): string[] => Object.keys(work).filter((path) => work[path].trim());
