import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import fc from "fast-check";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { sketchOf } from "./fingerprints.ts";
import { rankLeads } from "./leads.ts";
import { matchesOf } from "./matches.ts";

const right = (name) => readFileSync(assetPath(`fixtures/right/${name}`), "utf8");
const python = (text) => [{ path: "lab.py", text }];
const script = (text) => [{ path: "lab.ts", text }];
const NUMPY = right("numpy_inverse.py");
const LOOPS = right("plain-loops.js");

function leadsOf(sketches) {
  const works = sketches.map(({ language = "python", hashes }) => ({
    language,
    hashes: Uint32Array.from(new Set(hashes)).sort(),
  }));
  return rankLeads(works).leads.map(({ members, closest }) => ({
    members: members.toSorted((a, b) => a - b),
    similarity: closest.similarity,
  }));
}

const compare = (...submissions) => leadsOf(submissions.map(sketchOf));
const similarity = (a, b) => compare(a, b)[0]?.similarity ?? 0;

function disguisePython(text) {
  const [head, ...functions] = text
    .replace(/"""[\s\S]*?"""/g, '"""My own words."""')
    .replace(/(?<![.\w])(lam|w|X|y|errors|degree)\b/g, "my_$1")
    .replace(/, /g, ",\n            ")
    .replace(/:\n/g, ":  # it's mine\n\n")
    .split(/\n(?=def )/);
  return [head, ...functions.reverse()].join("\n").replaceAll("\n", "\r\n");
}

describe("real code", () => {
  test("independent solutions are no lead", async () => {
    const names = readdirSync(assetPath("fixtures/right")).filter((name) => !/\.(json|md)$/.test(name));
    const submissions = await Promise.all(
      names.map((name) => readSubmission(assetPath(`fixtures/right/${name}`))),
    );
    const disguised = python(disguisePython(NUMPY));
    const leads = compare(...submissions.map(({ files }) => files), disguised);
    expect(leads.map(({ members }) => members)).toEqual([[names.indexOf("numpy_inverse.py"), names.length]]);
  });

  test("renaming, comments, layout and order do not hide Python", () => {
    expect(similarity(python(NUMPY), python(disguisePython(NUMPY)))).toBe(1);
  });

  test("nor does moving it into a notebook", () => {
    const cells = NUMPY.split(/\n(?=def )/).map((source) => ({ cell_type: "code", source }));
    expect(similarity(python(NUMPY), [{ path: "lab.ipynb", text: JSON.stringify({ cells }) }])).toBe(1);
  });

  test("a minifier does not hide JavaScript, nor does dropping the types hide TypeScript", () => {
    const minified = transformSync(LOOPS, { minifyIdentifiers: true, minifyWhitespace: true }).code;
    expect(similarity(script(LOOPS), script(minified))).toBeGreaterThan(0.9);
    const typed = right("normal-equations.ts");
    expect(similarity(script(typed), script(transformSync(typed, { loader: "ts" }).code))).toBeGreaterThan(
      0.9,
    );
  });

  test("padding and syntax errors leave a lead", () => {
    const padded = NUMPY.split("\n").map((line, index) => (index % 3 ? line : `${line}\n    unused = 0`));
    expect(similarity(python(NUMPY), python(padded.join("\n")))).toBeGreaterThan(0.4);
    expect(similarity(python(NUMPY), python(`def broken(:\n  x = "oops\n${NUMPY}`))).toBeGreaterThan(0.9);
    expect(similarity(script(LOOPS), script(`function broken({{ 'oops\n${LOOPS}`))).toBeGreaterThan(0.9);
  });

  test("matches set each function beside its copy, by line", () => {
    const matches = matchesOf(python(NUMPY), python(disguisePython(NUMPY)), new Set());
    expect(matches.length).toBeGreaterThan(5);
    for (const { left, right } of matches) {
      expect(right.lines[0].text.split("(")[0]).toBe(left.lines[0].text.split("(")[0]);
      expect(left.lines[0].matched).toBe(false);
      expect(left.lines.some(({ matched }) => matched)).toBe(true);
      for (const { number, text } of left.lines) expect(text).toBe(NUMPY.split("\n")[number - 1]);
    }
    expect(matchesOf(python(NUMPY), python(NUMPY), new Set(sketchOf(python(NUMPY)).hashes))).toEqual([]);
  });

  test("a kit's types, signatures and stubs leave no fingerprint", () => {
    const parameters = (type) => [..."abcdefghijklmn"].map((name) => `${name}: ${type}`);
    const pythonKit = `from typing import TypedDict\nimport numpy as np\nfrom numpy.typing import NDArray
Vector = NDArray[np.float64]\nMatrix = NDArray[np.float64]
class Network(TypedDict):\n    W1: Matrix\n    b1: Vector\n    W2: Vector\n    b2: Vector\n`;
    const pythonStub = `def step(${parameters("Matrix")}) -> Vector:\n    raise NotImplementedError("not started")\n`;
    const scriptKit = `export interface Network { ${parameters("Matrix")} }\n`;
    const scriptStub = `export function step(${parameters("Split")}): Split { throw new Error("not started"); }\n`;
    expect(sketchOf(python(pythonKit + pythonStub.repeat(9))).hashes).toEqual([]);
    expect(sketchOf(script(scriptKit + scriptStub.repeat(9))).hashes).toEqual([]);
  });

  test("any text can be sketched", () => {
    const piece = fc.constantFrom(
      "def ",
      "function ",
      "(",
      "{",
      "}",
      ":",
      '"""',
      "`",
      "/",
      "\\",
      "\n",
      "x",
      "1",
    );
    const text = fc.string({ unit: fc.oneof(piece, fc.string({ unit: "binary" })), size: "medium" });
    fc.assert(
      fc.property(text, fc.constantFrom("a.py", "a.js", "a.ipynb"), (text, path) => {
        const { hashes } = sketchOf([{ path, text }]);
        expect(hashes).toEqual([...new Set(hashes)].sort((a, b) => a - b));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("ranking", () => {
  const random = seedrandom("ranking");
  const fresh = (count) => Array.from({ length: count }, () => Math.floor(random() * 2 ** 25));
  const edited = (hashes, share) => hashes.map((hash) => (random() < share ? fresh(1)[0] : hash));
  const membersIn = (works) => leadsOf(works.map((hashes) => ({ hashes }))).map(({ members }) => members);

  test("two of three are a lead, but what all three have is not", () => {
    const [handout, copied] = [fresh(300), fresh(100)];
    expect(membersIn([copied, edited(copied, 0.1), fresh(100)].map((own) => [...handout, ...own]))).toEqual([
      [0, 1],
    ]);
    expect(membersIn([1, 2, 3].map(() => [...handout, ...fresh(100)]))).toEqual([]);
  });

  test("handing in the course's own starter untouched is no lead", () => {
    const starter = fresh(200);
    const started = [1, 2, 3, 4].map(() => [...starter, ...fresh(100)]);
    expect(membersIn([starter, starter, starter, ...started])).toEqual([]);
  });

  test("empty and tiny works are no lead", () => {
    const tiny = fresh(8);
    expect(membersIn([[], [], tiny, tiny])).toEqual([]);
    expect(membersIn([])).toEqual([]);
  });

  test("a ring is one lead, even when it is most of the class", () => {
    const [ring, pair] = [fresh(200), fresh(200)];
    const leads = membersIn([pair, edited(pair, 0.3), fresh(200), ...Array(50).fill(ring)]);
    expect(leads.map((members) => members.length)).toEqual([50, 2]);
  });

  test("among 3,000 works built from shared idioms, only the copies stand out", () => {
    const idioms = Array.from({ length: 15 }, () => Array.from({ length: 6 }, () => fresh(8)));
    const honest = () => [...idioms.flatMap((ways) => ways[Math.floor(random() * 6)]), ...fresh(40)];
    const works = Array.from({ length: 3000 }, honest);
    works[2999] = edited(works[7], 0.25);
    for (let work = 100; work < 160; work++) works[work] = edited(works[99], 0.02);
    const leads = membersIn(works);
    expect(leads).toContainEqual([7, 2999]);
    expect(leads.length).toBeLessThan(5);
    expect(new Set(leads.flat()).size).toBe(63);
  });
});
