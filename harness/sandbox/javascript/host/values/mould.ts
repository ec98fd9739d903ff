import type { Value } from "../../../../values/shape.ts";
import { toMatrix } from "./matrices.ts";
import { fieldsOf, isList, isMatrix } from "./plain.ts";

/** The containers that held a value. Null stands for plain arrays and objects throughout. */
export type Mould =
  | null
  | { kind: "matrix" }
  | { kind: "typed" }
  | { kind: "list"; items: Mould[] }
  | { kind: "record"; className: string; fields: { [name: string]: Mould } };

/** Enough for any tuple. The rest of a longer list is taken to be like its first item. */
const ITEMS_DESCRIBED = 6;
/** Enough for any record. More belong to a table that the student keeps. */
const FIELDS_DESCRIBED = 32;
const DEPTH_DESCRIBED = 4;

/** The student's classes whose instances were returned, by name. */
const prototypes = new Map<string, object>();

export function rememberClass({ name, prototype }: { name: string; prototype?: object }): void {
  if (prototype) prototypes.set(name, prototype);
}

export const instanceOf = (className: string, fields: object): object =>
  Object.setPrototypeOf(fields, prototypes.get(className) ?? Object.prototype);

export function mouldOf(value: unknown, depth = 0): Mould {
  if (typeof value !== "object" || value === null || depth > DEPTH_DESCRIBED) return null;
  if (Array.isArray(value)) {
    const items: Mould[] = [];
    while (items.length < Math.min(value.length, ITEMS_DESCRIBED))
      items.push(mouldOf(value[items.length], depth + 1));
    return items.some(Boolean) ? { kind: "list", items } : null;
  }
  if (isList(value)) return { kind: "typed" };
  if (isMatrix(value)) return { kind: "matrix" };
  const maker = typeof value.constructor === "function" ? value.constructor : Object;
  const fields = fieldsOf(value)
    .slice(0, FIELDS_DESCRIBED)
    .map(([name, field]) => [name, mouldOf(field, depth + 1)]);
  if (maker === Object && !fields.some(([, mould]) => mould)) return null;
  rememberClass(maker);
  return { kind: "record", className: String(maker.name), fields: Object.fromEntries(fields) };
}

/** Puts a plain value into the containers that a mould describes, as far as it fits them. */
export function pour(value: Value, mould: Mould | undefined): unknown {
  if (!mould || typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    if (mould.kind !== "record") return value;
    const fields = Object.entries(value).map(([name, field]): [string, unknown] => [
      name,
      pour(field, mould.fields[name]),
    ]);
    if (mould.className === "Map") return new Map(fields);
    return instanceOf(mould.className, Object.fromEntries(fields));
  }
  switch (mould.kind) {
    case "matrix":
      return value.every(Array.isArray) ? toMatrix(value) : value;
    case "typed":
      // A narrower type would spoil the right answer.
      return value.some(Array.isArray) ? value : Float64Array.from(value, Number);
    case "list":
      return value.map((item, index) => pour(item, mould.items[index < mould.items.length ? index : 0]));
    default:
      return value;
  }
}
