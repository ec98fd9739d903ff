import { expect, test } from "vitest";
import { panel } from "../../properties/panel.ts";
import { attemptStep, passedAll } from "./attempt.ts";

const cases = [1, 2, 3, 4].map((n) => ({ args: [n], expected: { w: [0] }, tolerance: 0 }));
const step = {
  returns: { kind: "record", name: "Fit", fields: { w: { kind: "vector" } } },
  checks: [{ question: { judge: "values", rule: "equality", cases, mistakes: [] } }],
};
const bulk = Array(1e5).fill(0);
const attemptReturning = (value) =>
  attemptStep(step, panel, async (calls) => calls.map(() => ({ kind: "returned", value })), []);

test("only so many results are kept, and the first still gives the diagnosis", async () => {
  const { outcomes, rulings } = await attemptReturning({ w: bulk });
  expect(outcomes.map(({ kind }) => kind)).toEqual(["returned", "returned", "crashed", "crashed", "crashed"]);
  expect(rulings[0].symptom).toContain("100000 numbers instead of 1");
});

test("extra fields do not count", async () => {
  expect(passedAll(await attemptReturning({ w: [0], history: bulk }))).toBe(true);
});
