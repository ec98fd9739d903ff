import { type Box, boxOf, isRecord, mapFields } from "./boxes.ts";
import type { Value } from "./shape.ts";

type Nudge = (number: number, step: number) => number;

const bits = new DataView(new ArrayBuffer(8));

/** Up or down, by the number's own digits, so that equal numbers move equally. */
function directionOf(number: number): number {
  bits.setFloat64(0, Math.abs(number));
  return Math.imul(bits.getInt32(0) ^ bits.getInt32(4), 0x9e3779b1) < 0 ? -1 : 1;
}

/** Rounding to 32 bits, then a move as large each way, so that a result balanced on a tie falls off it. */
export const NUDGES: Nudge[] = [
  Math.fround,
  (number, step) => number * (1 + step * directionOf(number)),
  (number, step) => number * (1 - step * directionOf(number)),
];

/** Half the gap between 32-bit numbers would be rounded away in them. */
const stepFor = (box: Box | undefined, outer: number): number =>
  box && "dtype" in box && box.dtype === "float32" ? 2 ** -23 : outer;

/** Whole numbers are left alone, since they may be counts or labels. So are keys. */
export function nudged(value: Value, nudge: Nudge, outerStep = 2 ** -24): Value {
  if (typeof value === "number")
    return Number.isInteger(value) || !Number.isFinite(value) ? value : nudge(value, outerStep);
  const box = boxOf(value);
  const inner = (part: Value): Value => nudged(part, nudge, stepFor(box, outerStep));
  if (Array.isArray(value)) return value.map(inner);
  if (box?.$ === "dict") return { ...box, data: box.data.map(([key, item]) => [key, inner(item)]) };
  if (box) return { ...box, data: inner(box.data) };
  return isRecord(value) ? mapFields(value, inner) : value;
}
