import { dressedLike } from "../values/align.ts";
import { type Fields, isRecord } from "../values/boxes.ts";
import { canonicalName, type Shape, type Value } from "../values/shape.ts";
import type { Replayed } from "./protocol.ts";

/**
 * Lays a right value out as a student's own helper laid out `example`, since their other code expects that:
 * flat, column or row; tuple or record; their spelling of each field, and their extra fields.
 */
export function layOutLike(value: Value, example: Value | undefined, shape: Shape): Value {
  if (example === undefined) return value;
  switch (shape.kind) {
    case "any": {
      const { result, changes } = value as Replayed;
      return { result: dressedLike(result, example), changes };
    }
    case "record":
      return isRecord(value) ? layOutRecord(value, example, shape.fields) : value;
    case "list":
      if (!Array.isArray(value) || !Array.isArray(example)) return value;
      return value.map((item) => layOutLike(item, example[0], shape.of));
    case "vector":
      return Array.isArray(value) ? layOutVector(value, example) : value;
    case "matrix":
      return value;
    default:
      return Array.isArray(example) && example.length === 1 ? [layOutLike(value, example[0], shape)] : value;
  }
}

function layOutVector(vector: Value[], example: Value): Value {
  if (!Array.isArray(example) || !Array.isArray(example[0])) return vector;
  if (example[0].length === 1) return vector.map((entry) => [entry]);
  return example.length === 1 ? [vector] : vector;
}

function layOutRecord(value: Fields, example: Value, shapes: Record<string, Shape>): Value {
  const fields = Object.entries(shapes);
  if (Array.isArray(example) && example.length >= fields.length) {
    const items = fields.map(([name, shape], index) => layOutLike(value[name], example[index], shape));
    return [...items, ...example.slice(items.length)];
  }
  if (!isRecord(example)) return value;
  const spellings = new Map(Object.keys(example).map((name) => [canonicalName(name), name]));
  const result = { ...example };
  for (const [name, shape] of fields) {
    const spelling = spellings.get(canonicalName(name)) ?? name;
    result[spelling] = layOutLike(value[name], example[spelling], shape);
  }
  return result;
}
