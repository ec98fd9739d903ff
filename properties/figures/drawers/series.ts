import type { Axis, Marker, Series } from "../../../harness/paper/figure.ts";
import type { Value } from "../../../harness/values/shape.ts";
import { isBlank, numberOf, type Probe } from "../student.ts";

type Values = Series["y"];

/** The student's values beside the right ones. Null stands for junk in one, and unknown in the other. */
export interface Compared {
  actual: Values;
  expected: Values;
}

/** One number from each of several calls. */
export function comparedAcross(
  probes: Probe[],
  answers: Array<Value | undefined>,
  pick: (value: Value | undefined) => Value | undefined,
): Compared {
  return {
    actual: answers.map((answer) => numberOf(pick(answer))),
    expected: probes.map(({ expected }) => numberOf(pick(expected))),
  };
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

/** How far from the noise floor, as a factor, a logarithmic axis stays readable. */
const LOG_REACH = 300;

/** A logarithmic axis about the noise floor, on which a perfect or a ruined fit may run off the edge. */
export function errorAxis(series: Series[], noise: number): Axis & Required<Pick<Axis, "domain">> {
  const errors = series.flatMap(({ y }) => y).filter((error) => error !== null);
  const low = Math.max(Math.min(noise, ...errors), noise / LOG_REACH);
  const high = Math.min(Math.max(noise, ...errors), noise * LOG_REACH);
  return { label: "Mean squared error", log: true, domain: [low / 1.2, high * 1.2] };
}

export function noiseFloor(noise: number): Marker {
  return { kind: "level", label: "noise floor", y: noise };
}

/** Bands laid one on another from zero, and the height that they reach. */
export function stacked(
  x: number[],
  parts: Array<Pick<Series, "label" | "tone"> & { y: number[] }>,
): { bands: Series[]; top: number[] } {
  let top = x.map(() => 0);
  const bands = parts.map((part): Series => {
    const base = top;
    top = base.map((height, i) => height + part.y[i]);
    return { ...part, mark: "band", x, base, y: top };
  });
  return { bands, top };
}
