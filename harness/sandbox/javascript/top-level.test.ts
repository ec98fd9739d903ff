import { expect, test } from "vitest";
import { MEAN, useSandbox, valueFrom } from "./testing/sandbox.ts";

const open = useSandbox();

test.each([
  ["throws", "const a = 1, b = null.length, c = 3", "TypeError"],
  ["writes a file", 'require("fs").writeFileSync("out.csv", "1")', '"fs" is not available'],
  ["exits", "process.exit(0)", "process.exit()"],
  ["kills its process", 'process.kill(process.pid, "SIGKILL")', "process.kill()"],
  ["overflows the stack", "(function f() { f() })()", "call stack"],
  ["blows memory", "for (const a = []; ; ) a.push(new Float64Array(1e7).fill(1))", "memory"],
  ["never settles", "await new Promise(() => {})", "never settles"],
  ["loops", "while (true) {}", "CPU time"],
])("top-level code that %s is noted, and the functions around it are graded", async (_, code, message) => {
  const session = await open(`const meanOf = ${MEAN};
    ${code};
    const three = Math.sqrt(9), probe = () => three;
    module.exports = { meanOf, probe };`);
  expect(session.loaded.notes).toEqual([
    { message: expect.stringContaining(message), location: { file: "lab.js", line: 2 } },
  ]);
  expect([await valueFrom(session, "meanOf", [1, 3]), await valueFrom(session, "probe")]).toEqual([2, 3]);
});

test.each([
  ["an IIFE", "(function () { 'use strict'", "module.exports = { meanOf, probe } })()"],
  ["an IIFE that returns them", "export const { meanOf, probe } = (() => {", "return { meanOf, probe } })()"],
  ["UMD", "(function (make) { module.exports = make() })(function () {", "return { meanOf, probe } })"],
])("a demo that fails inside %s does not take the functions with it", async (_, opening, closing) => {
  const session = await open(`${opening}
    const meanOf = ${MEAN};
    null.length; const demo = (() => { for (const a = []; ; ) a.push(new Float64Array(1e7).fill(1)) })()
    const three = 3, probe = () => three
    ${closing}`);
  expect(session.loaded.notes).toMatchObject([{ location: { line: 3 } }, { location: { line: 3 } }]);
  expect([await valueFrom(session, "meanOf", [1, 3]), await valueFrom(session, "probe")]).toEqual([2, 3]);
});

test("a restart passes over the statement that was lost, and prints nothing twice", async () => {
  const session = await open({
    "lab.ts": `import "./helper"\nconsole.log("hello")\nexport const probe = () => globalThis.entered ?? "skipped"`,
    "helper.ts": `type T = 1\n\n{ globalThis.entered = true; await new Promise(() => {}) }`,
  });
  expect(session.loaded.notes).toMatchObject([{ location: { file: "helper.ts", line: 3 } }]);
  await session.forget();
  expect(await valueFrom(session, "probe")).toBe("skipped");
  expect(session.printed()).toEqual({ text: "hello\n", truncated: false });
});

test("after several losses only definitions are run", async () => {
  const stuck = "await (() => new Promise(() => {})).call()\n".repeat(30);
  const session = await open({
    "lab.ts": `${stuck}enum E { Two = 2 }; const two = Math.abs(E.Two); export const probe = () => two`,
  });
  expect(session.loaded.notes).toHaveLength(4);
  expect(await valueFrom(session, "probe")).toBe(2);
});

test("an async main that nothing awaits cannot take the functions with it", async () => {
  const session =
    await open(`async function main() { await 0; for (const a = []; ; ) a.push(new Float64Array(1e7).fill(1)) }
    main()
    setInterval(() => { for (;;); }, 1)
    Promise.reject(new Error("stray"))
    module.exports = { meanOf: ${MEAN} }`);
  expect(session.loaded.notes).toMatchObject([{ message: expect.stringContaining("memory") }]);
  expect(await valueFrom(session, "meanOf", [2])).toBe(2);
});

test("the usual guards and Node's harmless modules work without a note", async () => {
  const session = await open({
    "lab.js": `import assert from "node:assert/strict"; import path from "path"; import { fileURLToPath, pathToFileURL } from "url"
      const here = path.dirname(fileURLToPath(import.meta.url))
      if (process.argv[1] === fileURLToPath(import.meta.url) || import.meta.url === pathToFileURL(process.argv[1]).href) for (;;);
      const { two } = require(path.join(here, "numbers"))
      export function probe(n) { assert(n > 0); assert.deepEqual([n], [1], "not one"); return two }`,
    "numbers.js": "exports.two = 2",
  });
  expect(session.loaded).toMatchObject({ notes: [], functionNames: ["probe"] });
  expect(await valueFrom(session, "probe", 1)).toBe(2);
  expect(await valueFrom(session, "probe", 5)).toMatchObject({ message: "AssertionError: not one" });
});
