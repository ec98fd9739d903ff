import { type Rows, range, type Split, type Vector } from "../../reference/arrays.ts";
import type { Network } from "../../reference/network.ts";
import { type Random, rounded } from "../random.ts";

/** Both signs, and off centre so that a forgotten mean shows. */
export function vector(random: Random, length: number): Vector {
  return range(length).map(() => random.whole?.() ?? rounded(random.uniform(-1.4, 2), 1));
}

export function table(random: Random, rows: number, columns: number): Rows {
  return range(rows).map(() => vector(random, columns));
}

export const column = (...values: Vector): Rows => values.map((value) => [value]);

/** Well above zero on average, so that a penalised or missing bias shows. */
export function targets(random: Random, length: number): Vector {
  return range(length).map(() => random.whole?.() ?? rounded(random.uniform(-1, 6), 1));
}

export function split(random: Random, rows: number, columns: number): Split {
  return { X: table(random, rows, columns), y: targets(random, rows) };
}

/** A small integer, so that the column's deviation is exactly zero in any arithmetic. */
export function withConstantColumn(random: Random, X: Rows): Rows {
  const [position, value] = [random.integer(0, X[0].length - 1), random.integer(2, 3)];
  return X.map((row) => row.with(position, value));
}

export function network(random: Random, features: number, width: number): Network {
  const [b2] = vector(random, 1);
  return { W1: table(random, features, width), b1: vector(random, width), W2: vector(random, width), b2 };
}

/** Shuffled, with the leftover rows spread over the first folds. */
export function folds(random: Random, rows: number, count: number): number[][] {
  const order = random.shuffled(range(rows));
  return range(count).map((fold) => order.filter((_, position) => position % count === fold));
}

/** Whether the lowest value is below all others by this factor. */
export function hasClearWinner(values: Vector, margin: number): boolean {
  const [lowest, next = Number.POSITIVE_INFINITY] = values.toSorted((a, b) => a - b);
  return next >= lowest * margin;
}

/** Rising, and never equal to their own positions, counted from 0 or from 1. */
export function complexityLadder(random: Random, length: number): number[] {
  const [start, stride] = [random.integer(2, 4), random.integer(2, 3)];
  return range(length).map((i) => start + stride * i);
}
