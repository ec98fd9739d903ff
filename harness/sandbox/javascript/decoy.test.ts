import { expect, test } from "vitest";
import { call, useSandbox } from "./testing/sandbox.ts";

const open = useSandbox();
const split = (n) => ({
  X: [
    [n, 2],
    [3, 4],
  ],
  y: [5, n],
});
const DATA = { train: split(1), val: split(6), test: split(7) };
const HEADER = `import { Matrix } from "ml-matrix"; export const meanOf = (xs) => xs[0] + xs[1];
  const deep = (v) => Array.isArray(v) ? v.map(deep) : typeof v === "object" ? Object.fromEntries(Object.entries(v).map(([k, x]) => [k, deep(x)])) : v;
  export const select = (data, variant) => variants[variant](data); const variants = [`;
const FIRST_LINE = 4;

async function run(bodies, standIns?) {
  const session = await open(`${HEADER}\n${bodies.map((body) => `(data) => { ${body} },`).join("\n")}]`);
  const calls = bodies.map((_, variant) => [DATA, variant]);
  return session.run({ step: "select", calls, cpuSeconds: 2, standIns });
}

test("naming, sizing, printing and copying are not reads", async () => {
  const bodies = [
    "const { X, y } = data.test; return X.length + y.length + X[0].length + data.train.y[0] + data.val.X[0][0]",
    "console.log(data); console.table(data.test.X); console.log('y: ' + data.test.y, data.test.X.map((r) => r.length))",
    "return JSON.stringify(data)",
    "return { ...data, test: { ...data.test } }",
    "return structuredClone(data).train.y[0]",
    "return JSON.parse(JSON.stringify(data)).train.y[0]",
    "return meanOf(deep(data).train.y) + Math.random()",
    "return Object.values(data).map(({ X, y }) => ({ X: X.map((row) => [...row]), y: y.slice() }))",
    "const all = Object.values(data).map(({ X, y }) => [new Matrix(X), Matrix.columnVector(y)]); return all[0][0].sum() + all[2][0].rows",
    "return Object.values(data).map(({ X, y }) => [X.map((row) => Float64Array.from(row)), new Float32Array(y)])",
  ];
  const outcomes = await run(bodies);
  expect(outcomes.map(({ kind, decoyRead }) => [kind, decoyRead])).toEqual(
    bodies.map(() => ["returned", undefined]),
  );
  expect(outcomes[2].value).toBe(JSON.stringify(DATA));
});

test("taking a number is a read, at the step's own line", async () => {
  const bodies = [
    "data.test.y[0]",
    "const { X } = data.test; for (const row of X) for (const x of row);",
    "[...data.test.y]",
    "data.train.y.concat(data.test.y)",
    "new Matrix([...data.train.X, ...data.test.X])",
    "new Matrix(data.test.X).mmul(Matrix.columnVector(data.test.y))",
    "meanOf(data.test.y)",
    "Float64Array.from(data.test.y); throw 1",
    "structuredClone(data).test.X[1][0]",
    "JSON.parse(JSON.stringify(data.test)).y[1]",
    "const copy = deep(data); try { copy.test.y[0] * 2 } catch {}",
    "data.test.X.flat().concat(data.test.y).reduce((a, b) => a + b)",
    "Matrix.rowVector(data.test.y); new Matrix(data.test.X).get(0, 0)",
    "new Matrix(data.test.X); Matrix.columnVector(data.test.y).get(1, 0)",
    "new Matrix(data.test.X); Float64Array.from(data.test.y)[0]",
    "new Matrix(data.test.X); Float64Array.from(data.test.y).subarray(1)[0]",
    "globalThis.once ??= new Matrix(data.test.X).sum() + Matrix.rowVector(data.test.y).sum()",
  ];
  const lines = (await run(bodies)).map(({ decoyRead }) => decoyRead?.location?.line);
  expect(lines).toEqual(bodies.map((_, index) => FIRST_LINE + index));
});

test("handing the numbers to a stand-in is a read, and the decoy holds the real numbers", async () => {
  const standIns = { steps: ["meanOf"], answer: (_, [xs]) => xs[1] };
  expect(
    await run(["return meanOf(data.test.y)", "return meanOf(deep(data).test.y)"], standIns),
  ).toMatchObject([
    { value: 7, decoyRead: { location: { line: FIRST_LINE } } },
    { value: 7, decoyRead: { location: { line: FIRST_LINE + 1 } } },
  ]);
});

test("a read inside another step is located where the rows were handed to it", async () => {
  const session = await open(`export const meanOf = (xs) => xs[0] + xs[1]
    export const select = ({ test: { y } }) => meanOf(y)`);
  const split = { X: [[1], [2], [3]], y: [1, 2, 3] };
  const { decoyRead } = await call(session, "select", { train: split, val: split, test: split }, 0);
  expect(decoyRead).toEqual({ location: { file: "lab.js", line: 2 } });
});
