import { expect, test } from "vitest";
import { solve } from "../solve.ts";
import { STEPS } from "../steps/index.ts";
import { LESSONS } from "./index.ts";

const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toFixed(SHOWN)) : each)),
  );

const SHOWN = 3;

test.each(STEPS)("the worked example of $name is what the reference gives", ({ name, parameters }) => {
  const { args, result } = LESSONS[name].example;
  expect(args).toHaveLength(parameters.length);
  expect(rounded(solve(name, structuredClone(args)))).toEqual(result);
});
