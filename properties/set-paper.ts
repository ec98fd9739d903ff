import { type CheckPaper, type CheckRef, onlyChecks, type Paper } from "../harness/paper/paper.ts";
import type { Value } from "../harness/values/shape.ts";
import type { Setting } from "./checks/check.ts";
import { programPaper } from "./curve-fitting/paper.ts";
import { LESSONS, PROGRAM_LESSON } from "./lessons/index.ts";
import { randomFrom } from "./random.ts";
import { STEPS } from "./steps/index.ts";

/** A check's question depends on the seed alone, not on which other checks the lab lists. */
export function setPaper(checks: CheckRef[], seed: string, settings?: Record<string, Value>): Paper {
  const steps = onlyChecks(STEPS, checks).map((step) => {
    const setting: Setting = {
      step: step.name,
      inputs: step.parameters.map(({ name }) => name),
      random: (label) => randomFrom(`${label}/${step.name}/${seed}`),
    };
    return {
      ...step,
      lesson: LESSONS[step.name],
      checks: step.checks.map(({ id, title, hint, set }): CheckPaper => {
        const question = set(setting);
        const { judge } = question;
        return { id, title, hint, kind: judge === "values" || judge === "lesson" ? judge : "leak", question };
      }),
      figures: step.figures?.(setting.random("figures"), setting) ?? [],
    };
  });
  const program = { ...programPaper(checks, settings), lesson: PROGRAM_LESSON };
  return { steps: onlyChecks([...steps, program], checks) };
}
