import seedrandom from "seedrandom";
import { type Rows, range, type Split, takeRows, type Vector } from "./arrays.ts";

export type Data = { train: Split; val: Split; test: Split };

/** A standard normal draw, by the Box-Muller transform. */
export function normal(uniform: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** A Fisher-Yates shuffle of 0..n-1. */
export function permutation(n: number, uniform: () => number): number[] {
  const order = range(n);
  for (let i = n - 1; i > 0; i--) {
    const j = Math.floor(uniform() * (i + 1));
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

export const generatorFor = (seed: number): (() => number) => seedrandom(`${seed}.`);

export function splitDataset(X: Rows, y: Vector, nVal: number, nTest: number, seed: number): Data {
  const order = permutation(X.length, generatorFor(seed));
  return {
    train: takeRows(X, y, order.slice(nVal + nTest)),
    val: takeRows(X, y, order.slice(0, nVal)),
    test: takeRows(X, y, order.slice(nVal, nVal + nTest)),
  };
}

export function kFoldIndices(n: number, k: number, seed: number): number[][] {
  const order = permutation(n, generatorFor(seed));
  return range(k).map((fold) => order.filter((_, position) => position % k === fold));
}
