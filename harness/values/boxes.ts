/**
 * A value of any type travels with its containers, so that it can be rebuilt in them. Lists, strings, booleans,
 * null, numbers and records with plain names travel as they are, and everything else in a box.
 */
import type { Value } from "./shape.ts";

export type Fields = { [name: string]: Value };

export type ArrayBox = {
  $: "array";
  /** As numpy names it. */
  dtype: string;
  /** Nested lists. A complex number is a pair. */
  data: Value;
  /** Without one it is an ndarray in Python, and nested arrays in JavaScript. */
  holder?: "matrix" | "sparse" | "tensor" | "tensor-with-gradient" | "typed" | "ml-matrix";
  /** Such as "0,3". Given only where `data` is too empty to show it. */
  shape?: string;
};

export type SeriesBox = {
  $: "series";
  name: Value;
  index: Value[];
  /** One for each level, where any has a name. */
  indexNames?: Value[];
  /** Given for times, which travel as text. */
  indexDtype?: string;
  dtype: string;
  /** In their order, used or not. */
  categories?: Value[];
  isOrdered?: boolean;
  data: Value[];
};

export type Box =
  | ArrayBox
  | SeriesBox
  /** A whole number that is a float in Python. */
  | { $: "float"; data: number }
  | { $: "tuple"; data: Value[]; fields?: string[] }
  | { $: "set"; data: Value[] }
  | { $: "dict"; data: Array<[Value, Value]>; holder?: "Map" }
  /** The public attributes of an instance. `module` is the given Python module that defines its class, if one does. */
  | { $: "object"; name: string; module?: string; data: Fields }
  /** Its columns. */
  | { $: "frame"; data: SeriesBox[] }
  /** What cannot travel, such as a function, by the name of its type. */
  | { $: "opaque"; data: string };

export const isRecord = (value: Value): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isListOf = (value: Value, holds: (item: Value) => boolean): boolean =>
  Array.isArray(value) && value.every(holds);

function isBox({ $, data, dtype, holder = "", index, fields = [] }: Fields): boolean {
  switch ($) {
    case "array":
      return data !== undefined && typeof dtype === "string" && typeof holder === "string";
    case "series":
      return (
        Array.isArray(data) &&
        Array.isArray(index) &&
        index.length === data.length &&
        typeof dtype === "string"
      );
    case "float":
      return typeof data === "number";
    case "tuple":
    case "set":
      return Array.isArray(data) && Array.isArray(fields);
    case "dict":
      return isListOf(data, (pair) => Array.isArray(pair) && pair.length === 2);
    case "object":
      return typeof data === "object" && data !== null;
    case "frame":
      return isListOf(data, (column) => boxOf(column)?.$ === "series");
    default:
      return $ === "opaque" && typeof data === "string";
  }
}

/** A student's code can return anything under the key `$`. What is no sound box is read as a record. */
export const boxOf = (value: Value): Box | undefined =>
  isRecord(value) && "$" in value && isBox(value) ? (value as Box) : undefined;

/** A student's code shares its process with the host, so a question to a stand-in can hold anything. */
export function lenient<Read>(read: () => Read): Read | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** JSON as it travels, where the key `$` would pass for a box's. */
export function fromJson(value: Value): Value {
  if (Array.isArray(value)) return value.map(fromJson);
  if (!isRecord(value)) return value;
  const fields = mapFields(value, fromJson);
  return "$" in fields ? { $: "dict", data: Object.entries(fields) } : fields;
}

export const mapFields = (fields: Fields, change: (field: Value, name: string) => Value): Fields =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field, name)]));

/** The first box that this holds of, at any depth. */
export function findBox(value: Value, holds: (box: Box) => boolean): Box | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const box = boxOf(value);
  if (box && holds(box)) return box;
  for (const inner of Object.values(value)) {
    const found = findBox(inner, holds);
    if (found) return found;
  }
  return undefined;
}

export const opaqueIn = (value: Value): string | undefined =>
  findBox(value, ({ $ }) => $ === "opaque")?.data as string | undefined;

const keyText = (key: Value): string => (typeof key === "string" ? key : JSON.stringify(plain(key)));

const byLabel = (labels: Value[], items: Value[]): Fields =>
  Object.fromEntries(labels.map((label, i) => [keyText(label), items[i] ?? null]));

/** Row numbers say where a row came from, which is no part of an answer. Other labels are. */
const isLabelled = ({ index }: SeriesBox): boolean =>
  index.some((label) => typeof label !== "number") && new Set(index.map(keyText)).size === index.length;

/** What it holds by name, if it has names. */
export function fieldsIn(value: Value): Fields | undefined {
  const box = boxOf(value);
  switch (box?.$) {
    case undefined:
      return isRecord(value) ? value : undefined;
    case "dict":
      return Object.fromEntries(box.data.map(([key, item]) => [keyText(key), item]));
    case "object":
      return box.data;
    case "tuple":
      return box.fields && byLabel(box.fields, box.data);
    case "series":
      return byLabel(box.index, box.data);
    case "frame":
      return Object.fromEntries(box.data.map((column) => [keyText(column.name), column]));
    default:
      return undefined;
  }
}

/** What it holds in order, if it has an order. A table holds its rows. */
export function itemsIn(value: Value): Value[] | undefined {
  const box = boxOf(value);
  if (!box) return Array.isArray(value) ? value : undefined;
  if (box.$ === "frame")
    return box.data[0]?.data.map((_, row) => box.data.map(({ data }) => data[row] ?? null)) ?? [];
  if (box.$ === "set") return sorted(box.data);
  return box.$ !== "dict" && Array.isArray(box.data) ? box.data : undefined;
}

export function sorted(items: Value[]): Value[] {
  return items.map(plain).sort((a, b) => {
    if (typeof a === "number" && typeof b === "number") return a - b;
    return keyText(a) < keyText(b) ? -1 : 1;
  });
}

/** Whether its parts go by name, and not by position. */
export function isKeyed(value: Value): boolean {
  const box = boxOf(value);
  if (!box) return isRecord(value);
  return box.$ === "series" ? isLabelled(box) : ["dict", "object", "frame"].includes(box.$);
}

/** The value without its containers. */
export function plain(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  if (isKeyed(value)) return mapFields(fieldsIn(value) ?? {}, plain);
  const box = value as Box;
  return box.$ === "opaque" ? `<${box.data}>` : plain(itemsIn(value) ?? box.data);
}

/** The lengths of nested lists of numbers or booleans, unless they are ragged or hold anything else. */
export function lengthsOf(value: Value): number[] | undefined {
  if (!Array.isArray(value)) return typeof value === "number" || typeof value === "boolean" ? [] : undefined;
  if (value.every((item) => typeof item === "number")) return [value.length];
  const [first, ...others] = value.map(lengthsOf);
  return first && others.every((other) => other?.join() === first.join())
    ? [value.length, ...first]
    : undefined;
}

/** `flatMap` takes ten times as long. */
export function leavesOf(value: Value, found: Value[] = []): Value[] {
  if (Array.isArray(value)) for (const item of value) leavesOf(item, found);
  else found.push(value);
  return found;
}

/** Nested lists of these lengths. */
export function nested(leaves: Value[], [length, ...inner]: number[]): Value {
  if (length === undefined) return leaves[0];
  if (inner.length === 0) return leaves;
  const stride = leaves.length / length;
  return Array.from({ length }, (_, i) => nested(leaves.slice(i * stride, (i + 1) * stride), inner));
}
