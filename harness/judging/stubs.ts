import { linkModules } from "../intake/entry/modules.ts";
import type { Program } from "../intake/submission.ts";
import { actualIn } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { numbersIn } from "../values/numbers.ts";
import type { Attempt } from "./attempt.ts";

/** What a starter raises where an answer was cut out. The instructor's code around it is no sign of work. */
export const GAP_MESSAGE = "this part is not started";

export const isNotStarted = (outcomes: Outcome[]): boolean =>
  outcomes.length > 0 &&
  outcomes.every(
    (outcome) => outcome.kind === "threw" && (outcome.isStub || outcome.message.includes(GAP_MESSAGE)),
  );

export function isUnwritten(
  step: StepPaper,
  { outcomes, called, rulings }: Attempt,
  program: Program,
): boolean {
  // A scenario may stop at another step's stub before it reaches this one's.
  if (isNotStarted(outcomes)) return called.length === 0 || isWrittenAsStub(step.name, program);
  const isEmpty = (outcome: Outcome): boolean => outcome.kind === "threw" || actualIn(outcome) === null;
  const isUnset =
    step.form === "variable" && outcomes.every(isEmpty) && rulings.every(({ status }) => status !== "passed");
  return isUnset && isWrittenAsStub(step.name, program);
}

function isWrittenAsStub(step: string, { files }: Program): boolean {
  const started = linkModules(files, [step]).flatMap(({ defines }) => [...defines.values()]);
  return started.length > 0 && !started.includes(true);
}

/** Always the same result, or one number repeated to fill the right shape. */
export function isConstant(outcomes: Outcome[]): boolean {
  const values = outcomes.flatMap((outcome) => ("value" in outcome ? [outcome.value] : []));
  if (values.length < outcomes.length) return false;
  return (
    new Set(numbersIn(values)).size === 1 || new Set(values.map((value) => JSON.stringify(value))).size === 1
  );
}
