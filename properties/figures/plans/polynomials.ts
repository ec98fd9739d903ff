import { argmin, type ErrorCurves, range } from "../../../reference/arrays.ts";
import { predictPolynomial, sweepLambda, sweepPolynomialComplexity } from "../../../reference/linear.ts";
import {
  drawWave,
  isUShaped,
  rowsOf,
  TOP_DEGREE,
  TURNING_DEGREES,
  TURNING_LAMBDA,
  truthOf,
  type Wave,
} from "../../datasets/curves.ts";
import { certified, type Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { asColumn } from "../drawers/own-data.ts";
import { OVER_LAMBDA } from "../drawers/sweep.ts";
import type { Probe } from "../student.ts";
import { degreesUpTo, describeWave, noiseOf, plotted, pointsOf, traced } from "./data.ts";

const DEGREES = degreesUpTo(TOP_DEGREE);
const LAMBDAS = range(8).map((i) => Number(`1e${i - 5}`));
const SLIDER_DEGREES = [1, 2, 3, 5, 7, TOP_DEGREE];
const SLIDER_LAMBDAS = [0, 0.01, 1, 100];
/** Both ends of a sweep stand this far above its lowest point, so that the lesson shows at a glance. */
const CLEAR_TURN = 1.5;
/** An error above this would flatten the rest of a chart. */
const HIGHEST_ERROR = 2;

/** Data on which the lowest degree plainly underfits, and the highest overfits most. */
export function overfittedWave(random: Random): Wave & { errors: ErrorCurves } {
  return certified("wave for a figure", () => {
    const wave = drawWave(random);
    // One fit turns most draws away before the cost of a sweep.
    const [last] = sweepLambda(...rowsOf(wave), TOP_DEGREE, [0]).valErrors;
    if (last > HIGHEST_ERROR || last < 2 * noiseOf(wave)) return undefined;
    const errors = sweepPolynomialComplexity(...rowsOf(wave), TOP_DEGREE);
    const { valErrors } = errors;
    const endsHighest = Math.max(...valErrors.slice(argmin(valErrors))) === valErrors.at(-1);
    const shows = isUShaped(valErrors, CLEAR_TURN) && endsHighest && Math.min(...valErrors) > noiseOf(wave);
    return shows ? { ...wave, errors } : undefined;
  });
}

export function degreeFigures(random: Random): FigurePlan[] {
  const wave = overfittedWave(random);
  return [
    {
      kind: "sweep",
      step: "sweepPolynomialComplexity",
      title: "Error over degree",
      setting: "degree",
      axis: { label: "Degree", ticks: DEGREES },
      x: DEGREES,
      overfits: "right",
      noise: noiseOf(wave),
      source: `From your sweepPolynomialComplexity, on ${describeWave(wave)}.`,
      probe: { args: [...rowsOf(wave), TOP_DEGREE], expected: wave.errors },
    },
  ];
}

export function fitFigures(random: Random): FigurePlan[] {
  const wave = overfittedWave(random);
  const { X, y } = wave.train;
  const truth = traced(truthOf(wave), -1, 1, 50);
  const grid = asColumn(truth.x);
  const probes = SLIDER_DEGREES.flatMap((degree) =>
    SLIDER_LAMBDAS.map((lam) => ({
      args: [X, y, grid, degree, lam],
      expected: plotted(predictPolynomial(X, y, grid, degree, lam)),
    })),
  );
  const scene = { truth, train: pointsOf(wave.train), val: pointsOf(wave.val) };
  const lambdas = SLIDER_LAMBDAS.map(String);
  return [{ kind: "fit", scene, degrees: SLIDER_DEGREES, lambdas, startDegree: TOP_DEGREE, probes }];
}

function lambdaProbe(wave: Wave, degree: number, lambdas: number[]): Probe & { expected: ErrorCurves } {
  return {
    args: [...rowsOf(wave), degree, lambdas],
    expected: sweepLambda(...rowsOf(wave), degree, lambdas),
  };
}

export function lambdaFigures(random: Random): FigurePlan[] {
  return certified("wave on which ridge helps", (): FigurePlan[] | undefined => {
    const wave = overfittedWave(random);
    const probe = lambdaProbe(wave, TOP_DEGREE, LAMBDAS);
    if (!isUShaped(probe.expected.valErrors, CLEAR_TURN)) return undefined;
    return [
      {
        ...OVER_LAMBDA,
        x: LAMBDAS,
        overfits: "left",
        noise: noiseOf(wave),
        source: `From your sweepLambda at degree ${TOP_DEGREE}, on ${describeWave(wave)}.`,
        probe,
      },
    ];
  });
}

/** It plots the calls that the lesson's check has already made. */
export function ridgeShiftFigure(wave: Wave): FigurePlan {
  const probes = TURNING_DEGREES.map((degree) => lambdaProbe(wave, degree, [0, TURNING_LAMBDA]));
  return { kind: "ridge-shift", degrees: TURNING_DEGREES, lam: TURNING_LAMBDA, noise: noiseOf(wave), probes };
}
