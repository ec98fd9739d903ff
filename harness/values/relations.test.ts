import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { partsOf } from "./parts.ts";
import { describeRelation } from "./relations.ts";

const random = seedrandom("relations");
const matrix = (rows, columns) =>
  Array.from({ length: rows }, () => Array.from({ length: columns }, () => 1 + 9 * random()));
const TABLES = [matrix(3, 4), matrix(4, 3), matrix(5, 3), matrix(7, 5)];
const each = (change) => (X) => X.map((row) => row.map((x) => change(x, X)));

function relation(wrong, right = (X) => X.map((row) => row.map((x) => x + 2 / x))) {
  const comparisons = TABLES.map((X) => ({
    got: wrong(right(X), X),
    wanted: right(X),
    tolerance: 1e-6,
    inputs: { X },
  }));
  return describeRelation(comparisons, partsOf(comparisons.map(({ wanted }) => wanted)));
}

test.each([
  ["The rows are in reverse order", (R) => R.toReversed()],
  ["The columns are in reverse order", (R) => R.map((row) => row.toReversed())],
  ["The rows are right, but in another order", ([a, b, ...rest]) => [b, a, ...rest]],
  ["transposed", (R) => R[0].map((_, j) => R.map((row) => row[j]))],
  ["The columns are shifted by one", (R) => R.map((row) => [0, ...row.slice(0, -1)])],
  ["The last row is missing", (R) => R.slice(0, -1)],
  ["Only the first column is wrong", (R) => R.map((row) => row.with(0, 0))],
  ["the wrong sign", each((x) => -x)],
  ["the square root", each(Math.sqrt)],
  ["cut to a whole number", each(Math.trunc)],
  ["times n / (n − 1), where n is the number of rows of X", each((x, R) => (x * R.length) / (R.length - 1))],
  [
    "a fixed number, 25, where it should divide by the number of columns",
    each((x, R) => (x * R[0].length) / 25),
  ],
  ["rows of X, divided by the number of columns of X", each((x, R) => (x * R.length) / R[0].length)],
  ["returns X unchanged", (_, X) => X],
])("finds: %s", (words, wrong) => expect(relation(wrong)).toContain(words));

test("says which field is wrong, and which two have changed places", () => {
  const ends = (X) => ({ low: X[0], high: X[1] });
  expect(relation(({ low, high }) => ({ low, high: high.toReversed() }), ends)).toBe(
    "Only high is wrong. In high, the entries are in reverse order.",
  );
  expect(relation(({ low, high }) => ({ low: high, high: low }), ends)).toContain("as low belongs in high");
});

test("finds nothing in unrelated numbers", () => {
  for (let i = 0; i < 50; i++) expect(relation((R) => matrix(R.length, R[0].length))).toBeUndefined();
});

test("makes nothing of a first label that is right", () => {
  const labels = (count) => Array.from({ length: count }, (_, i) => i % 3);
  const told = (scale) =>
    describeRelation(
      [4, 5, 6, 7, 8].map((count) => ({
        got: labels(count).map((label, i) => scale * (i === 0 ? 1 : 1 + ((label + i * i) % 5))),
        wanted: labels(count).map((label) => scale * (1 + label)),
        tolerance: 1e-6,
        inputs: {},
      })),
      [],
    );
  expect(told(0.3)).toContain("The first entry is right");
  expect(told(1)).toBeUndefined();
});
