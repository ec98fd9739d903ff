import { expect, test } from "vitest";
import { call, useSandbox } from "./testing/sandbox.ts";

const open = useSandbox();
const RIGHT = { meanOf: 2, centre: [-1, 0, 1], sweep: { trainErrors: [1, 2], valErrors: [3, 4] } };
const standIns = {
  steps: Object.keys(RIGHT),
  answer: (step, [xs]) => (Array.isArray(xs) ? RIGHT[step] : undefined),
};

async function assisted(session) {
  const [outcome] = await session.run({ step: "probe", calls: [[[1, 2, 3]]], cpuSeconds: 2, standIns });
  return outcome;
}

test.each(
  Object.entries({
    "the same file": "export function meanOf() { for (;;); } export const probe = (xs) => meanOf(xs)",
    "an alias": "const m = () => { for (;;); }, alias = m, probe = (xs) => alias(xs); export { m as meanOf }",
    "a CommonJS exports object":
      "exports.mean_of = () => { for (;;); }; exports.probe = (xs) => exports.mean_of(xs)",
    "a default object": "export default { meanOf() { for (;;); }, probe(xs) { return this.meanOf(xs) } }",
    "a frozen object": `export default Object.freeze({ two: 2, meanOf() { for (;;); },
      probe(xs) { return Reflect.set(this, "two", 3) || this.meanOf(xs) } })`,
    "a UMD wrapper": `(function (root, make) { module.exports = make() })(this, function () { "use strict"
      function meanOf() { for (;;); } function probe(xs) { return this && meanOf(xs) } return { meanOf, probe } })`,
    "a wrapper that fills a global":
      "((root) => {const meanOf = () => { for (;;); }, probe = (xs) => meanOf(xs); root.Lab = { meanOf, probe } })(self)",
    "a namespace": {
      "a.ts":
        "namespace Lab { export function meanOf() { for (;;); } export function probe(xs) { return meanOf(xs) } }",
    },
    "an import": {
      "a.js":
        'import { meanOf as m } from "./b.js"; import * as b from "./b.js"; export const probe = (xs) => m(xs) * b.meanOf(xs) / 2',
      "b.js": "export const meanOf = () => { for (;;); }",
    },
    "a require": {
      "a.js":
        'const { meanOf } = require("./b"), b = require("./b"); const probe = (xs) => meanOf(xs) * b.meanOf(xs) / 2',
      "b.js": "module.exports = { meanOf() { for (;;); } }",
    },
  }),
)("a stand-in replaces a helper reached through %s", async (_, files) => {
  expect(await assisted(await open(files))).toEqual({ kind: "returned", value: 2, called: ["meanOf"] });
});

test.each([
  ["centre", "() => Matrix.columnVector([9, 9])", "r.getColumn(0)", [-1, 0, 1]],
  ["centre", "() => Matrix.rowVector([9, 9])", "r.getRow(0)", [-1, 0, 1]],
  ["centre", "() => Float32Array.of(9)", "r.subarray(1)", [0, 1]],
  ["centre", "() => Promise.resolve([[9], [9]])", "r.then((column) => column[2])", [1]],
  ["centre", "async () => { throw 1 }", "r.then((flat) => flat[2])", 1],
  ["sweep", "() => [[9], Matrix.columnVector([9, 9])]", "[r[0], r[1].sum()]", [[1, 2], 7]],
  ["sweep", '() => new Map([["train_errors", [9]], ["val_errors", [9]]])', 'r.get("val_errors")', [3, 4]],
  [
    "sweep",
    "() => new (class R { trainErrors = []; valErrors = []; note = 5; last() { return this.valErrors.at(-1) } })()",
    "r.last() + r.note",
    9,
  ],
])("a stand-in for %s imitates %s", async (step, helper, use, value) => {
  const session = await open(`import { Matrix } from "ml-matrix"; export const ${step} = ${helper}
    export function probe(xs) { const r = ${step}(xs); return ${use} }`);
  await call(session, step, [1]);
  expect(await assisted(session)).toMatchObject({ value });
});

test.each([
  ["({ trainErrors: [9], valErrors: [9], size: () => xs.length })", "{ valErrors, size }"],
  ["[[9], [9], () => xs.length]", "[, valErrors, size]"],
])(
  "an extra field of %s comes from the student's helper, for the same arguments",
  async (result, pattern) => {
    const session = await open(`export const sweep = (xs) => ${result}
    export function probe(xs) { const ${pattern} = sweep(xs); return [valErrors, size()] }`);
    await call(session, "sweep", [1]);
    expect(await assisted(session)).toMatchObject({ value: [[3, 4], 3], beyondStandIn: ["sweep"] });
  },
);

test("the containers are those last returned, also to another step, and outlive the process", async () => {
  const session = await open(`import { Matrix } from "ml-matrix"
    export const centre = (xs, asMatrix) => asMatrix ? Matrix.columnVector(xs) : xs
    export const probe = (xs) => centre(xs, true).get(2, 0)`);
  await call(session, "centre", [1, 2]);
  expect(await call(session, "probe", [7, 8, 9])).toMatchObject({ value: 9 });
  expect(await assisted(session)).toMatchObject({ value: 1 });
  await session.forget();
  expect(await assisted(session)).toMatchObject({ value: 1 });
});

test("the student's helper runs when the arguments do not fit, and its calls count too", async () => {
  const session = await open(`export const meanOf = () => 5, centre = () => meanOf("own"), sweep = () => 0
    export const probe = (xs) => xs.length ? probe([]) : centre("own")`);
  expect(await assisted(session)).toEqual({ kind: "returned", value: 5, called: ["centre", "meanOf"] });
});
