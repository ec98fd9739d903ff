import { nearestName } from "../../nearest-name.ts";
import { namesOf, type Paper, type StepPaper } from "../../paper/paper.ts";
import type { Loaded } from "../../sandbox/contract.ts";
import { canonicalName } from "../../values/shape.ts";

/** The student's function that was most likely meant as this missing step, and as no other. */
function nearestFunction(step: string, labSteps: string[], loaded: Loaded): string | undefined {
  const missing = labSteps.filter((name) => !loaded.steps.includes(name));
  const taken = new Set(loaded.steps.map(canonicalName));
  const nearest = nearestName(
    step,
    loaded.functionNames.filter((name) => !taken.has(canonicalName(name))),
  );
  return nearest !== undefined && nearestName(nearest, missing) === step ? nearest : undefined;
}

export function missingMessage(
  step: StepPaper,
  paper: Paper,
  loaded: Loaded,
  spell: (name: string) => string,
): string {
  const nearest = nearestFunction(step.name, namesOf(paper.steps), loaded);
  const suggestion = nearest === undefined ? "" : ` The nearest is ${nearest.slice(0, 80)}.`;
  return `There is no ${step.form ?? "function"} named ${spell(step.name)}.${suggestion}`;
}
