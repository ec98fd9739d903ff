import { type Rows, range, sum } from "../../reference/arrays.ts";
import { controlFor, lessonCheck } from "../checks/lessons.ts";
import { valuesCheck } from "../checks/values.ts";
import { dropoutFigures } from "../figures/plans/regularisers.ts";
import { STANDARD_ERRORS } from "../judges/draws.ts";
import type { Random } from "../random.ts";
import { CPU_SECONDS, INTEGER, MATRIX, NUMBER, parameters, SEEDED, type Step } from "./step.ts";

/** At 0.5, keeping with p looks the same as dropping with it. Near the ends, a slightly wrong rate shows best. */
const PROBABILITIES = [0.2, 0.9, 0, 0.03];

/** Never zero, so that a zero in the result is a dropped entry. */
function activations(random: Random, rows: number, columns: number, levels = [-2, -0.5, 0.5, 1.5, 3]): Rows {
  return range(rows).map(() => range(columns).map(() => random.pick(levels)));
}

const keepsExpectedValue = lessonCheck(
  {
    id: "dropout-keeps-expected-value",
    title: "Dropout keeps the expected value of the activations.",
    hint: "The entries that survive must make up for those that were dropped.",
  },
  (setting) => {
    const [random, p] = [setting.random("lesson"), 0.3];
    // One row, so that a mask which all rows share still averages out. That mistake is charged in `values`.
    const input = activations(random, 1, 1600, [1, 2]);
    const entries = input.flat();
    const deviation = Math.sqrt((sum(entries.map((value) => value ** 2)) * p) / (1 - p));
    const small = activations(random, 8, 8);
    return {
      calls: [[input, p, true, random.seed()]],
      claims: [
        {
          kind: "adds-up",
          curve: { name: `With p = ${p}, the sum of the result`, path: [] },
          to: sum(entries),
          within: STANDARD_ERRORS * deviation,
        },
      ],
      control: controlFor(setting, { changing: [[]], hasZero: true }, (source) => [
        [small, p, true, source.seed()],
        [small, p, true, source.seed()],
      ]),
    };
  },
);

export const dropout: Step = {
  name: "dropout",
  parameters: parameters({ activations: MATRIX, p: NUMBER, training: { kind: "boolean" }, seed: INTEGER }),
  returns: MATRIX,
  summary: "Inverted dropout of a matrix of activations.",
  details: [
    "While training, each entry is dropped (set to 0) with probability `p`, and the rest are scaled by `1/(1 − p)`. Otherwise the matrix is unchanged.",
    SEEDED,
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title:
        "While training, entries are dropped with probability p and the rest rescaled; otherwise nothing changes.",
      hint: "Try p = 0.2 on a large matrix of ones: about a fifth should become 0, and the mean should stay near 1.",
      rule: "invertedDropout",
      sizes: { rows: [1, 5], columns: [1, 5], probability: [0, 2], training: [0, 1] },
      corners: [
        { rows: 2, columns: 3, probability: 0, training: 0 },
        { probability: 2, training: 1 },
        { rows: 40, columns: 50, probability: 0, training: 1 },
        { rows: 50, columns: 30, probability: 1, training: 1 },
        { rows: 25, columns: 80, probability: 3, training: 1 },
      ],
      draw: (size, random) => ({
        args: [
          activations(random, size.rows, size.columns),
          PROBABILITIES[size.probability],
          size.training === 1,
          random.seed(),
        ],
        traits: { "it is not training": size.training === 0 },
      }),
      seeded: (random) => [activations(random, 8, 8), 0.4, true],
    }),
    keepsExpectedValue,
  ],
  figures: dropoutFigures,
};
