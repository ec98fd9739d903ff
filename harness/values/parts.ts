import { isRecord } from "./boxes.ts";
import { numbersIn, type Path, valueAt } from "./numbers.ts";
import type { Value } from "./shape.ts";

/** A piece of a call's arguments or of its result, as a message names it. */
export interface Part {
  name: string;
  path: Path;
}

/** A longer list is data, and not a few results side by side. */
const LONGEST_TUPLE = 4;
const ORDINALS = ["first", "second", "third", "fourth"];

/** The arguments, with each record among them taken apart into its fields. A box is left whole. */
export function inputsIn(args: Value[], names: string[]): Part[] {
  const within = (name: string, path: Path): Part[] => {
    const value = valueAt(args, path);
    return isRecord(value) && !("$" in value)
      ? Object.keys(value).flatMap((field) => within(`${name}.${field}`, [...path, field]))
      : [{ name, path }];
  };
  return names.flatMap((name, i) => within(name, [i]));
}

/** The fields that all of these right results have, or their places if they are tuples. None for one array or number. */
export function partsOf(results: Value[], areTuples = false): Part[] {
  const [first] = results;
  if (typeof first !== "object" || first === null) return [];
  const keys = Object.keys(first);
  if (keys.length < 2 || results.some((result) => Object.keys(result ?? {}).join() !== keys.join()))
    return [];
  if (!Array.isArray(first)) return keys.map((name) => ({ name, path: [name] }));
  const isMixed = new Set(first.map((item) => numbersIn(item).length + typeof item)).size > 1;
  return (areTuples || isMixed) && first.length <= LONGEST_TUPLE
    ? first.map((_, i) => ({ name: `the ${ORDINALS[i]} result`, path: [i] }))
    : [];
}

/** How many numbers in the results were worked out, and not picked from the arguments. Few can match by chance. */
export function computedIn(results: Value, args: Value): number {
  const given = new Set(numbersIn(args));
  return new Set(numbersIn(results).filter((number) => !Number.isInteger(number) && !given.has(number))).size;
}

/** What can be counted in an input. */
export function extentsOf(value: Value): Array<{ count: number; one: string; several: string }> {
  if (!Array.isArray(value)) return [];
  const [first] = value;
  const isMatrix =
    Array.isArray(first) && value.every((row) => Array.isArray(row) && row.length === first.length);
  if (!isMatrix) return [{ count: value.length, one: "entry", several: "entries" }];
  return [
    { count: value.length, one: "row", several: "rows" },
    { count: first.length, one: "column", several: "columns" },
  ];
}
