import { expect, test } from "vitest";
import { variablesFrom } from "./variables.ts";

const told = (...values) =>
  variablesFrom(
    values.map((value) => ({ location: { file: "a.js", line: 1 }, name: "x", value })),
    () => true,
  ).map((variable) => variable.values);

test("a value that repeats is counted, but not one that only rounds alike", () => {
  expect(told([1], [1], [2])).toEqual(["[1] (2 times), then [2]"]);
  expect(told(0.123451, 0.123452)).toEqual(["0.1235, then 0.1235"]);
});

test("a line that may have run again says so", () => {
  expect(told(...Array(6).fill(7))).toEqual(["7 (6 times), …"]);
});

test("a long matrix is cut and gives its size, and a function is left out", () => {
  expect(told(Array(40).fill([1, 2]))[0]).toMatch(/^.{70}… \(40×2\)$/);
  expect(told("<function>")).toEqual([]);
});
