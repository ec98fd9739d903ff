import { range } from "../../reference/arrays.ts";
import { polynomialDesign } from "../../reference/linear.ts";
import { oncePerSetting, type Setting } from "../checks/check.ts";
import { LEAK_MODEL, scalerBehindErrors } from "../checks/leaks.ts";
import {
  lessonCheck,
  type Sweep,
  sweepControl,
  sweepLesson,
  trainErrorMonotone,
  trainingCurve,
  validationCurve,
  validationMinimumInterior,
} from "../checks/lessons.ts";
import { valuesCheck } from "../checks/values.ts";
import { conditionOf, SOLVABLE, toleranceFor } from "../datasets/conditioning.ts";
import {
  degreeLesson,
  HELPFUL_LAMBDA,
  LAMBDA_SWEEP,
  lambdaLesson,
  rowsOf,
  TOP_DEGREE,
  TURNING_DEGREES,
  TURNING_LAMBDA,
  turningLesson,
} from "../datasets/curves.ts";
import {
  lambdasFrom,
  plainProblem,
  SCALED_CORNERS,
  SCALED_SIZES,
  SEVERAL_COLUMNS,
  scaledProblem,
} from "../datasets/problems.ts";
import { split } from "../datasets/tables.ts";
import { degreeFigures, lambdaFigures, ridgeShiftFigure } from "../figures/plans/polynomials.ts";
import type { Control } from "../judges/control.ts";
import type { Curve } from "../judges/lessons.ts";
import {
  CPU_SECONDS,
  ERROR_CURVES,
  INTEGER,
  listOf,
  NUMBER,
  parameters,
  SCALED_MODEL,
  type Step,
  TRAIN_AND_VALIDATION,
} from "./step.ts";

const degreeWave = oncePerSetting(({ random }) => degreeLesson(random("lesson")));
const lambdaWave = oncePerSetting(({ random }) => lambdaLesson(random("lesson")));
const turningWave = oncePerSetting(({ random }) => turningLesson(random("turning")));

const degreeLabel = (degree: number): string => `degree ${degree}`;
const lambdaLabel = (lam: number): string => `λ = ${lam}`;

const degreeSweep = (setting: Setting): Sweep => ({
  args: [...rowsOf(degreeWave(setting)), TOP_DEGREE],
  labels: range(TOP_DEGREE).map((i) => degreeLabel(i + 1)),
  control: sweepControl(setting, () => [3]),
});

export const sweepPolynomialComplexity: Step = {
  name: "sweepPolynomialComplexity",
  parameters: parameters({ ...TRAIN_AND_VALIDATION, maxDegree: INTEGER }),
  returns: ERROR_CURVES,
  summary: "The training and validation MSE of a polynomial fit of each degree from 1 to `maxDegree`.",
  details: ["Each fit is unregularised, has a bias, and sees the training rows only."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "There is one training and one validation MSE for each degree from 1 to maxDegree.",
      hint: "For each degree, fit once on the training rows, and score those same weights on both sets.",
      sizes: { columns: [1, 2], degree: [1, 4], spareRows: [2, 8], valRows: [1, 6] },
      corners: [{ degree: 1 }, { columns: 1, degree: 4, valRows: 5 }, { columns: 2, degree: 2, valRows: 3 }],
      count: 3,
      draw(size, random) {
        const problem = plainProblem(size, 1, random);
        if (!problem) return undefined;
        const rows = rowsOf({
          train: problem.trainingSets[0],
          val: split(random, size.valRows, size.columns),
        });
        return { ...problem, args: [...rows, size.degree], traits: { [SEVERAL_COLUMNS]: size.columns > 1 } };
      },
      extra(setting) {
        const wave = degreeWave(setting);
        const tolerance = toleranceFor(conditionOf(polynomialDesign(wave.train.X, TOP_DEGREE)), SOLVABLE);
        return [{ args: [...rowsOf(wave), TOP_DEGREE], tolerance }];
      },
    }),
    trainErrorMonotone(degreeSweep),
    validationMinimumInterior(degreeSweep),
  ],
  figures: degreeFigures,
};

const lambdaControl = (setting: Setting): Control => sweepControl(setting, () => [3, [0.01, 1000]]);

const lambdaSweep =
  (lambdas: number[]) =>
  (setting: Setting): Sweep => ({
    args: [...rowsOf(lambdaWave(setting)), TOP_DEGREE, lambdas],
    labels: lambdas.map(lambdaLabel),
    control: lambdaControl(setting),
  });

const ridgeHelps = sweepLesson(
  {
    id: "ridge-helps-at-degree-10",
    title: "At degree 10, λ = 1 gives a lower validation error than no penalty.",
    hint: "Each λ needs its own fit, and the reported error leaves the penalty out.",
  },
  lambdaSweep([HELPFUL_LAMBDA, 0]),
  (labels) => [{ kind: "ends-higher", curve: validationCurve(labels) }],
);

const trainErrorRises = sweepLesson(
  {
    id: "train-error-rises-with-lambda",
    title: "Training error never falls as λ grows, and λ = 10,000 underfits.",
    hint: "A stronger penalty can only pull the fit away from the training rows.",
  },
  lambdaSweep(LAMBDA_SWEEP),
  (labels) => [
    { kind: "never-falls", curve: trainingCurve(labels) },
    { kind: "ends-higher", curve: trainingCurve(labels) },
  ],
);

const ridgeShiftsTurningPoint = lessonCheck(
  {
    id: "ridge-shifts-turning-point",
    title: "Validation error is lowest at a higher degree with a penalty than without.",
    hint: "The penalty tames high powers, so a higher degree can be used before it overfits. Both degree and λ must reach the fit.",
  },
  (setting) => {
    const rows = rowsOf(turningWave(setting));
    const labels = TURNING_DEGREES.map(degreeLabel);
    const curve = (name: string, position: number): Curve => ({
      name,
      path: ["valErrors", position],
      labels,
    });
    const [plain, ridge] = [
      curve("With no penalty it", 0),
      curve(`With λ = ${TURNING_LAMBDA}, the validation error`, 1),
    ];
    return {
      calls: TURNING_DEGREES.map((degree) => [...rows, degree, [0, TURNING_LAMBDA]]),
      claims: [{ kind: "turns-later", curve: ridge, than: plain }],
      control: lambdaControl(setting),
    };
  },
);

export const sweepLambda: Step = {
  name: "sweepLambda",
  parameters: parameters({ ...TRAIN_AND_VALIDATION, degree: INTEGER, lambdas: listOf(NUMBER) }),
  returns: ERROR_CURVES,
  summary: "The training and validation MSE of the scaled model for each λ, in the order given.",
  details: [SCALED_MODEL, "Report plain MSE, with no penalty added."],
  cpuSeconds: CPU_SECONDS.search,
  checks: [
    valuesCheck({
      title: "There is one training and one validation MSE of the scaled model for each λ.",
      hint: "For each λ, fit once on the scaled training rows, and score those same weights on both sets.",
      sizes: { ...SCALED_SIZES, lambdas: [1, 3] },
      corners: [...SCALED_CORNERS.map((corner) => ({ ...corner, lambdas: 2 })), { lambdas: 4, columns: 1 }],
      count: 3,
      draw(size, random) {
        const lambdas = lambdasFrom(size.penalty, size.lambdas, random);
        const problem = scaledProblem(size, lambdas, random);
        return (
          problem && {
            ...problem,
            args: [...rowsOf({ ...problem, val: problem.heldOut }), size.degree, lambdas],
          }
        );
      },
    }),
    validationMinimumInterior(lambdaSweep(LAMBDA_SWEEP)),
    ridgeHelps,
    ridgeShiftsTurningPoint,
    trainErrorRises,
    scalerBehindErrors({
      error: ["valErrors", 0],
      probe: (train, val, row, lam) => ({
        args: [...rowsOf({ train, val }), LEAK_MODEL.degree, [lam]],
        target: [3, row],
      }),
    }),
  ],
  figures: (random, setting) => [...lambdaFigures(random), ridgeShiftFigure(turningWave(setting))],
};
