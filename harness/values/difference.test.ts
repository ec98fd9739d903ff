import { expect, test } from "vitest";
import { equality } from "../paper/rules.ts";
import { describePattern } from "./difference.ts";

const flaw = (actual, expected) => equality.flawIn(actual, { args: [], expected, tolerance: 1e-6 })?.symptom;

test("another order of operations is within tolerance", () => {
  expect(flaw(0.1 + 0.2 + 0.3, 0.1 + (0.2 + 0.3))).toBeUndefined();
});

test.each([
  [Number.NaN, 2, "The result is NaN, but should be 2."],
  [Number.POSITIVE_INFINITY, 2, "The result is Infinity, but should be 2."],
  [[1, 5], [1, 2], "Entry [1] is 5, but should be 2."],
  [{ w: [1] }, { w: [1, 2] }, "w has the wrong shape: 1 number instead of 2 numbers."],
  [
    [[1], [2]],
    [
      [1, 1],
      [2, 4],
    ],
    "The result has the wrong shape: a 2×1 matrix instead of a 2×2 matrix.",
  ],
])("describes %j against %j", (actual, expected, symptom) => {
  expect(flaw(actual, expected)).toBe(symptom);
});

const right = [1, 2.5, 4, 7];

test.each([
  [right.map((x) => 3 * x), "Every number is 3 times the right one."],
  [right.map((x) => -x), "Every number has the wrong sign."],
  [right.map((x) => x + 1), "Every number is off by 1."],
  [right.map(() => 0), "It returns the same result for every input."],
  [[1, 2.5, 4, 9], undefined],
])("finds the pattern in %j, and does not guess", (actual, pattern) => {
  expect(describePattern(actual, right)).toBe(pattern);
});
