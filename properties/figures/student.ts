import type { FigureContext as EngineContext } from "../../harness/paper/course.ts";
import type { Value } from "../../harness/values/shape.ts";

export interface FigureContext extends EngineContext {
  /** The reference. A students' kit has none. */
  solve?(step: string, args: Value[]): Value;
}

/** A call, and its right answer where that is known and honest solvers agree on it. */
export interface Probe {
  args: Value[];
  expected?: Value;
}

/** Calls a step, unless the lab does not have it. */
export async function answersTo(
  context: FigureContext,
  step: string,
  probes: Probe[],
): Promise<Array<Value | undefined>> {
  if (probes.length === 0 || !context.steps.includes(step)) return probes.map(() => undefined);
  return context.ask(
    step,
    probes.map(({ args }) => args),
  );
}

/** Beyond this, a number is the wreck of a calculation rather than a result. */
const LARGEST = 1e12;

export function fieldOf(value: Value | undefined, name: string): Value | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value[name] : undefined;
}

export function entryOf(value: Value | undefined, index: number): Value | undefined {
  return Array.isArray(value) ? value[index] : undefined;
}

/** A number fit to be drawn, or null. */
export function numberOf(value: Value | undefined): number | null {
  return typeof value === "number" && Math.abs(value) < LARGEST ? value : null;
}

/** Always `length` entries: all of them null when the value is not a vector of that length. */
export function vectorOf(value: Value | undefined, length: number): Array<number | null> {
  return Array.isArray(value) && value.length === length ? value.map(numberOf) : Array(length).fill(null);
}

export function isComplete(values: Array<number | null>): values is number[] {
  return !values.includes(null);
}

export function isBlank(values: Array<number | null>): boolean {
  return values.every((value) => value === null);
}
