import type { Outcome } from "../sandbox/outcome.ts";
import { numbersIn } from "../values/numbers.ts";

export const isNotStarted = (outcomes: Outcome[]): boolean =>
  outcomes.length > 0 && outcomes.every((outcome) => outcome.kind === "threw" && outcome.isStub);

/** Always the same result, or one number repeated to fill the right shape. */
export function isConstant(outcomes: Outcome[]): boolean {
  const values = outcomes.flatMap((outcome) => (outcome.kind === "returned" ? [outcome.value] : []));
  if (values.length < outcomes.length) return false;
  return (
    new Set(numbersIn(values)).size === 1 || new Set(values.map((value) => JSON.stringify(value))).size === 1
  );
}
