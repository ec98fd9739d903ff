import type { MistakeId } from "../../explanations.ts";
import type { Sets } from "./model.ts";

/** The means that a student may have taken of some residuals. */
export interface Score {
  count: number;
  squared: number;
  absolute: number;
  /** Squared after the mean was taken. */
  cancelled: number;
  /** Of every prediction against every target. */
  broadcast: number;
}

export function scoreOf(predictions: number[], targets: number[]): Score {
  const count = targets.length;
  let [squared, absolute, predicted, wanted, product] = [0, 0, 0, 0, 0];
  for (let i = 0; i < count; i++) {
    const residual = predictions[i] - targets[i];
    squared += residual ** 2 / count;
    absolute += Math.abs(residual) / count;
    predicted += predictions[i] / count;
    wanted += targets[i] / count;
    product += (predictions[i] * targets[i]) / count;
  }
  const broadcast = squared + 2 * (product - predicted * wanted);
  return { count, squared, absolute, cancelled: (predicted - wanted) ** 2, broadcast };
}

/** A way of stating an error: one of its means, times a factor, and perhaps the root of that. */
export interface Measure {
  name: string;
  base: Exclude<keyof Score, "count">;
  factor(count: number, sets: Sets): number;
  power: number;
  mistakes: MistakeId[];
}

function measure(name: string, change: Partial<Measure>): Measure {
  return { name, base: "squared", factor: () => 1, power: 1, mistakes: [], ...change };
}

export const MSE = measure("MSE", {});

export const RIGHT_MEASURES = [
  MSE,
  measure("root of the MSE", { power: 0.5 }),
  measure("half MSE", { factor: () => 0.5 }),
  measure("root of half the MSE", { factor: () => 0.5, power: 0.5 }),
  measure("half the root of the MSE", { factor: () => 0.25, power: 0.5 }),
];

const SLIPS: Array<[MistakeId, Partial<Measure>]> = [
  ["sum-for-mean", { factor: (count) => count }],
  ["wrong-divisor", { factor: (count, { train }) => count / train.x.length }],
  ["wrong-divisor", { factor: (count, { validation }) => count / validation.x.length }],
  ["wrong-divisor", { factor: (count) => count / (count - 1) }],
  ["wrong-divisor", { factor: (count) => 1 / count }],
  ["absolute-for-squared", { base: "absolute" }],
  ["mean-before-square", { base: "cancelled" }],
  ["broadcast-residuals", { base: "broadcast" }],
];

export const MEASURES: Measure[] = [
  ...RIGHT_MEASURES,
  ...SLIPS.flatMap(([mistake, { base = "squared", factor = () => 1 }]) =>
    RIGHT_MEASURES.slice(0, 3).map((right) => ({
      ...right,
      base,
      factor: (count: number, sets: Sets) => factor(count, sets) * right.factor(count, sets),
      mistakes: [mistake],
    })),
  ),
];

/** What a student who used this measure was aiming at. */
export const meantBy = ({ name }: Measure): Measure =>
  RIGHT_MEASURES.find((right) => right.name === name) ?? MSE;

export const stated = ({ base, factor, power }: Measure, score: Score, sets: Sets): number =>
  (score[base] * factor(score.count, sets)) ** power;

/** How a number on the page stands for an error. */
export interface Scale {
  show(error: number): number;
  read(shown: number): number;
}

export const PLAIN: Scale = { show: (error) => error, read: (shown) => shown };

/** Natural, common and binary logarithms, and decibels. */
export const SCALES: Scale[] = [
  PLAIN,
  ...[Math.E, 10, 2, 10 ** 0.1].map((base) => ({
    show: (error: number) => Math.log(error) / Math.log(base),
    read: (shown: number) => base ** shown,
  })),
];

/** A fit through every point has an error of zero, give or take this. */
const NOTHING = 1e-7;

export function standsFor(
  shown: number,
  scale: Scale,
  error: number,
  tolerance: number,
  rounding = 0,
): boolean {
  const [low, high] = [shown - rounding, shown + rounding].map(scale.read);
  const slack = tolerance * error + NOTHING;
  return error >= low - slack && error <= high + slack;
}
