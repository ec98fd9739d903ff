import { expect, test } from "vitest";
import { lowestAt } from "./numbers.ts";

test("the first of the lowest is found in a list of any length", () => {
  expect(lowestAt([...Array(500_000).fill(2), 1, 1])).toBe(500_000);
});
