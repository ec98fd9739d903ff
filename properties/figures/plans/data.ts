import { range, type Split, type Vector } from "../../../reference/arrays.ts";
import type { Wave } from "../../datasets/curves.ts";
import { rounded } from "../../random.ts";
import type { Points } from "../drawers/fit.ts";

/** More digits would not move a pixel, and would swell the recorded paper. */
export const plotted = (values: Vector): Vector => values.map((value) => rounded(value, 3));

export function traced(curve: (x: number) => number, low: number, high: number, intervals: number): Points {
  const x = plotted(range(intervals + 1).map((i) => low + ((high - low) * i) / intervals));
  return { x, y: plotted(x.map(curve)) };
}

export const pointsOf = ({ X, y }: Split): Points => ({ x: X.flat(), y: plotted(y) });

export const degreesUpTo = (highest: number): number[] => range(highest).map((i) => i + 1);

export const noiseOf = ({ deviation }: Wave): number => deviation ** 2;

export const describeWave = ({ train, val }: Wave): string =>
  `${train.y.length} training and ${val.y.length} validation points from a noisy sine wave`;
