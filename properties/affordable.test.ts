import { expect, test } from "vitest";
import { isAffordable } from "./affordable.ts";
import { STEPS } from "./steps/index.ts";

const split = (rows, columns) => ({ X: Array(rows).fill(Array(columns).fill(1)), y: Array(rows).fill(1) });
const data = (columns) => ({ train: split(60, columns), val: split(30, columns), test: split(30, columns) });
const affords = (step, args) => isAffordable(args, STEPS.find(({ name }) => name === step).parameters);

test.each([
  ["kFoldIndices", [60, 5, 2e9], [2e9, 5, 60]],
  ["ridgeFit", [...Object.values(split(500, 40)), 1], [...Object.values(split(1, 1e5)), 1]],
  ["finalCheck", [data(3), 11, 1], [data(2000), 11, 1]],
  ["selectModel", [data(1), [1, 12], Array(100).fill(1)], [data(1), [1, 1e6], [1]]],
  ["polynomialFeatures", [[[1]], 20], [[[1]], Number.NaN]],
])("%s is answered for at a lab's sizes, and not far beyond them", (step, usual, enormous) => {
  expect([affords(step, usual), affords(step, enormous)]).toEqual([true, false]);
});
