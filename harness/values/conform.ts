import { leavesOf, lengthsOf } from "./boxes.ts";
import { canonicalName, type Shape, type Value } from "./shape.ts";

type RecordShape = Extract<Shape, { kind: "record" }>;

class Misfit extends Error {}

/** Takes the mathematics out of whatever container holds it, or says why that cannot be done. */
export function conform(value: Value, shape: Shape): { value: Value } | { problem: string } {
  try {
    return { value: reshape(value, shape, "the result") };
  } catch (error) {
    if (error instanceof Misfit) return { problem: error.message };
    throw error;
  }
}

function reshape(value: Value, shape: Shape, place: string): Value {
  switch (shape.kind) {
    case "any":
      return value;
    case "boolean":
      return Boolean(value);
    case "number":
    case "integer":
      return asNumber(value, place);
    case "vector":
      return asVector(value, place);
    case "matrix":
      return asMatrix(value, place);
    case "list":
      if (shape.of.kind === "number" || shape.of.kind === "integer") return asVector(value, place);
      if (!Array.isArray(value)) throw misfit(place, "a list", value);
      return value.map((item, i) => reshape(item, shape.of, `entry ${i} of ${place}`));
    case "record":
      return asRecord(value, shape, place);
  }
}

const isNumbers = (value: Value): value is number[] =>
  Array.isArray(value) && value.every((entry) => typeof entry === "number");

const isRows = (value: Value): value is number[][] => Array.isArray(value) && value.every(isNumbers);

function asNumber(value: Value, place: string): number {
  let inner = value;
  while (Array.isArray(inner) && inner.length === 1) inner = inner[0];
  if (typeof inner !== "number") throw misfit(place, "one number", value);
  return inner;
}

function asVector(value: Value, place: string): number[] {
  if (typeof value === "number") return [value];
  if (isNumbers(value)) return value;
  if (!Array.isArray(value)) throw misfit(place, "a vector of numbers", value);
  if (isRows(value) && value.length === 1) return value[0];
  // A column, or a list of 1×1 results.
  const entries = value.map((entry) => [entry].flat(3));
  if (!isRows(entries) || entries.some((entry) => entry.length !== 1)) {
    throw misfit(place, "a vector of numbers", value);
  }
  return entries.flat();
}

function asMatrix(value: Value, place: string): number[][] {
  if (isNumbers(value)) return value.map((entry) => [entry]);
  if (isRows(value) && value.every((row) => row.length === value[0].length)) return value;
  throw misfit(place, "a matrix of numbers", value);
}

function asRecord(value: Value, shape: RecordShape, place: string): Value {
  const names = Object.keys(shape.fields);
  const isTuple = Array.isArray(value);
  if (value === null || typeof value !== "object" || (isTuple && value.length < names.length)) {
    throw misfit(place, `a record {${names.join(", ")}}`, value);
  }
  const keys = Object.keys(value);
  const entries = Object.values(value);
  const fields = names.map((name, position) => {
    const at = isTuple ? position : keyPosition(keys, name);
    if (at < 0) {
      const found = keys.slice(0, 8).map((key) => key.slice(0, 40));
      throw new Misfit(`There is no field ${name} in ${place}, which has {${found.join(", ")}}.`);
    }
    return [name, reshape(entries[at], shape.fields[name], `${name} of ${place}`)];
  });
  return Object.fromEntries(fields);
}

function keyPosition(keys: string[], name: string): number {
  const exact = keys.indexOf(name);
  return exact >= 0 ? exact : keys.map(canonicalName).indexOf(canonicalName(name));
}

function misfit(place: string, wanted: string, value: Value): Misfit {
  return new Misfit(`Expected ${wanted} as ${place}, but got ${describeContainer(value)}.`);
}

export function describeContainer(value: Value): string {
  if (value === null) return "nothing";
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 60))}`;
  if (typeof value !== "object") return `a ${typeof value}`;
  if (!Array.isArray(value)) return "a record";
  if (isNumbers(value)) return `${value.length} ${value.length === 1 ? "number" : "numbers"}`;
  if (isRows(value)) {
    const even = value.every((row) => row.length === value[0].length);
    return even ? `a ${value.length}×${value[0].length} matrix` : "rows of different lengths";
  }
  const lengths = lengthsOf(value);
  if (lengths && lengths.length > 2) return `a ${lengths.join("×")} array`;
  const odd = leavesOf(value).find((entry) => typeof entry !== "number");
  return odd === undefined
    ? `a list of ${value.length} parts`
    : `a list that holds ${describeContainer(odd)}`;
}
