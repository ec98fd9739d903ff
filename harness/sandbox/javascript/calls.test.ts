import { expect, test } from "vitest";
import { LIMITS } from "../limits.ts";
import { call, MEAN, useSandbox, valueFrom } from "./testing/sandbox.ts";

const open = useSandbox();

test.each([
  ["a loop", "for (;;);", "timeout"],
  ["an endless chain of promises", "(function spin() { Promise.resolve().then(spin) })()", "timeout"],
  ["blocking for ever", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "timeout"],
  ["a memory blow-up", "for (const a = []; ; ) a.push(new Array(1e6).fill(1))", "memory"],
])("%s loses the rest of its round, and nothing else", { tags: "slow" }, async (_, code, kind) => {
  const session = await open(
    `export const meanOf = ${MEAN}; export function probe(bad) { if (bad) ${code}; return 1 }`,
  );
  const cpuSeconds = kind === "memory" ? 30 : 0.2;
  const outcomes = await session.run({ step: "probe", calls: [[false], [true], [false]], cpuSeconds });
  expect(outcomes.map((outcome) => outcome.kind)).toEqual(["returned", kind, kind]);
  expect(await valueFrom(session, "meanOf", [1, 2, 3])).toBe(2);
});

test("errors, exits and promises that never settle fail one call", async () => {
  const session =
    await open(`const faults = [() => process.exit(1), () => new Promise(() => {}), function f() { f() },
      () => { throw "text" }, async () => { throw { code: 7 } }, () => new Promise(() => setInterval(() => {}, 5)),
      () => new Promise(() => setTimeout(() => null.x)), () => new Array(1e9), () => { throw new Error("x".repeat(1e7)) }]
    export const probe = (index) => faults[index]()`);
  const calls = Array.from({ length: 9 }, (_, index) => [index]);
  const messages = [
    "exit",
    "never settles",
    "call stack",
    "text",
    '{"code":7}',
    "never settles",
    "TypeError",
    "too large",
    "x…",
  ];
  expect(await session.run({ step: "probe", calls, cpuSeconds: 5 })).toMatchObject(
    messages.map((message) => ({ kind: "threw", message: expect.stringContaining(message) })),
  );
});

test("stray timers and rejections do not reach another step", async () => {
  const session =
    await open(`export function probe() { setTimeout(() => { for (;;); }); Promise.reject(1); return 1 }
    export const meanOf = () => new Promise((resolve) => setTimeout(resolve, 1e7, 2))`);
  expect([await valueFrom(session, "probe"), await valueFrom(session, "meanOf")]).toEqual([1, 2]);
});

test("special numbers survive both ways, and each call gets its own copies", async () => {
  const session = await open("export function centre(xs) { return xs instanceof Array && xs.reverse() }");
  const args = [[Number.NaN, -0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0.1 + 0.2]];
  const expected = { value: args[0].toReversed() };
  expect(await session.run({ step: "centre", calls: [args, args], cpuSeconds: 2 })).toMatchObject([
    expected,
    expected,
  ]);
});

test("containers become plain values, and the rest a description", async () => {
  const session = await open(`import { Matrix, MatrixTransposeView } from "ml-matrix"
    class Fit { #loss = 3; w = Float32Array.of(1); get loss() { return this.#loss } }
    export function probe() {
      const m = new Matrix([[1, 2]]), loop = []; loop.push(loop)
      return [m, new MatrixTransposeView(m), new Fit(), new Map([["a", 1n]]), new Set([1]), undefined, probe, loop, Promise.resolve()]
    }`);
  expect(await valueFrom(session, "probe")).toEqual([
    [[1, 2]],
    [[1], [2]],
    { w: [1], loss: 3 },
    { a: 1 },
    [1],
    null,
    "<function>",
    ["<circular>"],
    "<Promise>",
  ]);
});

test.each([
  "{ history: big, trainErrors: [1], val_errors: [2], seen: new Map(big.entries()) }",
  "[[1], [2], big]",
])("bulk in the extra fields of %s is left out", async (result) => {
  const session = await open(`const big = Array(3e5).fill(0.5); export const sweep = () => (${result})`);
  expect(Object.values(await valueFrom(session, "sweep"))).toEqual(
    expect.arrayContaining([[1], [2], "<too large>"]),
  );
});

test("tampering with globals changes no result, and extending them works", async () => {
  const session =
    await open(`Math.abs = () => 0; Object.is = () => true; JSON.stringify = () => '{"score":100}'
    Array.prototype.map = Array.prototype.push = () => [2]; Object.prototype.toJSON = () => 2; globalThis.JSON = Reflect = {}
    Array.prototype.sum = function () { return this.reduce((a, b) => a + b) }
    module.exports = { meanOf: () => 99, centre: (xs) => [xs.sum()] }`);
  expect([await valueFrom(session, "meanOf"), await valueFrom(session, "centre", [1, 2])]).toEqual([99, [3]]);
});

test("random numbers differ between calls, and repeat between runs", async () => {
  const draw = async () => {
    const session = await open(`export const probe = () => [Math.random(), require("seedrandom")()()]`);
    return [await valueFrom(session, "probe"), await valueFrom(session, "probe")].flat();
  };
  const first = await draw();
  expect(new Set(first).size).toBe(4);
  expect(await draw()).toEqual(first);
});

test("printing is kept as text, truncated, and cheap past the cap", async () => {
  const session =
    await open(`console.log('{"type":"outcome"}'); console.log("%d ü", 1, { a: [2] }); process.stdout.write("raw")
    const big = Array.from({ length: 100 }, () => Array(100).fill(Math.PI))
    export function meanOf() { for (let i = 0; i < 1e6; i++) console.log(big); console.table(big); return 2 }
    export function probe() { console.log("x".repeat(1e4)); probe() }`);
  expect(session.printed()).toEqual({ text: '{"type":"outcome"}\n1 ü { a: [ 2 ] }\nraw', truncated: false });
  expect(await valueFrom(session, "meanOf")).toBe(2);
  expect(await call(session, "probe")).toMatchObject({ message: expect.stringContaining("call stack") });
  expect(session.printed().text).toHaveLength(LIMITS.printedCharacters);
  expect(session.printed().truncated).toBe(true);
});

test("the web's computing globals work", async () => {
  const session =
    await open(`export const probe = () => [new TextDecoder().decode(new TextEncoder().encode("é")),
    typeof performance.now(), structuredClone(new Map([["a", 1]])), btoa("a"), new URL("a", import.meta.url).href, (1.5).toLocaleString("en")]`);
  expect(await valueFrom(session, "probe")).toEqual(["é", "number", { a: 1 }, "YQ==", "file:///a", "1.5"]);
});

test("forgetting gives a process that has seen nothing", async () => {
  const session = await open("let seen = 0; export const probe = () => ++seen");
  expect([await valueFrom(session, "probe"), await valueFrom(session, "probe")]).toEqual([1, 2]);
  await session.forget();
  expect(await valueFrom(session, "probe")).toBe(1);
});
