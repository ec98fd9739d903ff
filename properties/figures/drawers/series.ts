import type { Series } from "../figure.ts";
import { isBlank } from "../student.ts";

type Values = Series["y"];

/** The student's values beside the right ones. Null stands for junk in one, and unknown in the other. */
export interface Compared {
  actual: Values;
  expected: Values;
}

/** A smaller difference would put one line on top of the other. */
const VISIBLE_SHARE = 0.01;

/** `floor` is the size below which values count as zero. */
function differs({ actual, expected }: Compared, floor: number): boolean {
  return expected.some((right, i) => {
    const given = actual[i];
    if (right === null) return false;
    return given === null || Math.abs(given - right) > VISIBLE_SHARE * Math.max(floor, Math.abs(right));
  });
}

/** The student's series, over the expected one where the two differ. */
export function withExpected(series: Omit<Series, "y">, values: Compared, floor = 1e-3): Series[] {
  if (isBlank(values.actual)) return [];
  const own = { ...series, y: values.actual };
  if (!differs(values, floor)) return [own];
  return [{ label: "Expected", mark: "expected", tone: series.tone, x: series.x, y: values.expected }, own];
}

/** The first of the lowest values, passing over gaps. */
export function lowestPoint(x: number[], values: Values): { x: number; y: number } | undefined {
  const y = Math.min(...values.filter((value) => value !== null));
  return Number.isFinite(y) ? { x: x[values.indexOf(y)], y } : undefined;
}

/** An error of zero or less has no place on a logarithmic axis, but a perfect fit must still show. */
export function errorDomain(series: Series[], noise: number): [number, number] {
  const errors = series.flatMap(({ y }) => y).filter((error) => error !== null);
  const low = Math.max(Math.min(noise, ...errors), noise / 300);
  const high = Math.min(Math.max(noise, ...errors), noise * 3000);
  return [low / 1.5, high * 1.8];
}
