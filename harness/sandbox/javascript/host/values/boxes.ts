import { type Box, boxOf, mapFields } from "../../../../values/boxes.ts";
import type { Value } from "../../../../values/shape.ts";
import { toMatrix } from "./matrices.ts";
import { instanceOf } from "./mould.ts";
import { TYPED } from "./typed-arrays.ts";

/** Builds a value in its containers, or in the nearest to them where they are Python's. */
export function unbox(value: Value): unknown {
  const open = unbox as (inner: Value) => Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(open);
  const box: Box | undefined = boxOf(value);
  switch (box?.$) {
    case undefined:
      return mapFields(value, open);
    case "array":
      if (box.holder === "typed") return TYPED[box.dtype as keyof typeof TYPED].from(box.data as number[]);
      return box.holder === "ml-matrix" ? toMatrix(box.data as Value[]) : open(box.data);
    case "set":
      return new Set(box.data.map(open));
    case "dict": {
      const pairs = box.data.map(([key, item]): [Value, Value] => [open(key), open(item)]);
      return box.holder === "Map" ? new Map(pairs) : Object.fromEntries(pairs);
    }
    case "object":
      return instanceOf(box.name, mapFields(box.data, open));
    case "frame":
      return Object.fromEntries(box.data.map((column) => [column.name, open(column)]));
    case "opaque":
      return `<${box.data}>`;
    default:
      return open(box?.data ?? null);
  }
}
