import { range } from "../../reference/arrays.ts";
import { polynomialDesign } from "../../reference/linear.ts";
import { HIGHEST_ORDER, NOISE_VARIANCE, trueFunction } from "../../reference/overfitting.ts";
import type { Setting } from "../checks/check.ts";
import {
  type Sweep,
  sweepControl,
  trainErrorMonotone,
  validationMinimumInterior,
} from "../checks/lessons.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import {
  type Assignment,
  centredAssignment,
  drawAssignment,
  GOOD_FIT,
  penaltyLesson,
  UNDERFIT_RISE,
} from "../datasets/assignment.ts";
import { conditionOf, toleranceFor } from "../datasets/conditioning.ts";
import { rowsOf } from "../datasets/curves.ts";
import { plainProblem } from "../datasets/problems.ts";
import { split } from "../datasets/tables.ts";
import { experimentFigures } from "../figures/plans/experiment.ts";
import type { NoisyWave } from "../judges/draws.ts";
import { rounded } from "../random.ts";
import {
  CPU_SECONDS,
  ERROR_CURVES,
  INTEGER,
  MATRIX,
  NUMBER,
  parameters,
  record,
  SCALED_MODEL,
  SEEDED,
  SPLIT,
  type Step,
  TRAIN_AND_VALIDATION,
  VECTOR,
} from "./step.ts";

const TRUE_FUNCTION = "the true function `sin(4πx + π/2)`";
const WAVE: NoisyWave = { angularFrequency: 4 * Math.PI, phase: Math.PI / 2, noiseVariance: NOISE_VARIANCE };

export const generateData: Step = {
  name: "generateData",
  parameters: parameters({ n: INTEGER, seed: INTEGER }),
  returns: SPLIT,
  summary: `n noisy samples of ${TRUE_FUNCTION}.`,
  details: [
    `X is one column of n points, evenly spaced on [0, 1] with both ends included. The noise is Gaussian with variance ${NOISE_VARIANCE}.`,
    "Your own experiment, which the checks do not mark, has 12 training points seeded by the last four digits of your student number, and 120 validation points seeded by that number plus 1.",
    SEEDED,
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title:
        "The points are evenly spaced, and the targets are the true function plus seeded Gaussian noise.",
      hint: "Generators take a standard deviation, and the lab gives a variance. The last point is at x = 1.",
      rule: "noisyWave",
      sizes: { n: [2, 30] },
      // Stepping by 1/(n − 1) in floating point gains or loses a point at 7 and 10.
      corners: [12, 7, 10, 120, 5000].map((n) => ({ n })),
      count: 2,
      draw: ({ n }, random) => ({ args: [n, random.integer(1, 9999)], expected: WAVE }),
      seeded: () => [12],
    }),
  ],
  figures: experimentFigures,
};

export const noiseFloor: Step = {
  name: "noiseFloor",
  parameters: parameters({ X: MATRIX, y: VECTOR }),
  returns: NUMBER,
  summary: `The mean squared difference between \`y\` and ${TRUE_FUNCTION} at X.`,
  details: ["X has one column. No model can expect a lower MSE on new data."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The noise floor is the MSE of the true function on these points.",
      hint: "Evaluate sin(4πx + π/2) at the given points, which need not be evenly spaced.",
      sizes: { rows: [1, 9] },
      corners: [{ rows: 1 }, { rows: 3 }, { rows: 30 }],
      draw({ rows }, random) {
        const X = range(rows).map(() => [rounded(random.uniform(0, 1), 2)]);
        return { args: [X, X.map(([x]) => rounded(trueFunction(x) + random.normal(0.4), 2))] };
      },
    }),
  ],
};

/** Raw powers on [0, 1] are graded up to here, which every solver reaches with digits to spare. */
const TOP_RAW_ORDER = 6;
const ASSIGNMENT_CONDITION = 1e5;

const orderCase = (data: Assignment, order: number): DrawnCase => ({
  args: [...rowsOf(data), order],
  tolerance: toleranceFor(conditionOf(polynomialDesign(data.train.X, order)), ASSIGNMENT_CONDITION),
});

const orderSweep = (setting: Setting): Sweep => ({
  args: [...rowsOf(centredAssignment(setting.random("lesson"))), HIGHEST_ORDER],
  labels: range(HIGHEST_ORDER + 1).map((order) => `M = ${order}`),
  control: sweepControl(setting, () => [3]),
});

export const sweepOrders: Step = {
  name: "sweepOrders",
  parameters: parameters({ ...TRAIN_AND_VALIDATION, maxOrder: INTEGER }),
  returns: ERROR_CURVES,
  summary: "The training and validation MSE of a polynomial fit of each order M from 0 to `maxOrder`.",
  details: [
    "Each fit is unregularised and has a bias, so M = 0 is a constant. X has one column.",
    "On [0, 1], rounding makes right solvers disagree from M = 9, so high orders are checked on points in [−1, 1]. An explicit inverse of XᵀX gets full marks.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "There is one training and one validation MSE for each order from 0 to maxOrder.",
      hint: "There are maxOrder + 1 fits, and the first predicts the mean of the training targets everywhere.",
      sizes: { degree: [0, 4], spareRows: [2, 8], valRows: [1, 6] },
      corners: [{ degree: 0 }, { degree: 1, valRows: 4 }, { degree: 3, valRows: 5 }],
      count: 2,
      draw(size, random) {
        const problem = plainProblem({ ...size, columns: 1 }, 1, random);
        if (!problem) return undefined;
        const rows = rowsOf({ train: problem.trainingSets[0], val: split(random, size.valRows, 1) });
        return { ...problem, args: [...rows, size.degree] };
      },
      extra: ({ random }) => [
        orderCase(drawAssignment(random("raw")), TOP_RAW_ORDER),
        orderCase(centredAssignment(random("lesson")), HIGHEST_ORDER),
      ],
    }),
    trainErrorMonotone(orderSweep),
    validationMinimumInterior(orderSweep),
  ],
};

export const chooseLambdas: Step = {
  name: "chooseLambdas",
  parameters: parameters(TRAIN_AND_VALIDATION),
  returns: record("LambdaPair", { lambda1: NUMBER, lambda2: NUMBER }),
  summary: `Two penalties for the scaled model at M = ${HIGHEST_ORDER}: the first removes the overfitting, and the second underfits.`,
  details: [
    SCALED_MODEL,
    `\`lambda1\` is right when it is above 0 and its validation MSE is at most ${GOOD_FIT}. Search over many powers of ten, from 1e-10 to 100.`,
    `\`lambda2\` is right when it is above \`lambda1\`, its training MSE is at least the noise variance of ${NOISE_VARIANCE}, and its validation MSE is at least ${UNDERFIT_RISE} times the lowest that any λ gives.`,
  ],
  cpuSeconds: CPU_SECONDS.iterative,
  checks: [
    valuesCheck({
      title: "lambda1 removes the overfitting, and lambda2 underfits.",
      hint: "Plot both errors over λ from 1e-10 to 100, on a logarithmic axis.",
      rule: "penaltyPair",
      sizes: {},
      corners: [],
      count: 2,
      draw(_, random) {
        const lesson = penaltyLesson(random);
        return { args: rowsOf(lesson), expected: lesson.ranges };
      },
    }),
  ],
};
