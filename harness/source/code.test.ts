import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lacksPython } from "../sandbox/python/available.ts";
import { CODE_PIECES, SEEDED, soupOf } from "../testing/soup.ts";
import { definitionOf, laidOver, sliceOf, statementsOf } from "./code.ts";
import { outlineOf } from "./outline/outline-of.ts";

const CHECKS = `"""Secret notes."""
import numpy as np, os.path as paths
from scipy import stats
LIMIT = 3
TABLE = {}
TABLE["a"] = LIMIT
x = "secret global"

def helper(v):
    return np.clip(v, 0, TABLE["a"])

# The secret check follows.
def secret(student):
    return stats.norm

@np.errstate(all="ignore")
def visible(student, x, scale=LIMIT):
    secret = f"{helper(x)}"
    return dict(x=secret)

if __name__ == "__main__":
    LIMIT = secret(None)
`;

test("a slice holds what a function names, on the same lines, and nothing else", () => {
  const slice = sliceOf({ path: "checks.py", text: CHECKS }, ["visible"]).split("\n");
  const kept = slice.flatMap((line, i) => (line ? [i + 1] : []));
  expect(kept).toEqual([2, 4, 5, 6, 9, 10, 16, 17, 18, 19]);
  expect(kept.map((line) => slice[line - 1])).toEqual(kept.map((line) => CHECKS.split("\n")[line - 1]));
});

test("a slice of TypeScript keeps its types and imports", () => {
  const text = `import { Matrix } from "ml-matrix";
import other from "./other.ts";
type Rows = number[][];
const scale = 2, unused = 3;
export const secret = () => other;
export function visible(work: any, X: Rows) { return { scale, rows: new Matrix(X) }; }`;
  expect(sliceOf({ path: "checks.ts", text }, ["visible"]).split("\n").map(Boolean)).toEqual([
    true,
    false,
    true,
    true,
    false,
    true,
    false,
  ]);
});

test.each([
  ["a.py", "def f(a: int, b=g(1, 2), /, *rest, c, d=2, **more): pass", "a b= *c *d="],
  ["a.py", "try:\n    f = lambda u, v=1: u\nexcept E:\n    pass", "u v="],
  [
    "a.py",
    "def f(old): pass\n%time x = 1\nclass F:\n    def __init__(self, k): pass\ndef f(new): pass\nf = f(1)",
    "new",
  ],
  ["a.ts", "export const f: Fit = async (X: number[][], n?: number, lam = 1, ...rest) => X;", "X n= lam="],
  ["a.js", "exports.f = function (a, { b }) {};", "a undefined"],
  ["a.ts", "export default class f<T> { constructor(private readonly k: number) {} }", "k"],
])("the parameters in %s of %s", (path, text, expected) => {
  const { parameters } = definitionOf("f", [{ path, text }]).callable;
  const spelt = parameters.map(
    ({ name, isOptional, isKeyword }) => `${isKeyword ? "*" : ""}${name}${isOptional ? "=" : ""}`,
  );
  expect(spelt.join(" ")).toBe(expected);
});

test("a mistake takes the place of what it defines, in whichever file that is", () => {
  const solution = [
    { path: "costs.py", text: "import numpy as np\ndef loss(e):\n    return 1\nBASE = loss(0)\n" },
    { path: "fit.py", text: "from costs import loss\ndef fit(): return loss(1)\n" },
  ];
  const mistake = {
    path: "mistakes/m.py",
    text: "import math\ndef loss(e):\n    return half()\ndef half(): return 0.5\n",
  };
  expect(laidOver(solution, mistake).map(({ text }) => text)).toEqual([
    "import numpy as np\nimport math\ndef half(): return 0.5\ndef loss(e):\n    return half()\nBASE = loss(0)\n",
    solution[1].text,
  ]);
});

test.for([
  ["py", "from solution import f as right\ndef f(x): return 2 * right(x)"],
  ["py", "import solution as s\ndef f(x): return 2 * s.f(s.same(x))"],
  ["py", "from solution import *\nold = f\ndef f(x): return 2 * old(x)"],
  ["js", 'import { f as right } from "../solution.js";\nexport const f = (x) => 2 * right(x);'],
  ["js", 'import * as s from "../solution.js";\nexport function f(x) { return 2 * s.f(s.same(x)); }'],
])("a mistake in %s may wrap what it replaces: %j", ([ending, text], { skip }) => {
  const right = {
    py: "def same(x): return x\ndef f(x): return x + 1\nprint(f(2))",
    js: "const same = (x) => x;\nexport function f(x) { return x + 1; }\nconsole.log(String(f(2)));",
  };
  const [laid] = laidOver([{ path: `solution.${ending}`, text: right[ending] }], {
    path: `mistakes/m.${ending}`,
    text,
  });
  skip(ending === "py" && lacksPython());
  const [command, ...flags] = ending === "py" ? ["python3"] : [process.execPath, "--input-type=module"];
  expect(execFileSync(command, flags, { input: laid.text, encoding: "utf8" }).trim()).toBe("6");
});

test("a mistake in TypeScript stays exported, and declares nothing twice", () => {
  const head = 'import { Matrix } from "ml-matrix";\n';
  const [{ text }] = laidOver([{ path: "solution.ts", text: `${head}export const f = () => 1;` }], {
    path: "mistakes/m.ts",
    text: `${head}function f() { return 2; }`,
  });
  expect(text).toBe(`${head}export function f() { return 2; }`);
});

test("any text has an outline, and statements that lie in order within it", () => {
  const property = fc.property(fc.constantFrom("a/b.py", "a/b.ts"), soupOf(CODE_PIECES), (path, text) => {
    const imported = [...outlineOf({ path, text }).imports].flatMap(({ paths }) => paths);
    expect(imported.filter((each) => each.startsWith("../"))).toEqual([]);
    const offsets = [0, ...statementsOf({ path, text }).flatMap(({ from, to }) => [from, to]), text.length];
    expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
  });
  fc.assert(property, SEEDED);
});
