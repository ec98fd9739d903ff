import type { Value } from "../../../../properties/shape.ts";
import { LIMITS } from "../../limits.ts";
import { encodeNumber } from "../../protocol.ts";
import { isTracer } from "./decoy.ts";
import { isUnavailable } from "./unavailable.ts";

/** At up to 25 bytes for a number, this many fit in a frame. */
const MAX_ENTRIES = Math.floor(LIMITS.frameBytes / 26);

export interface MatrixLike {
  to2DArray(): unknown[];
}

export function isMatrix(value: object): value is MatrixLike {
  return typeof Reflect.get(value, "to2DArray") === "function";
}

export function isList(value: object): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** The fields of a Map, an object or a class instance, with the getters of its class. */
export function fieldsOf(record: object): [string, unknown][] {
  if (record instanceof Map) return [...record].map(([key, value]) => [String(key), value]);
  const fields = Object.entries(record);
  const prototype = Object.getPrototypeOf(record);
  if (prototype === null || prototype === Object.prototype) return fields;
  for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    try {
      if (get) fields.push([name, get.call(record)]);
    } catch {
      // A getter that fails is no part of the result.
    }
  }
  return fields;
}

/** A student's value as it travels: plain, with special numbers tagged. Throws when it is far too large. */
export function toPlain(root: unknown): Value {
  const ancestors: object[] = [];
  let entriesLeft = MAX_ENTRIES;

  function spend(entries: number): void {
    entriesLeft -= entries;
    if (entriesLeft < 0) throw new RangeError(`The result is far too large: over ${MAX_ENTRIES} entries.`);
  }

  function convert(value: unknown): Value {
    if (typeof value === "number") return encodeNumber(value);
    if (value === undefined || value === null) return null;
    if (typeof value === "boolean") return value;
    if (typeof value === "string") return value.slice(0, LIMITS.messageCharacters);
    if (typeof value === "bigint" || value instanceof Number) return encodeNumber(Number(value));
    if (isUnavailable(value)) return value();
    if (isTracer(value)) return encodeNumber(Number(value));
    if (typeof value !== "object") return `<${typeof value}>`;
    if (ancestors.includes(value)) return "<circular>";
    if (ancestors.length >= LIMITS.valueDepth) return "<too deep>";
    ancestors.push(value);
    const plain = convertObject(value);
    ancestors.pop();
    return plain;
  }

  function convertObject(value: object): Value {
    if (isList(value)) return convertList(value);
    if (isMatrix(value)) return convertList(value.to2DArray());
    if (value instanceof Set) return convertList([...value]);
    const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (tag !== "Object" && tag !== "Map") return `<${tag}>`;
    const fields = fieldsOf(value);
    spend(fields.length);
    return Object.fromEntries(fields.map(([name, field]) => [name, convert(field)]));
  }

  function convertList(list: ArrayLike<unknown>): Value[] {
    const { length } = list;
    spend(length);
    const items: Value[] = [];
    for (let index = 0; index < length; index++) items.push(convert(list[index]));
    return items;
  }

  return convert(root);
}
