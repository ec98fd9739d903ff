/** What a student's step asked of a helper, as a case to which that helper can be held. */

import type { StepPaper } from "../../paper/paper.ts";
import type { Replayed, Use } from "../../sandbox/protocol.ts";
import { dressedLike } from "../../values/align.ts";
import { plain } from "../../values/boxes.ts";
import { conform } from "../../values/conform.ts";
import { numbersIn } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { casesOf, valuesPosition } from "./records.ts";

export type Call = { args: Value[]; expected: Value };

const argumentsOf = (step: StepPaper): Value[][] =>
  casesOf(step.checks[valuesPosition(step)]).map(({ args }) => args);

/** In the containers of the step's own cases, if it was one ordinary call. */
export function asOwnCase(step: StepPaper, question: Value[], answer: Value): Call | undefined {
  if (step.returns.kind !== "any") {
    const fitted = step.parameters.map(({ shape }, i) => conform(question[i], shape));
    const args = fitted.flatMap((each) => ("value" in each ? [each.value] : []));
    return args.length === fitted.length ? { args, expected: answer } : undefined;
  }
  const [{ args, keywords }] = question as Use[];
  const example = argumentsOf(step).at(-1) ?? [];
  if (step.form || args.length !== example.length || Object.keys(keywords ?? {}).length > 0) return undefined;
  return {
    args: args.map((each, i) => dressedLike(each, example[i])),
    expected: (answer as Replayed).result,
  };
}

export function holdsEmptyList(value: Value): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (Array.isArray(value) && value.length === 0) || Object.values(value).some(holdsEmptyList);
}

/** What may hold of one argument, or of two, in every case of a step. */
const HABITS: Array<(one: Value, other: Value) => boolean> = [
  (one) => typeof one === "number" && Number.isInteger(one),
  (one) => typeof one === "number" && one >= 0,
  (one) => one !== 0,
  (one) => numbersIn(one).every(Number.isFinite),
  (one, other) => Array.isArray(one) && Array.isArray(other) && one.length === other.length,
];

/**
 * Right solutions differ on input that the lab never gives, such as a degree of 2.5 or too few targets. A helper
 * that goes wrong there is not at fault: the step that passed it on is.
 */
export function isLikeOwnCases(args: Value[], step: StepPaper): boolean {
  const [asked, ...own] = [args, ...argumentsOf(step)].map((each) => each.map(plain));
  const pairs = asked.flatMap((_, i) => asked.map((_, j) => [i, j]));
  const breaks = (habit: (typeof HABITS)[number]): boolean =>
    pairs.some(([i, j]) => !habit(asked[i], asked[j]) && own.every((each) => habit(each[i], each[j])));
  return !HABITS.some(breaks);
}
