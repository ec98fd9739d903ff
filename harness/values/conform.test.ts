import fc from "fast-check";
import { expect, test } from "vitest";
import { ERROR_CURVES, FOLDS, MATRIX, NETWORK, NUMBER, VECTOR } from "../../properties/steps/step.ts";
import { conform } from "./conform.ts";

const curves = { trainErrors: [1, 2], valErrors: [3, 4] };

test.each([
  ["a 1×1 matrix for a number", [[2]], NUMBER, 2],
  ["a column for a vector", [[1], [2]], VECTOR, [1, 2]],
  ["a row for a vector", [[1, 2]], VECTOR, [1, 2]],
  ["a list of 1×1 results for a vector", [[[1]], [[2]]], VECTOR, [1, 2]],
  ["a scalar for a vector of one", 3, VECTOR, [3]],
  ["a flat vector for a one-column matrix", [1, 2], MATRIX, [[1], [2]]],
  ["folds of different sizes", [[0, 2], [1]], FOLDS, [[0, 2], [1]]],
  [
    "a tuple for a record",
    [
      [1, 2],
      [[3], [4]],
    ],
    ERROR_CURVES,
    curves,
  ],
  [
    "snake_case and extra fields",
    { val_errors: [3, 4], TRAIN_ERRORS: [1, 2], note: "x" },
    ERROR_CURVES,
    curves,
  ],
])("accepts %s", (_, value, shape, expected) => {
  expect(conform(value, shape)).toEqual({ value: expected });
});

test.each([
  [null, NUMBER, "but got nothing"],
  ["0.25", NUMBER, 'the text "0.25"'],
  [true, NUMBER, "a boolean"],
  [
    [
      [1, 2],
      [3, 4],
    ],
    VECTOR,
    "a 2×2 matrix",
  ],
  [[[1, 2], [3]], MATRIX, "rows of different lengths"],
  [[1, null], VECTOR, "a list that holds nothing"],
  [
    { train: [1], valErrors: [1] },
    ERROR_CURVES,
    "no field trainErrors in the result, which has {train, valErrors}",
  ],
])("refuses %j", (value, shape, words) => {
  expect(conform(value, shape).problem).toContain(words);
});

test("gives any value either a shape or a reason", () => {
  const shapes = fc.constantFrom(NUMBER, VECTOR, MATRIX, FOLDS, NETWORK, ERROR_CURVES);
  const property = fc.property(fc.jsonValue(), shapes, (value, shape) => {
    const first = conform(value, shape);
    if ("problem" in first) expect(first.problem).toMatch(/\.$/);
    else expect(conform(first.value, shape)).toEqual(first);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
