import {
  argmin,
  type ErrorCurves,
  type Rows,
  range,
  type Split,
  type Vector,
} from "../../reference/arrays.ts";
import { polynomialDesign, sweepLambda, sweepPolynomialComplexity } from "../../reference/linear.ts";
import { type Network, sweepNetworkWidth } from "../../reference/network.ts";
import { certified, type Random, rounded } from "../random.ts";
import { conditionOf, SOLVABLE, scaledCondition } from "./conditioning.ts";

/** Noisy samples of `sin(frequency·x + phase)` on [-1, 1]. */
export interface Wave {
  train: Split;
  val: Split;
  frequency: number;
  phase: number;
  deviation: number;
}

export const TOP_DEGREE = 10;
export const HELPFUL_LAMBDA = 1;
/** 0, 0.01, 0.02, 0.04, …, 10.24, and one that underfits. */
export const LAMBDA_SWEEP = [0, ...range(11).map((i) => 0.01 * 2 ** i), 10_000];
export const WIDTHS = [1, 2, 4, 8, 16, 32, 64];

const VALIDATION_ROWS = 24;

export const rowsOf = ({ train, val }: Pick<Wave, "train" | "val">): [Rows, Vector, Rows, Vector] => [
  train.X,
  train.y,
  val.X,
  val.y,
];

export const truthOf =
  ({ frequency, phase }: Pick<Wave, "frequency" | "phase">) =>
  (x: number): number =>
    Math.sin(frequency * x + phase);

/** One point in each equal stretch of [-1, 1], which keeps high degrees well conditioned. */
export function stratified(random: Random, rows: number): Rows {
  return range(rows).map((i) => [rounded(-1 + (2 * (i + random.uniform(0.1, 0.9))) / rows, 3)]);
}

export function sampleOf(wave: Omit<Wave, "train" | "val">, random: Random, rows: number): Split {
  const X = stratified(random, rows);
  return { X, y: X.map(([x]) => rounded(truthOf(wave)(x) + random.normal(wave.deviation), 3)) };
}

export function drawWave(random: Random, rows = 14, deviation = 0.3, frequency = Math.PI): Wave {
  const shape = { frequency, phase: random.uniform(0, 2 * Math.PI), deviation };
  return {
    ...shape,
    train: sampleOf(shape, random, rows),
    val: sampleOf(shape, random, VALIDATION_ROWS),
  };
}

export function isUShaped(errors: Vector, margin: number): boolean {
  return Math.min(errors[0], errors[errors.length - 1]) >= margin * Math.min(...errors);
}

/** A wave that every solver can fit up to the top degree, and on which the lesson holds. */
function certifiedWave(random: Random, lesson: string, holds: (wave: Wave) => boolean): Wave {
  return certified(lesson, () => {
    const wave = drawWave(random);
    if (!holds(wave)) return undefined;
    const { X } = wave.train;
    const condition = Math.max(
      conditionOf(polynomialDesign(X, TOP_DEGREE)),
      scaledCondition(X, TOP_DEGREE, 0),
    );
    return condition <= SOLVABLE ? wave : undefined;
  });
}

export function degreeLesson(random: Random): Wave {
  return certifiedWave(random, "U over degree", (wave) =>
    isUShaped(sweepPolynomialComplexity(...rowsOf(wave), TOP_DEGREE).valErrors, 1.5),
  );
}

/** At λ = 0 and a high degree, an iterative solver stops early, which acts like a penalty of these sizes. */
const EARLY_STOPS = [1e-4, 1e-3, 1e-2];

export function lambdaLesson(random: Random): Wave {
  return certifiedWave(random, "U over λ", (wave) => {
    const lambdas = [0, HELPFUL_LAMBDA, ...EARLY_STOPS];
    const [plain, helped, ...stopped] = sweepLambda(...rowsOf(wave), TOP_DEGREE, lambdas).valErrors;
    return (
      plain >= 1.5 * helped &&
      Math.min(...stopped) >= 1.1 * helped &&
      isUShaped(sweepLambda(...rowsOf(wave), TOP_DEGREE, LAMBDA_SWEEP).valErrors, 1.5)
    );
  });
}

export const TURNING_LAMBDA = 0.1;
export const TURNING_DEGREES = range(8).map((i) => i + 1);

export function turningLesson(random: Random): Wave {
  return certifiedWave(random, "later turning point", (wave) => {
    const curveAt = (lam: number): Vector =>
      TURNING_DEGREES.map((degree) => sweepLambda(...rowsOf(wave), degree, [lam]).valErrors[0]);
    const [plain, ridge] = [0, TURNING_LAMBDA].map(curveAt);
    const past = argmin(plain) + 1;
    const [early, late] = [(errors: Vector) => errors.slice(0, past), (errors: Vector) => errors.slice(past)];
    const beats = (winners: Vector, losers: Vector): boolean =>
      1.1 * Math.min(...winners) <= Math.min(...losers);
    // The curves are also plotted, where the penalty should be seen to help.
    const helps = beats(ridge.slice(-1), plain.slice(-1)) && Math.max(...plain) <= 3;
    const turnsLater = beats(early(plain), late(plain)) && beats(late(ridge), early(ridge));
    return turnsLater && helps && argmin(curveAt(EARLY_STOPS[1])) < past;
  });
}

export interface WidthLesson extends Wave {
  nets: Network[];
  steps: number;
  learningRate: number;
}

/** Sharp hidden units with outputs near zero: the network starts flat, and can bend to every point. */
export function quietNetwork(random: Random, width: number): Network {
  const slopes = range(width).map(() => rounded(random.normal(20), 1));
  return {
    W1: [slopes],
    b1: slopes.map((slope) => rounded(-slope * random.uniform(-1, 1), 1)),
    W2: slopes.map(() => rounded(random.normal(0.1 / Math.sqrt(width)), 3)),
    b2: 0,
  };
}

/**
 * The widest network must lose by fitting the noise: it fits the training rows best, and without noise it
 * does as well as any. Few rows and much noise let that happen in few steps, which keeps grading cheap.
 */
export function widthLesson(random: Random): WidthLesson {
  return certified("U over width", () => {
    const wave = drawWave(random, 6, 0.6, Math.PI / 2);
    const lesson = {
      ...wave,
      nets: WIDTHS.map((width) => quietNetwork(random, width)),
      steps: 20,
      learningRate: 0.025,
    };
    const errorsWith = (y: Vector): ErrorCurves =>
      sweepNetworkWidth(
        wave.train.X,
        y,
        wave.val.X,
        wave.val.y,
        lesson.nets,
        lesson.steps,
        lesson.learningRate,
      );
    const { trainErrors, valErrors } = errorsWith(wave.train.y);
    if (
      !isUShaped(valErrors, 1.2) ||
      Math.min(...valErrors) < wave.deviation ** 2 ||
      argmin(trainErrors) !== WIDTHS.length - 1
    )
      return undefined;
    const noiseless = errorsWith(wave.train.X.flat().map(truthOf(wave))).valErrors;
    return noiseless[WIDTHS.length - 1] <= 1.05 * Math.min(...noiseless) ? lesson : undefined;
  });
}
