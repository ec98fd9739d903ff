import type { Value } from "../harness/values/shape.ts";
import * as reference from "../reference/index.ts";

export type Solution = typeof reference;
export type StepName = keyof Solution;

/** Calls a step of the reference, or of a variant of it, with arguments that fit its signature. */
export function solve(step: string, args: Value[], solution: Partial<Solution> = reference): Value {
  const implementation = solution[step as StepName] as (...values: Value[]) => Value;
  return implementation(...args);
}
