import { expect, it } from "vitest";
import { GraderError } from "../../errors.ts";
import { withDeadline } from "./deadline.ts";

const OUTCOMES = { right: { kind: "returned", value: 1 }, loops: { kind: "timeout", message: "Too slow." } };

/** Any other step is still running when the deadline passes. */
async function open() {
  const deadline = new AbortController();
  const asked = [];
  function run({ step }) {
    asked.push(step);
    return step in OUTCOMES ? [OUTCOMES[step]] : new Promise(() => deadline.abort());
  }
  const session = await withDeadline({ open: () => ({ run }) }, deadline.signal).open();
  return { asked, run: (step) => session.run({ step, calls: [[]] }) };
}

it("ends the running round at the deadline, and starts no other", async () => {
  const { asked, run } = await open();
  const outOfTime = [{ kind: "timeout", message: expect.stringContaining("time ran out") }];
  expect(await run("right")).toEqual([OUTCOMES.right]);
  expect(await run("loops")).toEqual([OUTCOMES.loops]);
  expect(await run("running")).toEqual(outOfTime);
  expect(await run("right")).toEqual(outOfTime);
  expect(asked).toEqual(["right", "loops", "running"]);
});

it("does not blame code that kept to every limit", async () => {
  const { run } = await open();
  await run("right");
  await expect(run("running")).rejects.toThrow(GraderError);
});
