import fc from "fast-check";
import { expect, test } from "vitest";
import { asArrays, dressedLike, viewOf } from "./align.ts";
import { plain } from "./boxes.ts";
import { agrees } from "./numbers.ts";

const array = (data, dtype = "float64", more = {}) => ({ $: "array", dtype, data, ...more });
const tuple = (...data) => ({ $: "tuple", data });
const series = (name, index, data) => ({ $: "series", name, index, dtype: "float64", data });
const table = { $: "frame", data: [series("a", [4, 7], [1, 2]), series("b", [4, 7], [3, 4])] };
const matches = (actual, expected) => agrees(viewOf(actual, expected), plain(expected), 1e-9);

test.each([
  ["a column for a vector", array([[1], [2]]), array([1, 2])],
  ["1×1 for a number", [[3]], 3],
  ["booleans for labels", [true, false], array([1, 0], "int64")],
  ["a list for a tuple", [[1, 2], array(3)], tuple(array([1, 2]), 3)],
  ["a dict for a named tuple", { b: 2, a: 1 }, { ...tuple(1, 2), fields: ["a", "b"] }],
  [
    "keys in another order",
    {
      $: "dict",
      data: [
        [2, "y"],
        [1, "x"],
      ],
    },
    { 1: "x", 2: "y" },
  ],
  [
    "an instance with more attributes",
    { $: "object", name: "A", data: { w: 1, log: 2 } },
    { $: "object", name: "B", data: { w: 1 } },
  ],
  [
    "rows for a table",
    array([
      [1, 3],
      [2, 4],
    ]),
    table,
  ],
  ["a list for a set", ["b", "a"], { $: "set", data: ["a", "b"] }],
  ["NaN for NaN", [Number.NaN, Number.POSITIVE_INFINITY], array([Number.NaN, Number.POSITIVE_INFINITY])],
])("%s will do", (_, actual, expected) => {
  expect(matches(actual, expected)).toBe(true);
});

test.each([
  ["false for true", false, true],
  ["1 for true", 1, true],
  ["anything for nothing", 0, null],
  ["nothing for NaN", null, Number.NaN],
  ["another string", "a", "A"],
  ["a number's text", "1", 1],
  [
    "a transposed matrix",
    [
      [1, 3],
      [2, 4],
    ],
    array([
      [1, 2],
      [3, 4],
    ]),
  ],
  [
    "a flattened matrix",
    [1, 2, 3, 4],
    array([
      [1, 2],
      [3, 4],
    ]),
  ],
  ["a further key", { a: 1, b: 2 }, { a: 1 }],
  ["a list for a dict", [1], { a: 1 }],
  ["a longer tuple", tuple(1, "a", 2), tuple(1, "a")],
  [
    "columns for a table's rows",
    array([
      [1, 2],
      [3, 4],
    ]),
    table,
  ],
])("%s will not", (_, actual, expected) => {
  expect(matches(actual, expected)).toBe(false);
});

test("a value is dressed in an example's containers, and loses nothing to them", () => {
  const example = tuple(array([[0], [0]], "float32", { holder: "matrix" }), array([0, 0], "int64"), [0, 0]);
  expect(dressedLike([[1, 2, 3], [0.5], array([4, 5])], example)).toEqual(
    tuple(array([[1], [2], [3]], "float32", { holder: "matrix" }), array([0.5]), [4, 5]),
  );
});

const { value: boxedValues } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.double(), fc.integer(), fc.boolean(), fc.string(), fc.constant(null)),
    fc.array(fc.double(), { maxLength: 3 }).map((data) => array(data)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(tie("value"), { maxLength: 3 }).map((data) => tuple(...data)),
    fc.dictionary(fc.constantFrom("a", "b", "constructor"), tie("value")),
  ),
}));

test("every value matches itself, however it is dressed", () => {
  const holds = fc.property(
    boxedValues,
    boxedValues,
    (value, example) =>
      [value, plain(value), asArrays(value), dressedLike(value, value)].every((same) =>
        matches(same, value),
      ) && dressedLike(value, example) !== undefined,
  );
  fc.assert(holds, { seed: 1, numRuns: 2000 });
});

const KINDS = ["array", "series", "float", "tuple", "set", "dict", "object", "frame", "opaque", "other"];

const { value: forgedValues } = fc.letrec((tie) => {
  const list = fc.array(tie("value"), { maxLength: 2 });
  const part = fc.oneof(list, tie("value"));
  const parts = { data: part, index: part, fields: part, name: part, holder: part, indexNames: part };
  const forged = fc.record(
    { $: fc.constantFrom(...KINDS), dtype: fc.constantFrom("float64", 1), ...parts },
    { requiredKeys: ["$"] },
  );
  const columns = list.map((data) => series("a", [...data.keys()], data));
  const frames = fc.array(columns, { maxLength: 2 }).map((data) => ({ $: "frame", data }));
  const leaves = fc.constantFrom(1, 0.5, "a", null, true, { toString: 1 });
  return { value: fc.oneof({ maxDepth: 3 }, leaves, list, forged, forged, columns, frames) };
});

test("whatever only looks like a box is still read, as some value", () => {
  const examples = fc.oneof(boxedValues, forgedValues, fc.constant(table));
  const holds = fc.property(forgedValues, examples, (value, example) => {
    const views = [plain(value), viewOf(value, example), asArrays(dressedLike(value, example))];
    expect(JSON.parse(JSON.stringify(views))).toEqual(views);
  });
  fc.assert(holds, { seed: 1, numRuns: 1000 });
});

test("a record with the key $ keeps its fields", () => {
  expect(plain({ $: "set", cost: tuple(1) })).toEqual({ $: "set", cost: [1] });
});
