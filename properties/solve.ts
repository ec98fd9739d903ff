import type { Value } from "../harness/values/shape.ts";
import * as reference from "../reference/index.ts";

export type Reference = typeof reference;
export type StepName = keyof Reference;

/** Calls a step of the reference, or of a variant of it, with arguments that fit its signature. */
export function solve(step: string, args: Value[], solution: Partial<Reference> = reference): Value {
  const implementation = solution[step as StepName] as (...values: Value[]) => Value;
  return implementation(...args);
}
