import { expect, test } from "vitest";
import { scopeOf } from "../../lab/declarations.ts";
import { oddityKey } from "../../lab/oddities.ts";
import { isCoarse } from "./coverage.ts";
import { drawOf } from "./draws.ts";

const scopeWith = (type, oddity) =>
  scopeOf({ sizes: { n: [2, 5], d: [1, 3] }, inputs: { X: { type, with: [oddity] } } }, {}, "");
const repeats = (items) => new Set(items.map(String)).size < items.length;

test.each([
  ["zeros", (X) => X.flat().includes(0)],
  ["ties", (X) => repeats(X.flat())],
  ["constant-column", (X) => X[0].some((first, j) => X.every((row) => row[j] === first))],
  ["repeated-rows", repeats],
])("an input with %s has that in some draws, and only in those", (oddity, has) => {
  const draws = Array.from({ length: 200 }, (_, seed) => drawOf(scopeWith("float[n,d]", oddity), seed));
  expect(draws.map(({ X }) => has(X))).toEqual(draws.map((draw) => draw[oddityKey("X")] === oddity));
  expect(new Set(draws.map(({ X }) => has(X))).size).toBe(2);
});

test("a vector cannot have a constant column", () => {
  expect(() => scopeWith("float[n]", "constant-column")).toThrow(
    "inputs.X.with: only an array of numbers with rows",
  );
});

test("labels and winners are coarse, and weights are not", () => {
  const pair = (...data) => ({ $: "tuple", data });
  expect(
    isCoarse([
      [0, 1, 1],
      [2, 0, 1, 1],
    ]),
  ).toBe(true);
  expect(isCoarse([pair(0.1, 1.3), pair(0.1, 1.4), pair(0.5, 1.5), pair(0.5, 1.6)])).toBe(true);
  expect(isCoarse([pair([0.1, 0.2], 1.3), pair([0.4], 1.4)])).toBe(false);
});
