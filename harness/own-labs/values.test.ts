import { describe, expect, test } from "vitest";
import { lacksPython } from "../sandbox/python/available.ts";
import { edited, troubles, useLabs } from "./testing/lab-folder.ts";

const open = useLabs();

const SOLUTION = `
import numpy as np
import pandas as pd
from tools import twice

PRICES = pd.read_csv("data/prices.csv")

def pool(x, mode):
    assert x.ndim == 4 and x.dtype == np.float32
    return {"max": x.max, "mean": x.mean}[mode](axis=(2, 3))

def count(labels, *, k, verbose=False):
    assert labels.dtype == np.int64
    return np.bincount(labels, minlength=k)

def vocabulary(words):
    return {word: words.count(word) for word in words}, set(words)

def is_positive(v):
    return v > 0

def safe_log(v):
    return np.where(v > 0, np.log(np.abs(v)), np.nan)

def means(table):
    return table.groupby("town")["price"].mean()

def doubled(table, options):
    assert isinstance(table, pd.DataFrame) and table["rooms"].dtype == np.int64
    return table.assign(price=twice(table["price"]) * options["factor"])

def dearest(k):
    return PRICES.nlargest(k, "price")["town"].tolist()

def spread(a, b, rate):
    assert isinstance(rate, float) and isinstance(a, tuple)
    return (a[0] - b) * rate
`;

const FILES = {
  "solution.py": SOLUTION,
  "given/tools.py": "def twice(x):\n    return 2 * x\n",
  "given/data/prices.csv": "town,price,rooms\nAy,3.5,1\nBee,1.25,2\nAy,7.5,3\nCee,2.75,2\nBee,9.5,5\n",
  "checks.py": `
import numpy as np
import pandas as pd

def some_words(n):
    return [str(word) for word in np.random.choice(["a", "B", "b", "7", "$"], n + 3)]

def some_rows(seed):
    return pd.read_csv("data/prices.csv").sample(4, random_state=seed)

def a_pair(v):
    return (v, "unused"), v * 3
`,
};

const LAB = {
  solution: "solution.py",
  sizes: { n: [1, 6], c: [1, 3], k: [3, 5] },
  inputs: {
    x: "float32[n,c,2,3]",
    mode: { oneOf: ["max", "mean"] },
    labels: { type: "int[n]", range: [0, 2] },
    words: { madeBy: "some_words" },
    v: "float[n]",
    table: { madeBy: "some_rows" },
    options: { oneOf: [{ factor: 1 }, { factor: 2.5 }] },
    "a, b": { madeBy: "a_pair" },
    rate: { oneOf: [1, 0.5] },
  },
  steps: Object.fromEntries(
    "pool count vocabulary is_positive safe_log means doubled dearest spread"
      .split(" ")
      .map((step) => [step, { values: 1 }]),
  ),
};

describe.skipIf(lacksPython("pandas"))("values of any type", async () => {
  const { grade } = lacksPython("pandas") ? {} : await open(LAB, FILES);

  test("reach the student in the solution's containers", async () => {
    const result = await grade(SOLUTION);
    expect(troubles(result)).toEqual({});
    expect(result.score).toBe(9);
  });

  test("may come back in other containers, under other names and spellings", async () => {
    const work = edited(
      SOLUTION,
      ["(axis=(2, 3))", "(axis=(2, 3)).astype(float).tolist()"],
      ["np.bincount(labels, minlength=k)", "np.bincount(labels, minlength=k).reshape(-1, 1) * 1.0"],
      [
        "{word: words.count(word) for word in words}, set(words)",
        "[{w: words.count(w) for w in words[::-1]}, sorted(set(words))[::-1]]",
      ],
      [
        "def is_positive(v):\n    return v > 0",
        "def isPositive(numbers):\n    return [bool(x > 0) for x in numbers]",
      ],
      ['["price"].mean()', '["price"].mean().to_dict()'],
      ['options["factor"])', 'options["factor"])[["rooms", "price", "town"]].reset_index(drop=True)'],
      ['["town"].tolist()', '["town"]'],
      ['"data/prices.csv"', '"C:/Users/me/lab/data/prices.csv"'],
    );
    expect(troubles(await grade(work))).toEqual({});
  });

  test("are compared exactly where they are not numbers", async () => {
    const result = await grade(
      edited(
        SOLUTION,
        ['"mean": x.mean', '"mean": x.sum'],
        ["minlength=k", "minlength=0"],
        ["for word in words}", 'for word in [*words, "extra"]}'],
        ["return v > 0", "return (v > 0).astype(int)"],
        ["np.nan)", "0)"],
        ['["price"].mean()', '["price"].mean().rename(str.lower)'],
        ["assign(price=", "assign(cost="],
        ["nlargest", "nsmallest"],
        ["(a[0] - b) * rate", "None"],
      ),
    );
    expect(result.score).toBe(0);
    expect(result.checks.map(({ message }) => message)).toEqual([
      expect.stringContaining('only when mode is "mean"'),
      expect.stringContaining("wrong shape"),
      expect.stringContaining('should not have the key "extra"'),
      expect.stringMatching(/is [01], but should be (true|false)/),
      expect.stringContaining("is 0, but should be NaN"),
      expect.stringContaining("lacks the key"),
      expect.stringContaining('should not have the key "cost"'),
      expect.stringMatching(/is the text "\w+", but should be the text "\w+"/),
      expect.stringContaining("nothing"),
    ]);
  });

  test("given modules replace a student's copy, with a note", async () => {
    const result = await grade({ "work/lab.py": SOLUTION, "work/tools.py": "def twice(x):\n    return x\n" });
    expect(troubles(result)).toEqual({});
    expect(result.notes.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^work\/tools.py differs/),
    ]);
  });
});

const TYPESCRIPT = `
import { Matrix } from "ml-matrix";
interface Line { slope: number; offset: number }
const mean = (xs: number[]): number => xs.reduce((a, b) => a + b, 0) / xs.length;
export function centre(xs: number[]): number[] { return xs.map((x) => x - mean(xs)); }
export const fitLine = (xs: number[], ys: number[]): Line => {
  const [dx, dy] = [centre(xs), centre(ys)];
  const slope = mean(dx.map((x, i) => x * dy[i])) / mean(dx.map((x) => x * x));
  return { slope, offset: mean(ys) - slope * mean(xs) };
};
export const gram = (X: number[][]): Matrix => new Matrix(X).transpose().mmul(new Matrix(X));
`;

describe.skipIf(lacksPython())("without scenarios, any language may hand in", () => {
  const lab = {
    sizes: { n: [3, 9], d: [1, 3] },
    inputs: { xs: "float[n]", ys: { madeBy: "noisy" }, X: "float[n,d]" },
    steps: { centre: { values: 1 }, fitLine: { values: 2 }, gram: { values: 1 } },
  };
  const python = `
import numpy as np
def centre(v): return v - v.mean()
def fit_line(x, y):
    slope = centre(x) @ centre(y) / (centre(x) @ centre(x))
    return {"slope": slope, "offset": y.mean() - slope * x.mean()}
def gram(X): return X.T @ X
`;
  const checks = "export const noisy = (xs: number[]) => xs.map((x) => 2 * x + Math.random());";

  test("for a solution in TypeScript", async () => {
    const { grade } = await open(
      { ...lab, solution: "solution.ts" },
      { "solution.ts": TYPESCRIPT, "checks.ts": checks },
    );
    const carried = { "centre/values": "failed", "fitLine/values": "carried" };
    expect(troubles(await grade({ "lab.ts": TYPESCRIPT }))).toEqual({});
    expect(troubles(await grade(python))).toEqual({});
    expect(troubles(await grade(edited(python, ["v.mean()", "v.max()"])))).toEqual(carried);
    expect(troubles(await grade({ "lab.ts": edited(TYPESCRIPT, ["x - mean(xs)", "x"]) }))).toEqual(carried);
  });

  test("for a solution in Python", async () => {
    const inputs = { ...lab.inputs, v: "float[n]", x: "float[n]", y: { madeBy: "noisy" } };
    const { grade } = await open({ ...lab, inputs }, { "solution.py": python, "checks.ts": checks });
    expect(troubles(await grade({ "lab.ts": TYPESCRIPT }))).toEqual({});
    expect(troubles(await grade({ "lab.ts": edited(TYPESCRIPT, ["x - mean(xs)", "x"]) }))).toEqual({
      "centre/values": "failed",
      "fitLine/values": "carried",
    });
  });
});

test.skipIf(lacksPython())("a rare 0/0 in the solution is not asked of students", async () => {
  const lab = { inputs: { a: { type: "int", range: [0, 9] } }, steps: { share: { values: 1 } } };
  const share = (body) => `import numpy as np\ndef share(a):\n    return ${body}\n`;
  const { grade } = await open(lab, { "solution.py": share("np.float64(a * a) / a") });
  expect((await grade(share("a"))).score).toBe(1);
});
