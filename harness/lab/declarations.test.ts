import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { wantsOf } from "../own-labs/setting/coverage.ts";
import { drawOf, simplerDraws } from "../own-labs/setting/draws.ts";
import { planLab } from "../own-labs/setting/plan.ts";
import { leavesOf } from "../values/boxes.ts";
import { declarationOf, inline, LabProblem, scopeOf } from "./declarations.ts";
import { readFolder } from "./folder.ts";
import { loadLab } from "./load.ts";
import { ODDITIES, oddityKey } from "./oddities.ts";

const folder = mkdtempSync(join(tmpdir(), "labgrade-declarations-"));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "solution.py"), "def f(x, constructor=1): pass\ndef g(n): pass\nTABLE = 1\n");
writeFileSync(
  join(folder, "checks.py"),
  "def use(student, x): pass\ndef rule(result, x): pass\ndef again(x): pass\ndef bare(): pass\n",
);

/** Mostly the first, so that most labs get past the first refusal. */
const mostly = (usual, ...odd) =>
  fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: fc.oneof(...odd), weight: 1 });
const among = fc.constantFrom;
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const junk = fc.jsonValue({ maxDepth: 1 });

const name = mostly(
  among("x", "n", "d"),
  among("constructor", "__proto__", "seed", "x, n", "result", "", "1"),
);
const length = mostly(among("n", " d", "1", "3"), among("0", "", "x", "n+1", "1000001", "9".repeat(30)));
const type = mostly(
  fc
    .tuple(
      among("float", "int", "bool", "float16", "float32", "int8", "uint8"),
      fc.array(length, { maxLength: 3 }),
    )
    .map(([dtype, lengths]) => (lengths.length > 0 ? `${dtype}[${lengths}]` : dtype)),
  fc.stringMatching(/^(float|int|uint)?[[\], n1]{0,5}$/),
  fc.string(),
);
const end = fc.oneof(
  fc.integer({ min: -9, max: 300 }),
  among(0.1, 1e-9, 1e-320, 1 + 1e-15, 1, 1e15, 1e15 + 1, 2 ** 63, 1e308, -1e308),
);
const range = mostly(
  fc.tuple(end, end).map((ends) => ends.sort((a, b) => a - b)),
  junk,
);
const drawn = fc.record(
  { type, range, with: fc.array(among(...Object.keys(ODDITIES)), { minLength: 1, maxLength: 2 }) },
  { requiredKeys: ["type"] },
);
const input = mostly(
  fc.oneof(type, drawn, drawn),
  fc.record({ oneOf: fc.array(junk, { maxLength: 3 }) }),
  fc.record({ madeBy: among("g", "f", "again", "bare", "TABLE", "constructor") }),
  junk,
);
const size = mostly(among([0, 2], [1, 4], [2, 3], 2), among([1, 1001], [3, 1], 0.5), junk);
const declared = (value) => mostly(fc.constant(undefined), fc.dictionary(name, value, { maxKeys: 2 }));
const helper = (usual) => mostly(fc.constant(undefined), among(usual, usual, "bare", "f", "constructor"));
const check = fc.record({
  points: fc.constant(1),
  scenario: helper("use"),
  judge: helper("rule"),
  ignores: mostly(fc.constant(undefined), fc.array(name, { maxLength: 2 })),
  sizes: declared(size),
  inputs: declared(input),
});
const labFile = fc.record({
  sizes: fc.record({ n: size, d: size }),
  inputs: fc.tuple(input, some({ constructor: type })).map(([x, other]) => ({ x, ...other })),
  steps: fc.dictionary(
    mostly(fc.constant("f"), among("g", "TABLE", "program", "constructor", "__proto__")),
    mostly(fc.dictionary(mostly(fc.constant("values"), name), check, { minKeys: 1, maxKeys: 1 }), junk),
    { minKeys: 1, maxKeys: 1 },
  ),
});

async function checksOf(file) {
  writeFileSync(join(folder, "lab.json"), JSON.stringify(file));
  const lab = loadLab(folder);
  return (await planLab(lab, readFolder(lab.folder))).checks;
}

function expectAsDeclared(inputs, draw) {
  for (const [name, { kind, dtype, dimensions, range: [low, high] = [-9, 9] }] of inputs) {
    if (kind !== "drawn") continue;
    const leaves = leavesOf(draw[name]);
    expect(leaves.length).toBe(dimensions.reduce((count, length) => count * (draw[length] ?? length), 1));
    const fits = (leaf) =>
      (dtype.startsWith("float") || Number.isSafeInteger(Number(leaf))) &&
      ((leaf >= low && leaf <= high) || (leaf === 0 && draw[oddityKey(name)] === "zeros"));
    expect(leaves.filter((leaf) => !fits(leaf))).toEqual([]);
  }
}

test("a lab file is refused in our own words, or gives the inputs that it declares", async () => {
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(labFile, async (file) => {
      const checks = await checksOf(file).catch((error) => {
        if (error instanceof UsageError || error instanceof LabProblem) return [];
        throw error;
      });
      for (const check of checks) {
        accepted++;
        for (const [seed, { fixed }] of [{ fixed: {} }, ...wantsOf(check)].entries()) {
          const draw = drawOf(check.inputs, seed, fixed);
          expectAsDeclared(check.inputs, draw);
          if (seed > 0) continue;
          for (const simpler of simplerDraws(check.inputs, draw)) expectAsDeclared(check.inputs, simpler);
        }
      }
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(accepted).toBeGreaterThan(60);
});

test("a narrow range far from zero is drawn, if enough of its numbers differ", async () => {
  const labOf = (type) => ({
    inputs: { x: { type, range: [1e9, 1e9 + 1] } },
    steps: { f: { values: { points: 1, judge: "rule" } } },
  });
  const [{ inputs }] = await checksOf(labOf("float[40]"));
  const draw = drawOf(inputs, 1);
  expectAsDeclared(inputs, draw);
  expect(new Set(draw.x).size).toBe(40);
  await expect(checksOf(labOf("float[100000]"))).rejects.toThrow("too close");
  await expect(checksOf(labOf("float32[40]"))).rejects.toThrow("too close");
});

test("a printed declaration reads back the same", () => {
  const read = (x) => scopeOf({ inputs: { x } }, {}, "").get("x");
  const isValid = (declaration) => {
    try {
      return read(declaration);
    } catch (error) {
      if (error instanceof LabProblem) return false;
      throw error;
    }
  };
  const declarations = drawn.filter(({ range = [0, 0] }) => Array.isArray(range) && range.length === 2);
  fc.assert(
    fc.property(fc.oneof(type, declarations).filter(isValid), fc.jsonValue(), (declaration, json) => {
      const input = read(declaration);
      expect(read(JSON.parse(inline(declarationOf(input))))).toEqual(input);
      expect(JSON.stringify(JSON.parse(inline(json)))).toBe(JSON.stringify(json));
    }),
    { seed: 1, numRuns: 300 },
  );
});
