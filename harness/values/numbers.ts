import type { Value } from "./shape.ts";

/** Field names and indices that lead into a value. */
export type Path = Array<string | number>;

type Container = Record<string | number, Value>;

export function valueAt(value: Value, path: Path): Value {
  return path.reduce<Value>((inner, key) => (inner as Container | null)?.[key] ?? null, value);
}

/** A copy that shares everything off the path. */
export function withValueAt(value: Value, [key, ...rest]: Path, replacement: Value): Value {
  if (key === undefined) return replacement;
  const inner = withValueAt(valueAt(value, [key]), rest, replacement);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...(value as Container), [key]: inner };
}

export function numbersIn(value: Value, found: number[] = []): number[] {
  if (typeof value === "number") found.push(value);
  else if (value !== null && typeof value === "object") {
    for (const inner of Object.values(value)) numbersIn(inner, found);
  }
  return found;
}

export function mapNumbers(value: Value, change: (number: number) => number): Value {
  if (typeof value === "number") return change(value);
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((inner) => mapNumbers(inner, change));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapNumbers(inner, change)]));
}

/** Counts containers too, since an empty one also takes memory. */
export function entriesIn(value: Value): number {
  if (typeof value === "string") return 1 + value.length;
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((entries, inner) => entries + entriesIn(inner), 1);
}

export const allowance = (expected: number, tolerance: number): number =>
  tolerance * Math.max(1, Math.abs(expected));

/** Written so that NaN is close to nothing. */
export const isClose = (actual: number, expected: number, tolerance: number): boolean =>
  Math.abs(actual - expected) <= allowance(expected, tolerance);

function hasSameKeys(actual: Value, expected: object): boolean {
  if (typeof actual !== "object" || actual === null || Array.isArray(actual) !== Array.isArray(expected))
    return false;
  if (Array.isArray(expected)) return (actual as Value[]).length === expected.length;
  const keys = Object.keys(expected);
  return Object.keys(actual).length === keys.length && keys.every((key) => Object.hasOwn(actual, key));
}

/** The path to the first entry that is out of tolerance, or to the first container with other keys or another length. */
export function firstDifference(actual: Value, expected: Value, tolerance: number): Path | undefined {
  if (typeof expected === "number" && Number.isFinite(expected)) {
    return typeof actual === "number" && isClose(actual, expected, tolerance) ? undefined : [];
  }
  if (typeof expected !== "object" || expected === null) return Object.is(actual, expected) ? undefined : [];
  if (!hasSameKeys(actual, expected)) return [];
  for (const [key, inner] of Array.isArray(expected) ? expected.entries() : Object.entries(expected)) {
    const rest = firstDifference((actual as Container)[key], inner, tolerance);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** The least tolerance at which they agree, which is infinite where they differ in more than their numbers. */
export function gapBetween(actual: Value, expected: Value): number {
  if (firstDifference(actual, expected, Number.MAX_VALUE ** 0.25)) return Number.POSITIVE_INFINITY;
  const gap = (got: Value, wanted: Value): number => {
    if (typeof wanted === "number")
      return Number.isFinite(wanted) ? Math.abs(Number(got) - wanted) / allowance(wanted, 1) : 0;
    const entries = typeof wanted === "object" ? Object.entries(wanted ?? {}) : [];
    return entries.reduce((widest, [key, inner]) => Math.max(widest, gap((got as Container)[key], inner)), 0);
  };
  return gap(actual, expected);
}

export const agrees = (actual: Value, expected: Value, tolerance: number): boolean =>
  firstDifference(actual, expected, tolerance) === undefined;

/** Two runs of the same arithmetic differ by less, even in another order. */
export const REPEAT_TOLERANCE = 1e-6;

// The reference has its own, but nothing of the reference may reach a students' kit.
export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const average = (values: number[]): number => total(values) / values.length;

/** Not by spreading into `Math.min`, which a student's long list would overflow. */
export const lowestAt = (values: number[]): number =>
  values.indexOf(values.reduce((lowest, value) => Math.min(lowest, value), Number.POSITIVE_INFINITY));

export const brief = (value: number, digits = 6): string => String(Number(value.toPrecision(digits)));
