import {
  type ArrayBox,
  boxOf,
  type Fields,
  fieldsIn,
  findBox,
  isKeyed,
  itemsIn,
  leavesOf,
  lengthsOf,
  mapFields,
  nested,
  plain,
  sorted,
} from "./boxes.ts";
import type { Value } from "./shape.ts";

const isVector = (lengths: number[]): boolean => lengths.filter((length) => length !== 1).length <= 1;

const product = (lengths: number[]): number => lengths.reduce((count, length) => count * length, 1);

/** A table counts by its rows, and a labelled column by its values. */
const bare = (value: Value): Value => plain(itemsIn(value) ?? value);

const asNumbers = (value: Value): Value => (Array.isArray(value) ? value.map(asNumbers) : Number(value));

/** A dict's keys are part of the answer, so only other containers may do without names. */
function fieldsLike(actual: Value, expected: Value, names: string[]): Fields | undefined {
  const kind = boxOf(expected)?.$ ?? "dict";
  const items = isKeyed(actual) || kind === "dict" ? undefined : itemsIn(actual);
  if (!items) return fieldsIn(actual);
  const lengths = kind === "frame" ? items.map((row) => itemsIn(row)?.length) : [items.length];
  if (lengths.some((length) => length !== names.length)) return undefined;
  const partAt = (i: number): Value =>
    kind === "frame" ? items.map((row) => itemsIn(row)?.[i] ?? null) : items[i];
  return Object.fromEntries(names.map((name, i) => [name, partAt(i)]));
}

/** Numbers in a named index, as counting and grouping give, say what each value is of. They match in any order. */
function byGroup(actual: Value, expected: Value): Value[] | undefined {
  const [own, box] = [boxOf(actual), boxOf(expected)];
  if (own?.$ !== "series" || box?.$ !== "series" || !box.indexNames) return undefined;
  const places = new Map(own.index.map((label, i) => [plain(label), i]));
  const order = box.index.map((label) => places.get(plain(label)) ?? -1);
  const isSameGroups = !order.includes(-1) && new Set(order).size === own.index.length;
  return isSameGroups && order.length === own.index.length ? order.map((i) => plain(own.data[i])) : undefined;
}

/** The plain content of `actual`, laid out as that of `expected` wherever only their containers differ. */
export function viewOf(actual: Value, expected: Value, isColumn = false): Value {
  const kind = boxOf(expected)?.$;
  const wanted = fieldsIn(expected);
  if (wanted && isKeyed(expected)) {
    const fields = fieldsLike(actual, expected, Object.keys(wanted));
    if (!fields) return plain(actual);
    // An instance may keep what it likes beside the attributes that the solution's has.
    const names = new Set([...Object.keys(wanted), ...(kind === "object" ? [] : Object.keys(fields))]);
    const kept = [...names].filter((name) => Object.hasOwn(fields, name)).map((name) => [name, fields[name]]);
    return mapFields(Object.fromEntries(kept), (field, name) =>
      Object.hasOwn(wanted, name) ? viewOf(field, wanted[name], kind === "frame") : plain(field),
    );
  }
  const grouped = isColumn ? undefined : byGroup(actual, expected);
  if (grouped) return viewOf(grouped, expected);
  const named = wanted && !itemsIn(actual) && fieldsIn(actual);
  if (wanted && named && Object.keys(named).length === Object.keys(wanted).length) {
    return Object.keys(wanted).map((name) => viewOf(named[name] ?? null, wanted[name]));
  }
  const items = itemsIn(actual);
  if (kind === "set") return items ? sorted(items) : plain(actual);

  const [got, right] = [bare(actual), plain(expected)];
  const [from, to] = [lengthsOf(got), lengthsOf(right)];
  if (from && to) {
    const leaves = leavesOf(right);
    // True counts as 1 in arithmetic, but 1 cannot stand for True, as a mask would show.
    const numbers = leaves.every((leaf) => typeof leaf === "number") ? asNumbers(got) : got;
    const isSameVector = isVector(from) && isVector(to) && product(from) === leaves.length;
    return isSameVector || product(from) + leaves.length === 0 ? nested(leavesOf(numbers), to) : numbers;
  }
  const wantedItems = itemsIn(expected);
  if (!items || !wantedItems) return plain(actual);
  return items.map((item, i) => (i < wantedItems.length ? viewOf(item, wantedItems[i]) : plain(item)));
}

function dtypeOf(data: Value, isFloat: boolean): string {
  const leaves = leavesOf(data);
  if (leaves.length > 0 && leaves.every((leaf) => typeof leaf === "boolean")) return "bool";
  return isFloat || !leaves.every((leaf) => Number.isSafeInteger(Number(leaf))) ? "float64" : "int64";
}

const holdsFloats = (value: Value): boolean =>
  findBox(
    value,
    (box) =>
      box.$ === "float" || ((box.$ === "array" || box.$ === "series") && box.dtype.startsWith("float")),
  ) !== undefined;

/** Numbers that fill a rectangle become an array, and other sequences lists. Tables stay tables. */
export function asArrays(value: Value): Value {
  const box = boxOf(value);
  if (box?.$ === "array") return box.holder ? { $: "array", dtype: box.dtype, data: box.data } : value;
  if (box?.$ === "frame" || (box?.$ === "series" && isKeyed(box))) return value;
  if (box?.$ === "dict") return { $: "dict", data: box.data.map(([key, item]) => [key, asArrays(item)]) };
  if (box?.$ === "object") return { ...box, data: mapFields(box.data, asArrays) };
  if (isKeyed(value)) return mapFields(value as Fields, asArrays);
  const items = itemsIn(value);
  if (!items) return value;
  const data = plain(items);
  return lengthsOf(data)
    ? { $: "array", dtype: dtypeOf(data, holdsFloats(value)), data }
    : items.map(asArrays);
}

/** A flat vector stands up or lies down only when the example shows which, and a row or column only flattens. */
function turnedLike(data: Value, from: number[], like: number[]): Value {
  if (from.length === like.length || !isVector(from) || !isVector(like)) return data;
  const count = product(from);
  if (like.length === 0) return count === 1 ? leavesOf(data)[0] : data;
  const along = Math.max(
    0,
    like.findIndex((length) => length !== 1),
  );
  return nested(
    leavesOf(data),
    like.map((_, axis) => (axis === along ? count : 1)),
  );
}

function arrayLike(data: Value, { dtype, holder }: ArrayBox, lengths: number[]): ArrayBox {
  const own = dtypeOf(data, false);
  const fits = dtype.startsWith("float") || own === (dtype === "bool" ? "bool" : "int64");
  const isHeld = holder && (holder.startsWith("tensor") || lengths.length === (holder === "typed" ? 1 : 2));
  return { $: "array", dtype: fits ? dtype : own, data, ...(isHeld && { holder }) };
}

function recordLike(value: Value, example: Value, examples: Fields): Value {
  const [own, box] = [boxOf(value), boxOf(example)];
  const dressed = (field: Value, name: Value): Value =>
    typeof name === "string" && Object.hasOwn(examples, name) ? dressedLike(field, examples[name]) : field;
  // Only the pairs of a dict remember the types of its keys.
  if (own?.$ === "dict") return { ...own, data: own.data.map(([key, item]) => [key, dressed(item, key)]) };
  const fields = mapFields(fieldsIn(value) ?? {}, dressed);
  return box?.$ === "object" ? { ...box, data: fields } : fields;
}

/** The same content in the containers of `example`, as far as it fits them. */
export function dressedLike(value: Value, example: Value): Value {
  const box = boxOf(example);
  if (example === null || box?.$ === "frame" || box?.$ === "series" || box?.$ === "set") return value;
  if (isKeyed(example)) return fieldsIn(value) ? recordLike(value, example, fieldsIn(example) ?? {}) : value;
  const items = itemsIn(value);
  const data = bare(value);
  const [from, to] = [lengthsOf(data), lengthsOf(plain(example))];
  const turned = from && to ? turnedLike(data, from, to) : data;
  if (box?.$ === "array") return from && to ? arrayLike(turned, box, lengthsOf(turned) ?? []) : value;
  const models = itemsIn(example);
  if (!items || !models?.length) return items && !Array.isArray(turned) ? turned : value;
  // A tuple such as (weights, loss) is dressed part by part, and a list of like items by its first.
  const isWhole = turned !== data && !box;
  const parts = ((isWhole && itemsIn(turned)) || items).map((item, i) =>
    dressedLike(item, models[i] ?? (box ? null : models[0])),
  );
  if (box?.$ !== "tuple") return parts;
  return { $: "tuple", data: parts, ...(box.fields?.length === parts.length && { fields: box.fields }) };
}
