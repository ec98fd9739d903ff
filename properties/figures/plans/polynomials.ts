import { argmin, range, type Split } from "../../../reference/arrays.ts";
import { predictPolynomial, sweepLambda, sweepPolynomialComplexity } from "../../../reference/linear.ts";
import { certified, type Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { asColumn } from "../drawers/own-data.ts";
import {
  type Curve,
  degreesUpTo,
  drawCurve,
  NOISE,
  plotted,
  pointsOf,
  sample,
  traced,
  turnsClearly,
} from "./data.ts";

const HIGHEST_DEGREE = 10;
const DEGREES = degreesUpTo(HIGHEST_DEGREE);
const [TRAINING_POINTS, VALIDATION_POINTS] = [14, 50];
const DATA = `on ${TRAINING_POINTS} training and ${VALIDATION_POINTS} validation points from a noisy sine wave.`;
const LAMBDAS = range(8).map((i) => Number(`1e${i - 5}`));
const SHIFTING_LAMBDA = 0.1;

interface Lesson {
  curve: Curve;
  train: Split;
  val: Split;
  splits: [Split["X"], Split["y"], Split["X"], Split["y"]];
  errors: ReturnType<typeof sweepPolynomialComplexity>;
}

/** Data on which the lowest degree plainly underfits, and the highest overfits without leaving the chart. */
export function overfittedData(random: Random): Lesson {
  return certified("data for a figure", () => {
    const curve = drawCurve(random);
    const [train, val] = [sample(random, curve, TRAINING_POINTS), sample(random, curve, VALIDATION_POINTS)];
    const splits: Lesson["splits"] = [train.X, train.y, val.X, val.y];
    const errors = sweepPolynomialComplexity(...splits, HIGHEST_DEGREE);
    const { valErrors } = errors;
    const shows = turnsClearly(valErrors) && Math.max(...valErrors) < 2 && Math.min(...valErrors) > NOISE;
    return shows ? { curve, train, val, splits, errors } : undefined;
  });
}

export function degreeFigures(random: Random): FigurePlan[] {
  const { splits, errors } = overfittedData(random);
  return [
    {
      kind: "sweep",
      step: "sweepPolynomialComplexity",
      title: "Error over degree",
      setting: "degree",
      axis: { label: "Degree", ticks: DEGREES },
      x: DEGREES,
      overfits: "right",
      noise: NOISE,
      source: `From your sweepPolynomialComplexity, ${DATA}`,
      probe: { args: [...splits, HIGHEST_DEGREE], expected: errors },
    },
  ];
}

export function fitFigures(random: Random): FigurePlan[] {
  const { curve, train, val } = overfittedData(random);
  const truth = traced(curve, -1, 1, 60);
  const grid = asColumn(truth.x);
  const [degrees, lambdas] = [
    [1, 2, 3, 5, 7, HIGHEST_DEGREE],
    [0, 0.01, 1, 100],
  ];
  const probes = degrees.flatMap((degree) =>
    lambdas.map((lam) => ({
      args: [train.X, train.y, grid, degree, lam],
      expected: plotted(predictPolynomial(train.X, train.y, grid, degree, lam)),
    })),
  );
  const scene = { truth, train: pointsOf(train), val: pointsOf(val) };
  return [{ kind: "fit", scene, degrees, lambdas: lambdas.map(String), startDegree: HIGHEST_DEGREE, probes }];
}

export function lambdaFigures(random: Random): FigurePlan[] {
  return certified("data on which ridge helps", (): FigurePlan[] | undefined => {
    const { splits, errors } = overfittedData(random);
    const probeAt = (degree: number, lambdas: number[]) => ({
      args: [...splits, degree, lambdas],
      expected: sweepLambda(...splits, degree, lambdas),
    });
    const probe = probeAt(HIGHEST_DEGREE, LAMBDAS);
    if (!turnsClearly(probe.expected.valErrors)) return undefined;
    const probes = DEGREES.map((degree) => probeAt(degree, [0, SHIFTING_LAMBDA]));
    if (argmin(probes.map(({ expected }) => expected.valErrors[1])) <= argmin(errors.valErrors))
      return undefined;
    return [
      {
        kind: "sweep",
        step: "sweepLambda",
        title: "Error over λ",
        setting: "λ =",
        axis: { label: "Penalty λ", log: true },
        x: LAMBDAS,
        overfits: "left",
        noise: NOISE,
        source: `From your sweepLambda at degree ${HIGHEST_DEGREE}, ${DATA}`,
        probe,
      },
      { kind: "ridge-shift", degrees: DEGREES, lam: SHIFTING_LAMBDA, noise: NOISE, probes },
    ];
  });
}
