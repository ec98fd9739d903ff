import { linkModules } from "../intake/modules.ts";
import type { Program } from "../intake/submission.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { numbersIn } from "../values/numbers.ts";

/** What a starter raises where an answer was cut out. The instructor's code around it is no sign of work. */
export const GAP_MESSAGE = "this part is not started";

export const isNotStarted = (outcomes: Outcome[]): boolean =>
  outcomes.length > 0 &&
  outcomes.every(
    (outcome) => outcome.kind === "threw" && (outcome.isStub || outcome.message.includes(GAP_MESSAGE)),
  );

export function isWrittenAsStub(step: string, { files }: Program): boolean {
  const started = linkModules(files, [step]).flatMap(({ defines }) => [...defines.values()]);
  return started.length > 0 && !started.includes(true);
}

/** Always the same result, or one number repeated to fill the right shape. */
export function isConstant(outcomes: Outcome[]): boolean {
  const values = outcomes.flatMap((outcome) => (outcome.kind === "returned" ? [outcome.value] : []));
  if (values.length < outcomes.length) return false;
  return (
    new Set(numbersIn(values)).size === 1 || new Set(values.map((value) => JSON.stringify(value))).size === 1
  );
}
