import type { Lesson } from "../../harness/paper/paper.ts";
import type { StepName } from "../solve.ts";

export type Lessons = Partial<Record<StepName, Lesson>>;

export const column = (...values: number[]): number[][] => values.map((value) => [value]);

/** The examples share a few tiny sets, so that a student can follow one of them from step to step. */
export const THREE_POINTS = [column(0, 1, 2), [1, 3, 2]];
export const TWO_POINTS = [column(0, 4), [1, 3]];

/** The same two points, standardised and with a bias column. */
export const TWO_ROWS = [
  [
    [1, -1],
    [1, 1],
  ],
  [1, 3],
];

export const DATA = {
  train: { X: column(0, 4), y: [1, 3] },
  val: { X: column(8), y: [3] },
  test: { X: column(6), y: [4] },
};
