import type { Outcome } from "../sandbox/outcome.ts";
import { numbersIn } from "../values/numbers.ts";

const PLACEHOLDER_ERROR =
  /(not.?(yet.)?|un)(started|implemented|written|done)|\btodo\b|implement (me|this)|your code here/i;

export function isNotStarted(outcomes: Outcome[]): boolean {
  return (
    outcomes.length > 0 &&
    outcomes.every((outcome) => outcome.kind === "threw" && PLACEHOLDER_ERROR.test(outcome.message))
  );
}

export const returnsNothing = (outcomes: Outcome[]): boolean =>
  outcomes.every((outcome) => outcome.kind === "returned" && outcome.value === null);

/** Always the same result, or one number repeated to fill the right shape. */
export function isConstant(outcomes: Outcome[]): boolean {
  const values = outcomes.flatMap((outcome) => (outcome.kind === "returned" ? [outcome.value] : []));
  const numbers = new Set(numbersIn(values));
  // NaN everywhere comes from a real attempt that went wrong.
  if (values.length < outcomes.length || numbers.has(Number.NaN)) return false;
  return numbers.size === 1 || new Set(values.map((value) => JSON.stringify(value))).size === 1;
}
