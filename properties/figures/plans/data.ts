import { argmin, range, type Split, type Vector } from "../../../reference/arrays.ts";
import { type Random, rounded } from "../../random.ts";
import type { Points } from "../drawers/fit.ts";

export const NOISE_DEVIATION = 0.3;
export const NOISE = NOISE_DEVIATION ** 2;

export type Curve = (x: number) => number;

export function drawCurve(random: Random): Curve {
  const phase = random.uniform(0, 2 * Math.PI);
  return (x) => Math.sin(Math.PI * x + phase);
}

/** One noisy point in each of `n` equal parts of [−1, 1], which keeps high degrees well conditioned. */
export function sample(random: Random, curve: Curve, n: number): Split {
  const x = range(n).map((i) => rounded(-1 + (2 * (i + random.uniform(0.1, 0.9))) / n, 3));
  return {
    X: x.map((value) => [value]),
    y: x.map((value) => rounded(curve(value) + random.normal(NOISE_DEVIATION), 3)),
  };
}

/** More digits would not move a pixel, and would swell the recorded paper. */
export const plotted = (values: Vector): Vector => values.map((value) => rounded(value, 3));

export function traced(curve: Curve, low: number, high: number, intervals: number): Points {
  const x = plotted(range(intervals + 1).map((i) => low + ((high - low) * i) / intervals));
  return { x, y: plotted(x.map(curve)) };
}

export const pointsOf = ({ X, y }: Split): Points => ({ x: X.map(([x]) => x), y: plotted(y) });

export const degreesUpTo = (highest: number): number[] => range(highest).map((i) => i + 1);

/** Both ends stand well above the lowest point, so that the lesson shows at a glance. */
export function turnsClearly(errors: Vector): boolean {
  return Math.min(errors[0], errors[errors.length - 1]) >= 1.5 * errors[argmin(errors)];
}
