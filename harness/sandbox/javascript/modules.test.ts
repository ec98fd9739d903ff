import { describe, expect, test } from "vitest";
import { call, MEAN, useSandbox, valueFrom } from "./testing/sandbox.ts";

const open = useSandbox(["ml-matrix.solve", "ml-matrix.SVD", "ml-matrix.Matrix.mmul"]);

describe("a step is found and runs", () => {
  test.each(
    Object.entries({
      "as an ESM export": `export const meanOf = ${MEAN}`,
      "under another name": `const m = ${MEAN}, n = 2\nexport { m as mean_of, n, misspelt }`,
      "in a default object": `export default ({ MeanOf(xs) { return this.sum(xs) / 3 }, sum: () => 6 })`,
      "in a default class": `export default class { static meanOf = ${MEAN} }`,
      "as a default function": `export default async function meanOf(xs) { return (${MEAN})(xs) }`,
      "when never exported": `#!/usr/bin/env node\nfunction meanOf(xs) { for (i = 0, s = 0; i < 3; i++) s += xs[i]; return s / 3 }`,
      "in a UMD wrapper": `(function (root) { root.meanOf = ${MEAN} })(typeof module === "object" ? module.exports : this)`,
      "in a mixed file": `import "ml-matrix"; export const a = 1; const r = require("seedrandom"); module.exports = { meanOf: ${MEAN} }`,
      "before a top-level return": `exports.meanOf = ${MEAN}\nif (require.main !== module) return\nfor (;;);`,
      "after top-level await": `const { f } = await new Promise((r) => setTimeout(r, 60000, { f: ${MEAN} }))\nexport { f as meanOf }`,
      "with import.meta": `import { createRequire } from "node:module"
        const require = createRequire(import.meta.url), { Matrix } = require("ml-matrix")
        if (import.meta.main || import.meta.url === "file://" + process.argv[1]) for (;;);
        export const meanOf = (xs) => Matrix.rowVector(xs).mean()`,
      "in TypeScript with type errors": {
        "lab.ts": `import type { T } from "./nowhere"; import util = require("./util"); import { Unused } from "./types"
          enum Kind { A = 1, B }; namespace N { export const one = 1 }
          class Box { constructor(public value: number) {} }
          export function meanOf(xs: string): boolean { return new Box(util.sum(xs) / (Kind.B + N.one)).value }`,
        "util.ts": "export = { sum: (xs: any) => xs.reduce((a, b) => a + b) }",
      },
      "through every spelling of a path": {
        "src/lab.ts": `import a from "./a.js"; import * as b from "../lib"; import c from "./c.json" with { type: "json" }
          const d = await import("./D"); export const meanOf = () => a * b.one * c.one * d.default.one`,
        "src/a.ts": "export default await Promise.resolve(2)",
        "lib/index.js": `export * from "./one.cjs"`,
        "lib/one.cjs": "exports.one = 1",
        "src/c.json": '{"one": 1}',
        "src/d.js": "module.exports = { one: 1 }",
        "scratch.js": "this does not parse",
      },
      "in a module that the entry loaded": {
        "main.js": `import "./steps.js"`,
        "steps.js": `const meanOf = ${MEAN}`,
      },
      "in the entry before a module": {
        "main.js": `import "./old.js"; const meanOf = ${MEAN}`,
        "old.js": "export const meanOf = () => 0",
      },
      "across a cycle, with live bindings": {
        "a.js": `import { bump, count } from "./b.js"; export const step = 2; export function meanOf() { bump(); return count }`,
        "b.js": `import { step } from "./a.js"; await 0; export let count = 0; export function bump() { count += step }`,
      },
    }),
  )("%s", async (_, files) => {
    const session = await open(files);
    expect(session.loaded).toMatchObject({ steps: ["meanOf"], notes: [], confined: true });
    expect(await valueFrom(session, "meanOf", [1, 2, 3])).toBe(2);
  });
});

test("every import style of the two libraries works", async () => {
  const session = await open(`
    import A, { Matrix as B } from "ml-matrix"; import * as all from "ml-matrix"; import { Matrix as C } from "npm:ml-matrix@6"
    import r1 from "seedrandom"; import * as r2 from "seedrandom"; import { alea } from "seedrandom"
    const classes = [A, A.Matrix, C, all.Matrix, all.default, require("ml-matrix").Matrix, (await import("ml-matrix")).Matrix]
    const makers = [r1, r2, r2.default, require("seedrandom"), (await import("seedrandom")).default]
    export const probe = () => [classes.every((c) => c === B), makers.map((make) => make("hello.")()),
      alea("a")() === require("seedrandom/lib/alea")("a")()]`);
  expect(await valueFrom(session, "probe")).toEqual([true, Array(5).fill(0.9282578795792454), true]);
  expect(session.loaded.functionNames).toEqual(["probe"]);
});

test("several entries each give their steps, even beside a broken one", async () => {
  const files = {
    "a.js": `export const meanOf = ${MEAN}`,
    "b.ts": "\nlet = = 1",
    "c.js": "function probe() {}",
  };
  const { loaded } = await open(files, Object.keys(files));
  expect(loaded.steps).toEqual(["meanOf", "probe"]);
  expect(loaded.failure).toBeUndefined();
  expect(loaded.notes).toMatchObject([{ location: { file: "b.ts", line: 2 } }]);
});

test.each([
  [{ "lab.js": "// one\nexport function meanOf(xs {" }, "lab.js", 2],
  [{ "lab.ts": 'import "./b"\nexport const meanOf = () => 2', "b.ts": "type A = 1\n\nconst = 3" }, "b.ts", 3],
  [{ "lab.ts": "type A = 1\n\nexport const meanOf = () => /(/" }, "lab.ts", 3],
  [{ "lab.js": "function a() {\n  export function meanOf() {}\n}" }, "lab.js", 2],
  [{ "lab.js": "export function meanOf() {\n\n  return 010\n}" }, "lab.js", 3],
])("a syntax error is a failure with its file and line (%#)", async (files, file, line) => {
  const session = await open(files);
  expect(session.loaded).toMatchObject({ steps: [], failure: { location: { file, line } } });
  expect(await call(session, "meanOf", [1])).toMatchObject({
    kind: "crashed",
    message: expect.stringContaining("SyntaxError"),
  });
});

test("an error carries the student's own line, through types and libraries", async () => {
  const session = await open({
    "lab.ts": `export { probe } from "./deep/probe"`,
    "deep/probe.ts": `import { Matrix } from "ml-matrix"\ninterface A {\n a: 1\n}\nexport const probe = (xs: number[]) =>\n xs\n .map(Number)\n .map(() => new Matrix([[1], [1, 2]]))`,
  });
  expect(await call(session, "probe", [1])).toMatchObject({
    kind: "threw",
    message: "RangeError: Inconsistent array dimensions",
    location: { file: "deep/probe.ts", line: 8 },
  });
});

test("what cannot be imported costs nothing until it is used", async () => {
  const session =
    await open(`import fs, { readFileSync } from "node:fs"; const { plot } = require("nodeplotlib")
    export const meanOf = ${MEAN}
    export const probe = () => readFileSync("x")
    export const centre = () => new plot.Figure()`);
  expect(session.loaded).toMatchObject({ notes: [], functionNames: ["meanOf", "probe", "centre"] });
  expect(await valueFrom(session, "meanOf", [2])).toBe(2);
  const message = expect.stringContaining('"node:fs" is not available');
  expect(await call(session, "probe")).toMatchObject({ message, location: { line: 3 } });
  expect(await call(session, "centre")).toMatchObject({ message: expect.stringContaining('"nodeplotlib"') });
});

test("forbidden names throw under any alias, but the library may use them", async () => {
  const session = await open(`import M, { solve, SingularValueDecomposition, pseudoInverse } from "ml-matrix"
    const uses = [() => solve([[1]], [[1]]), () => new SingularValueDecomposition([[1]]), () => M.eye(1).mmul([[1]]),
      () => pseudoInverse([[2]])]
    export const probe = (index) => uses[index]()`);
  const outcomes = await session.run({ step: "probe", calls: [[0], [1], [2], [3]], cpuSeconds: 2 });
  expect(outcomes).toMatchObject([
    { message: expect.stringContaining("ml-matrix.solve is not allowed"), location: { line: 2 } },
    { message: expect.stringContaining("ml-matrix.SVD is not allowed") },
    { message: expect.stringContaining("ml-matrix.Matrix.mmul is not allowed") },
    { value: [[0.5]] },
  ]);
});

test("node:util formats values", async () => {
  const session = await open(`import { format, inspect } from "node:util"
    export const probe = (xs) => format("%d: %s", 1, inspect({ xs }, { depth: null }))`);
  expect(await valueFrom(session, "probe", [2])).toBe("1: { xs: [ 2 ] }");
});

test("node:util turns callbacks into promises", async () => {
  const session = await open(`import { promisify } from "node:util"
    const doubled = promisify((x, done) => done(null, 2 * x))
    export const probe = async ([x]) => doubled(await promisify(setTimeout)(1, x))`);
  expect(await valueFrom(session, "probe", [2])).toBe(4);
});

test("a step may use the parts of Node that only compute or print", async () => {
  const session =
    await open(`import { Buffer as Imported } from "node:buffer"; import Emitter from "node:events"
    import { EOL } from "node:os"; import { randomInt, randomBytes } from "node:crypto"; import assert from "node:assert"
    export function probe() {
      process.stdout.clearLine(0); process.stdout.write(Buffer.from("ZMOpasOg", "base64")); process.stdout.write(EOL)
      let heard = 0
      new Emitter().on("epoch", (n) => { heard += n }).emit("epoch", 2)
      const target = new EventTarget(); target.addEventListener("epoch", () => heard++); target.dispatchEvent(new Event("epoch"))
      assert.throws(() => assert.match("a", /b/)); assert.equal(1, "1"); assert.throws(() => assert.strictEqual(1, "1"))
      assert.deepStrictEqual({ a: 1, b: [2] }, { b: [2], a: 1 }); assert.notDeepStrictEqual({ a: [1] }, { a: [1, 2] })
      return [heard, Imported === Buffer, randomInt(4, 5), randomBytes(3).length, crypto.randomUUID().length, new AbortController().signal.aborted]
    }`);
  expect(await valueFrom(session, "probe", [])).toEqual([3, true, 4, 3, 36, false]);
  expect(session.printed().text).toBe("déjà\n");
});

test("matrices are copied as the package itself copies them", async () => {
  const uses = `const m = new M.Matrix([[1, -0, 3], [NaN, 5, 6]])
    class Corner extends M.Matrix { *entries() { yield [1, 1, 7] } }
    const sources = [m, new M.MatrixTransposeView(m), M.SymmetricMatrix.ones(2), new M.Matrix(0, 2), new Corner(2, 2)]
    return sources.flatMap((from) => [from.clone(), new M.Matrix(from), M.Matrix.copy(from, M.Matrix.ones(3, 3))])
      .map((copy) => copy.to2DArray())`;
  const session = await open(`import * as M from "ml-matrix"; export function probe() { ${uses} }`);
  expect(await valueFrom(session, "probe")).toEqual(new Function("M", uses)(await import("ml-matrix")));
});

test("a program may put a Buffer of its own in the place of Node's", async () => {
  const session = await open("globalThis.Buffer = 1; export const probe = () => ++globalThis.Buffer");
  expect(await valueFrom(session, "probe")).toBe(2);
});
