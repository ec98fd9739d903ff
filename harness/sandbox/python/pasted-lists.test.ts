import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { withCheapLists } from "./pasted-lists.ts";
import { OPTIONS, probe } from "./testing/small-lab.ts";

const long = (item) => `[${`${item},\n`.repeat(Math.ceil(100_000 / item.length))}]`;

test("a long list keeps its values and their types", () => {
  const list = long(
    `0, 00, -0.0, 1., +.5, 1e3, 01.5, 12345678901234567890123, (1), (1,), (), [[], ("é'", '"')], # why\nNone, True`,
  );
  const [plain, cheap] = [list, withCheapLists(list)];
  expect(cheap).toContain("json");
  const input = `# coding: utf-8\nprint(repr(${plain}) == repr(${cheap}))`;
  expect(String(execFileSync("python3", ["-"], { input })).trim()).toBe("True");
});

test("a long list can index an array", () => {
  const cheap = withCheapLists(`np.arange(3)[${long("2")}]`);
  expect(cheap).toContain("np.arange(3)[(__import__");
});

test.each([`'''${long("1")}'''`, long("x"), long("1 2"), long("'a\\n'"), long("1").slice(0, -1)])(
  "what is not a plain list stays as it is (%#)",
  (source) => expect(withCheapLists(source) === source).toBe(true),
);

test("three megabytes of list fit in the sandbox, and the lines after them keep their numbers", async () => {
  const sandbox = createSandbox(OPTIONS);
  onTestFinished(() => sandbox.close());
  const source = `DATA = [\n${"7, ".repeat(1e6)}\n]\ndef probe():\n    raise ValueError(sum(DATA))`;
  expect(await probe(sandbox, source)).toMatchObject({
    message: "ValueError: 7000000",
    location: { line: 5 },
  });
});
