import { type Fields, isRecord, lengthsOf } from "./boxes.ts";
import { describeContainer } from "./conform.ts";
import { agrees, brief, gapBetween, isClose, numbersIn, type Path, valueAt } from "./numbers.ts";
import type { Value } from "./shape.ts";

function placeOf(path: Path): string {
  const written = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  if (written === "") return "The result";
  return written.startsWith(".") ? written.slice(1) : `Entry ${written}`;
}

function describeLeaf(value: Value): string {
  if (typeof value === "number") return brief(value);
  return typeof value === "boolean" ? String(value) : describeContainer(value);
}

function keyOnlyIn(record: Fields, other: Fields): string | undefined {
  const key = Object.keys(record).find((name) => !Object.hasOwn(other, name));
  return key === undefined ? undefined : JSON.stringify(key.slice(0, 40));
}

/** Says what differs at `path`, the first place where the two values part. */
export function describeDifference(actual: Value, expected: Value, path: Path): string {
  const [got, wanted] = [valueAt(actual, path), valueAt(expected, path)];
  if (typeof got === "number" && typeof wanted === "number") {
    return `${placeOf(path)} is ${brief(got)}, but should be ${brief(wanted)}.`;
  }
  if (typeof wanted !== "object" || wanted === null) {
    return `${placeOf(path)} is ${describeLeaf(got)}, but should be ${describeLeaf(wanted)}.`;
  }
  if (isRecord(got) && isRecord(wanted)) {
    const [lacking, stray] = [keyOnlyIn(wanted, got), keyOnlyIn(got, wanted)];
    const faults = [lacking && `lacks the key ${lacking}`, stray && `should not have the key ${stray}`];
    return `${placeOf(path)} ${faults.filter(Boolean).join(", and ")}.`;
  }
  // A row of the wrong length is a matrix of the wrong shape.
  const rows = path.slice(0, -1);
  const whole = typeof path.at(-1) === "number" && lengthsOf(valueAt(expected, rows)) ? rows : path;
  const [gotShape, wantedShape] = [actual, expected].map((value) => describeContainer(valueAt(value, whole)));
  if (gotShape === wantedShape && Array.isArray(got) && Array.isArray(wanted)) {
    return `${placeOf(path)} has a length of ${got.length} instead of ${wanted.length}.`;
  }
  return `${placeOf(whole)} has the wrong shape: ${gotShape} instead of ${wantedShape}.`;
}

export const PATTERN_TOLERANCE = 1e-3;
/** Fewer different numbers than this could fit a pattern by chance. */
export const PATTERN_EVIDENCE = 4;
const ROUNDED_DECIMALS = 8;

/** A relation that holds between every returned number and the right one, if there is one. */
export function describePattern(actual: Value[], expected: Value[]): string | undefined {
  if (actual.length < 2) return undefined;
  if (actual.every((value) => agrees(value, actual[0], 0)))
    return "It returns the same result for every input.";
  const [got, wanted] = [numbersIn(actual), numbersIn(expected)];
  const areAlike = gapBetween(actual, expected) < Number.POSITIVE_INFINITY;
  if (!areAlike || new Set(wanted).size < PATTERN_EVIDENCE) return undefined;
  const holds = (relation: (right: number) => number): boolean =>
    wanted.every((right, i) => isClose(got[i], relation(right), PATTERN_TOLERANCE));
  const largest = wanted.reduce((best, right, i) => (Math.abs(right) > Math.abs(wanted[best]) ? i : best), 0);
  const factor = got[largest] / wanted[largest];
  const isScaled = holds((right) => right * factor);
  if (holds((right) => right) || (isScaled && brief(factor, 3) === "1")) {
    const areRounded = got.every((number) => number === Number(number.toFixed(ROUNDED_DECIMALS)));
    return `Its numbers are close but not accurate enough.${areRounded ? " Are they rounded?" : ""}`;
  }

  if (factor === 0) return undefined;
  if (holds((right) => -right)) return "Every number has the wrong sign.";
  if (isScaled) return `Every number is ${brief(factor, 3)} times the right one.`;
  const offset = got[largest] - wanted[largest];
  if (holds((right) => right + offset)) return `Every number is off by ${brief(offset, 3)}.`;
  return undefined;
}
