import { expect, test } from "vitest";
import { regionsIn } from "./markers.ts";

test("a SOLUTION heading opens an answer only when END SOLUTION closes it", () => {
  const answer = "### SOLUTION\nx = 1\n### END SOLUTION\n";
  expect(regionsIn(`a = 0\n${answer}# SOLUTION\nb = 2\n`, "lab.py")).toEqual([
    { from: 6, to: 6 + answer.length, isAnswer: true },
  ]);
});
