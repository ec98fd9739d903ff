import { conform } from "../../properties/judges/conform.ts";
import type { Parameter, Value } from "../../properties/shape.ts";

/** About a second of arithmetic. */
const AFFORDABLE_WORK = 1e9;

/** Counts containers too, since an empty one also takes memory. */
export function entriesIn(value: Value): number {
  if (typeof value === "string") return 1 + value.length;
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((entries, inner) => entries + entriesIn(inner), 1);
}

/**
 * Whether the reference may be run on arguments that a student's code chose, such as a seed in place of a
 * degree. It runs outside the sandbox, where nothing could stop it.
 */
export function isAffordable(args: Value[], parameters: Parameter[]): boolean {
  let [columns, count, repeats] = [1, 1, 1];
  for (const [i, { name, shape }] of parameters.entries()) {
    const fitted = conform(args[i] ?? null, shape);
    if (!("value" in fitted)) return false;
    const { value } = fitted;
    if (shape.kind === "integer" && name !== "seed") count = Math.max(count, Math.abs(Number(value)));
    if (shape.kind === "matrix") columns = Math.max(columns, (value as number[][])[0]?.length ?? 0);
    if (shape.kind === "list") repeats = Math.max(repeats, (value as Value[]).length);
  }
  // The dearest thing that a step does is to fit this many weights, once for each count and each list item.
  const weights = columns * count;
  return (entriesIn(args) + weights ** 2) * weights * count * repeats <= AFFORDABLE_WORK;
}
