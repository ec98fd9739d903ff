import type { Value } from "../../harness/values/shape.ts";
import { range } from "../../reference/arrays.ts";
import { networkLoss as lossOf, trainNetwork } from "../../reference/network.ts";
import { type Check, oncePerSetting, type Setting } from "../checks/check.ts";
import { type Sweep, sweepControl, validationMinimumInterior } from "../checks/lessons.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import { quietNetwork, rowsOf, WIDTHS, widthLesson } from "../datasets/curves.ts";
import { SEVERAL_COLUMNS } from "../datasets/problems.ts";
import { column, network, split } from "../datasets/tables.ts";
import { widthFigures } from "../figures/plans/width.ts";
import { certified, type Random } from "../random.ts";
import {
  CPU_SECONDS,
  ERROR_CURVES,
  INTEGER,
  listOf,
  MATRIX,
  NETWORK,
  NUMBER,
  parameters,
  SEEDED,
  type Step,
  TRAIN_AND_VALIDATION,
  VECTOR,
} from "./step.ts";

const NETWORK_DETAIL =
  "A network is `{W1, b1, W2, b2}`: a d×h matrix, two vectors of length h, and a number. It predicts `tanh(X·W1 + b1)·W2 + b2`.";

export const initSmallNetwork: Step = {
  name: "initSmallNetwork",
  parameters: parameters({ nFeatures: INTEGER, nHidden: INTEGER, seed: INTEGER }),
  returns: NETWORK,
  summary: "A network with random weights, whose hidden units are all different.",
  details: [NETWORK_DETAIL, "Any sensible distribution will do, and biases may be zero.", SEEDED],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The network has the right shapes, different hidden units, and weights that follow the seed.",
      hint: "W1 has one row for each feature and one column for each hidden unit. Make one generator from the seed, and draw every weight from it.",
      rule: "freshNetwork",
      sizes: { features: [1, 4], width: [1, 6] },
      corners: [
        { features: 1, width: 1 },
        { features: 1, width: 3 },
        { features: 3, width: 2 },
        { features: 4, width: 16 },
      ],
      count: 2,
      draw: ({ features, width }, random) => ({ args: [features, width, random.seed()] }),
      seeded: () => [2, 3],
    }),
  ],
};

const onSmallNetworks = (title: string, hint: string): Check =>
  valuesCheck({
    title,
    hint,
    sizes: { rows: [1, 7], features: [1, 3], width: [1, 5] },
    corners: [
      { rows: 4, features: 1, width: 1 },
      { rows: 1, features: 2, width: 3 },
      { rows: 5, features: 3, width: 2 },
      { rows: 3, features: 3, width: 3 },
      { rows: 2, features: 1, width: 2 },
      { rows: 2, features: 2, width: 1 },
    ],
    count: 1,
    draw({ rows, features, width }, random) {
      const { X, y } = split(random, rows, features);
      const traits = { [SEVERAL_COLUMNS]: features > 1, "there is more than one hidden unit": width > 1 };
      return { args: [X, y, network(random, features, width)], traits };
    },
    extra: () => [
      {
        args: [column(2, 3), [40, 60], { W1: [[0.1]], b1: [0.2], W2: [1.5], b2: 0.5 }],
        traits: { "the residuals are large": true },
      },
    ],
  });

export const networkLoss: Step = {
  name: "networkLoss",
  parameters: parameters({ X: MATRIX, y: VECTOR, net: NETWORK }),
  returns: NUMBER,
  summary: "The MSE of the network's predictions.",
  details: [NETWORK_DETAIL],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    onSmallNetworks(
      "The loss is the MSE of the network's predictions.",
      "Only the hidden layer goes through tanh, and each layer has its own bias.",
    ),
  ],
};

export const networkGradients: Step = {
  name: "networkGradients",
  parameters: parameters({ X: MATRIX, y: VECTOR, net: NETWORK }),
  returns: NETWORK,
  summary: "The gradient of the network's MSE in each weight, shaped as a network.",
  details: [NETWORK_DETAIL, "The loss has no factor ½ and no penalty."],
  cpuSeconds: CPU_SECONDS.manyFits,
  checks: [
    onSmallNetworks(
      "Each entry is the slope of the MSE in that weight.",
      "Test one entry: nudge that weight by 1e-6, and divide the change in the loss by 1e-6.",
    ),
  ],
};

const lessonFor = oncePerSetting(({ random }) => widthLesson(random("lesson")));

function widthLessonArgs(setting: Setting): Value[] {
  const lesson = lessonFor(setting);
  return [...rowsOf(lesson), lesson.nets, lesson.steps, lesson.learningRate];
}

const widthSweep = (setting: Setting): Sweep => ({
  args: widthLessonArgs(setting),
  labels: WIDTHS.map((width) => `width ${width}`),
  control: sweepControl(setting, (random) => [[1, 16].map((width) => quietNetwork(random, width)), 8, 0.05]),
});

/** Each step overshoots, so stopping early, keeping the best weights or clipping a gradient shows. */
function overshootingDescent(random: Random): DrawnCase {
  const [steps, rate] = [2, 0.6];
  return certified("descent that overshoots", () => {
    const [train, val, net] = [split(random, 4, 1), split(random, 3, 1), network(random, 1, 2)];
    const [start, middle, end] = range(steps + 1).map((taken) =>
      lossOf(train.X, train.y, trainNetwork(train.X, train.y, net, taken, rate)),
    );
    if (middle < 1.2 * start || end < 1.2 * middle || end > 500) return undefined;
    const traits = { "a step raises the training error": true, "it takes a step": true };
    return { args: [...rowsOf({ train, val }), [net], steps, rate], tolerance: 1e-3, traits };
  });
}

export const sweepNetworkWidth: Step = {
  name: "sweepNetworkWidth",
  parameters: parameters({
    ...TRAIN_AND_VALIDATION,
    nets: listOf(NETWORK),
    steps: INTEGER,
    learningRate: NUMBER,
  }),
  returns: ERROR_CURVES,
  summary: "The training and validation MSE of each given network, after training it.",
  details: [
    NETWORK_DETAIL,
    "Start from each network as it is given, and take exactly `steps` steps of full-batch gradient descent on the training MSE.",
    "A step moves all four parts at once, by `learningRate` times the gradient at the weights before that step.",
  ],
  cpuSeconds: CPU_SECONDS.iterative,
  checks: [
    valuesCheck({
      title: "There is one training and one validation MSE for each network, after the last step.",
      hint: "Compute the whole gradient before you change any weight, and measure both errors after the last update.",
      sizes: { nets: [1, 3], steps: [1, 5], rows: [2, 6], valRows: [1, 5], features: [1, 2] },
      corners: [
        { steps: 0 },
        { nets: 1, steps: 60, rows: 2 },
        { nets: 1, steps: 1, features: 1 },
        { nets: 3, steps: 4, features: 2, valRows: 3 },
      ],
      count: 2,
      draw(size, random) {
        const [train, val] = [size.rows, size.valRows].map((rows) => split(random, rows, size.features));
        const nets = range(size.nets).map((i) => network(random, size.features, WIDTHS[i]));
        const traits = { "it takes a step": size.steps > 0, "there is more than one network": size.nets > 1 };
        return { args: [...rowsOf({ train, val }), nets, size.steps, random.pick([0.01, 0.03])], traits };
      },
      extra: (setting) => [
        { args: widthLessonArgs(setting) },
        overshootingDescent(setting.random("overshoot")),
      ],
    }),
    validationMinimumInterior(widthSweep),
  ],
  figures: (_, setting) => widthFigures(lessonFor(setting)),
};
