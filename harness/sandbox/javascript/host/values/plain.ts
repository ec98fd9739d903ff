import { canonicalName, type Shape, type Value } from "../../../../values/shape.ts";
import { LIMITS } from "../../../limits.ts";
import { encodeNumber } from "../../../protocol.ts";
import { isToken } from "./decoy.ts";
import { dtypeOf } from "./typed-arrays.ts";
import { isUnavailable } from "./unavailable.ts";

/** At up to 25 bytes for a number, this many fit in a frame. */
const MAX_ENTRIES = Math.floor(LIMITS.frameBytes / 26);
/** For all the fields of a value that the lab does not name, such as a training history. */
const MAX_EXTRA_ENTRIES = 2000;

interface MatrixLike {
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

/** Marks a part that a record holds beyond what its shape names. */
const EXTRA = Symbol("extra");

/** What is expected at a key or index of a value. */
function shapeAt(shape: Shape | undefined, key: string | number): Shape | typeof EXTRA | undefined {
  if (shape?.kind === "any") return shape;
  if (shape?.kind === "list") return shape.of;
  if (shape?.kind !== "record") return undefined;
  const { fields } = shape;
  if (typeof key === "number") return Object.values(fields)[key] ?? EXTRA;
  const name = Object.hasOwn(fields, key)
    ? key
    : Object.keys(fields).find((other) => canonicalName(other) === canonicalName(key));
  return name === undefined ? EXTRA : fields[name];
}

class TooLarge extends RangeError {}

/**
 * A student's value as it travels: plain, with special numbers tagged. Throws when it is far too large,
 * unless the bulk lies outside `rootShape`.
 */
export function toPlain(root: unknown, rootShape?: Shape): Value {
  const ancestors: object[] = [];
  const named = { entriesLeft: MAX_ENTRIES };
  const extra = { entriesLeft: MAX_EXTRA_ENTRIES };
  let budget = named;
  const isBoxed = rootShape?.kind === "any";
  const described = (kind: string): Value => (isBoxed ? { $: "opaque", data: kind } : `<${kind}>`);

  function spend(entries: number): void {
    if (entries > budget.entriesLeft) {
      throw new TooLarge(`The result is far too large: over ${MAX_ENTRIES} entries.`);
    }
    budget.entriesLeft -= entries;
  }

  function convert(value: unknown, shape?: Shape | typeof EXTRA): Value {
    if (typeof value === "number") return encodeNumber(value);
    if (value === undefined || value === null) return null;
    if (typeof value === "boolean") return value;
    if (typeof value === "string") {
      if (!isBoxed) return value.slice(0, LIMITS.messageCharacters);
      spend(value.length >> 3);
      return value;
    }
    if (typeof value === "bigint" || value instanceof Number) return encodeNumber(Number(value));
    if (isUnavailable(value)) return value();
    if (isToken(value)) return encodeNumber(Number(value));
    if (typeof value !== "object") return described(typeof value);
    if (shape === EXTRA) return convertExtra(value);
    if (ancestors.includes(value)) return described("circular");
    if (ancestors.length >= LIMITS.valueDepth) return described("too deep");
    ancestors.push(value);
    try {
      return isBoxed ? boxObject(value) : convertObject(value, shape);
    } finally {
      ancestors.pop();
    }
  }

  function convertExtra(value: object): Value {
    budget = extra;
    try {
      return convert(value);
    } catch (error) {
      if (error instanceof TooLarge) return "<too large>";
      throw error;
    } finally {
      budget = named;
    }
  }

  function convertObject(value: object, shape: Shape | undefined): Value {
    if (isList(value)) return convertList(value, shape);
    if (isMatrix(value)) return convertList(value.to2DArray(), shape);
    if (value instanceof Set) return convertList([...value], shape);
    const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (tag !== "Object" && tag !== "Map") return described(tag);
    const fields = fieldsOf(value);
    spend(fields.length);
    return Object.fromEntries(fields.map(([name, field]) => [name, convert(field, shapeAt(shape, name))]));
  }

  function boxObject(value: object): Value {
    const pairs = (entries: [unknown, unknown][]): Value => convertList(entries, rootShape);
    if (value instanceof Map) return { $: "dict", data: pairs([...value]), holder: "Map" };
    const isLiteral = [Object.prototype, null].includes(Object.getPrototypeOf(value));
    if (isLiteral && Object.keys(value).some((name) => name.startsWith("$"))) {
      return { $: "dict", data: pairs(Object.entries(value)) };
    }
    const data = convertObject(value, rootShape);
    if (value instanceof Set) return { $: "set", data };
    if (isMatrix(value)) return { $: "array", dtype: "float64", data, holder: "ml-matrix" };
    if (ArrayBuffer.isView(value)) return { $: "array", dtype: dtypeOf(value), data, holder: "typed" };
    const isInstance = !isLiteral && !Array.isArray(value) && !("$" in Object(data));
    return isInstance ? { $: "object", name: String(value.constructor?.name), data } : data;
  }

  function convertList(list: ArrayLike<unknown>, shape: Shape | undefined): Value[] {
    const { length } = list;
    spend(length);
    const items: Value[] = [];
    for (let index = 0; index < length; index++) items.push(convert(list[index], shapeAt(shape, index)));
    return items;
  }

  return convert(root, rootShape);
}
