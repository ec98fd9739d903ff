import type { Value } from "../../harness/values/shape.ts";
import { range } from "../../reference/arrays.ts";
import { valuesCheck } from "../checks/values.ts";
import { table } from "../datasets/tables.ts";
import { ROWS_TO_JUDGE_SHUFFLE } from "../judges/partitions.ts";
import type { Random } from "../random.ts";
import { CPU_SECONDS, DATA, FOLDS, INTEGER, MATRIX, parameters, SEEDED, type Step, VECTOR } from "./step.ts";

/** Rows and targets that are all different, and in no order that sorting could restore. */
function traceableRows(random: Random, rows: number, columns: number): Value[] {
  const labels = random.shuffled(range(rows));
  const X = table(random, rows, columns).map((row, i) => row.with(0, labels[i] + 1));
  return [X, random.shuffled(range(rows)).map((label) => 100.5 + label)];
}

export const splitDataset: Step = {
  name: "splitDataset",
  parameters: parameters({ X: MATRIX, y: VECTOR, nVal: INTEGER, nTest: INTEGER, seed: INTEGER }),
  returns: DATA,
  summary: "The rows, shuffled and divided into `train`, `val` and `test`.",
  details: [
    "`val` has `nVal` rows, `test` has `nTest`, and `train` the rest. Each row is in exactly one, still with its target.",
    SEEDED,
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The splits are shuffled by the seed, disjoint and complete, and each row keeps its target.",
      hint: "Shuffle the row indices once, and cut both X and y with the same three pieces.",
      rule: "randomSplit",
      sizes: { train: [1, 8], val: [1, 4], test: [1, 4], columns: [1, 3] },
      corners: [
        { train: 1, val: 1, test: 1 },
        { train: 5, val: 3, test: 2, columns: 2 },
        // A count that goes through a fraction of the rows comes back one too high or too low at these sizes.
        { train: 11, val: 7, test: 7, columns: 1 },
        { train: 16, val: 3, test: 1, columns: 1 },
        { train: 47, val: 1, test: 1, columns: 1 },
        { train: ROWS_TO_JUDGE_SHUFFLE - 27, val: 12, test: 15, columns: 1 },
      ],
      count: 3,
      draw: ({ train, val, test, columns }, random) => ({
        args: [...traceableRows(random, train + val + test, columns), val, test, random.seed()],
      }),
      extra({ random }) {
        // Targets repeat, so a row cannot be found again by its target.
        const [X] = traceableRows(random("repeats"), 9, 2);
        return [{ args: [X, range(9).map((i) => i % 2), 3, 2, random("seed").seed()] }];
      },
      seeded: (random) => [...traceableRows(random, 20, 1), 6, 7],
    }),
  ],
};

export const kFoldIndices: Step = {
  name: "kFoldIndices",
  parameters: parameters({ n: INTEGER, k: INTEGER, seed: INTEGER }),
  returns: FOLDS,
  summary: "k lists of held-out row indices, shuffled by the seed.",
  details: [
    "Each of the rows 0..n − 1 is in exactly one list, and each list has at least ⌊n/k⌋ rows. k need not divide n, and may equal it.",
    SEEDED,
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The folds are shuffled by the seed, and hold out every row exactly once.",
      hint: "Try 7 rows in 3 folds: the sizes must add up to 7, and none may be below 2.",
      rule: "randomFolds",
      sizes: { k: [2, 6], rowsPerFold: [1, 5], leftover: [0, 5] },
      corners: [
        { k: 5, rowsPerFold: 1, leftover: 0 },
        { k: 3, rowsPerFold: 4, leftover: 0 },
        { k: 3, rowsPerFold: 2, leftover: 1 },
        { k: 6, rowsPerFold: 2, leftover: 1 },
        { k: 6, rowsPerFold: 2, leftover: 4 },
        { k: 10, rowsPerFold: 26, leftover: 7 },
        { k: 4, rowsPerFold: ROWS_TO_JUDGE_SHUFFLE / 4, leftover: 3 },
      ],
      draw: ({ k, rowsPerFold, leftover }, random) => ({
        args: [k * rowsPerFold + (leftover % k), k, random.seed()],
        traits: { "k does not divide n": leftover % k > 0 },
      }),
      seeded: () => [21, 3],
    }),
  ],
};
