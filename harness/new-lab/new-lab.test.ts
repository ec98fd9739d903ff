import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { graderForSeed } from "../graders/seeded-grader.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { loadLab } from "../lab/load.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { documented } from "./hints.ts";
import { isKept, newLab } from "./new-lab.ts";
import { summaryOf } from "./summary.ts";

const MACHINE = { python: "python3", allowUnconfined: true };
const root = mkdtempSync(join(tmpdir(), "labgrade-new-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function written(files) {
  const folder = mkdtempSync(join(root, "work-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function labFrom(files) {
  const folder = written(files);
  const made = await newLab(join(folder, Object.keys(files)[0]), join(folder, "lab"), MACHINE);
  const declared = (step) => made.fates.find(({ name }) => name === step).design.inputs;
  return { ...made, declared, steps: made.fates.filter(isKept).map(({ name }) => name) };
}

/** On a seed that the lab was not made with. */
async function failedSteps(folder, name, code) {
  const grader = await graderForSeed({ lab: loadLab(folder), seed: "another", ...MACHINE });
  try {
    const { findings } = await grader.examine(await readSubmission(join(written({ [name]: code }), name)));
    return findings.verdicts.filter(({ status }) => status !== "passed").map(({ step }) => step);
  } finally {
    await grader.close();
  }
}

const PYTHON = `
import numpy as np
from helpers import load_points

def half_mse(y, tx, w):
    """
    >>> half_mse(np.array([1, 2]), np.array([[1, 3], [2, 5]]), np.array([0.5, 1]))
    """
    return np.sum((y - tx @ w) ** 2) / (2 * len(y))

def make_folds(y, k_fold, seed):
    order = np.random.default_rng(seed).permutation(len(y))
    return order[: len(y) // k_fold * k_fold].reshape(k_fold, -1)

def fold_mean(y, folds, k):
    return y[folds[k]].mean()

def surprise(probs, labels):
    """
    probs: shape (N, C)
    labels: class labels, of shape (N,)
    """
    return -np.log(probs[np.arange(len(labels)), labels]).mean()

def dense_forward(x, w):
    """
    - x: of shape (N, D)
    - w: of shape (D, M)
    """
    cache = (x, w)
    return x @ w, cache

def dense_backward(dout, cache):
    return dout @ cache[1].T

def drop_forward(x):
    cache = np.random.RandomState(0).rand(*x.shape) < 0.5
    return x * cache, cache

def drop_backward(dout, cache):
    return dout * cache

def length(v: list[float], kind="l2"):
    return sum(map(abs, v)) if kind == "l1" else sum(a * a for a in v) ** 0.5

def centre(X):
    X -= X.mean(0)

def axes(X):
    return np.linalg.svd(X)[2]

def describe(model):
    return model.weights

class Scaler:
    def fit(self, X):
        self.mean = X.mean(0)
    def transform(self, X):
        return X - self.mean

def plot_points(y):
    pass

if __name__ == "__main__":
    y = load_points("data/points.csv")
    folds = make_folds(y, 3, 1)
    print([fold_mean(y, folds, k) for k in range(3)])
`;

describe.skipIf(lacksPython())("a Python solution", () => {
  test("gives a lab that passes other right work and fails wrong work", { timeout: 120_000 }, async () => {
    const lab = await labFrom({
      "week3.py": PYTHON,
      "helpers.py": "import numpy as np\ndef load_points(path):\n    return np.loadtxt(path)\n",
      "data/points.csv": "1.5\n-2\n3\n4.5\n0\n7\n",
      "marks.csv": "private\n",
    });
    expect(lab.steps).toEqual([
      "half_mse",
      "fold_mean",
      "surprise",
      "dense_forward",
      "dense_backward",
      "length",
      "centre",
      "axes",
      "Scaler",
    ]);
    expect(lab.declared("half_mse")).toEqual({ y: "float[n]", tx: "float[n,d]", w: "float[d]" });
    expect(lab.declared("fold_mean").folds).toEqual({ madeBy: "make_folds" });
    expect(lab.declared("length").kind).toEqual({ oneOf: ["l2", "l1"] });
    expect(lab.materials.given.map(({ path }) => path)).toEqual(["helpers.py", "data/points.csv"]);
    expect(readFileSync(join(lab.folder, "week3.py"), "utf8")).toBe(PYTHON);
    expect(readFileSync(join(lab.folder, "lab.json"), "utf8").split("\n").length).toBeLessThan(40);
    const summary = summaryOf(lab);
    for (const step of ["make_folds", "drop_forward", "drop_backward"])
      expect(summary).toContain(`${step}: it draws random numbers`);
    expect(summary).toMatch(/describe: .*no attribute 'weights'/);
    expect(summary).toContain('"X_new": "float[m,d]" in Scaler');

    const work = PYTHON.replace("cache = (x, w)", "cache = {'w': w}")
      .replace("cache[1].T", "cache['w'].T")
      .replace("np.linalg.svd(X)", "-np.linalg.svd(X)")
      .replace("(2 * len(y))", "(2 * len(w))")
      .replace("X - self.mean", "X - X.mean(0)");
    expect(await failedSteps(lab.folder, "week3.py", work)).toEqual(["half_mse", "Scaler"]);
  });

  test("in a notebook has its cells watched, and keeps its answers out of given/", {
    timeout: 120_000,
  }, async () => {
    const cells = [
      "%matplotlib inline\nimport numpy as np",
      "def count_words(text, stop):\n    return len([word for word in text.split() if word not in stop])",
      "def apply_twice(f, z):\n    return f(f(z))\ndef halve(z):\n    return z / 2",
      "count_words('a cat sat', ['a']), count_words('the old dog', ['a'])\napply_twice(halve, np.ones((3, 2)))",
      "from total import total\nfrom tables import LIMIT",
      "def build_folds(y, k_fold):\n    return np.arange(len(y) // k_fold * k_fold).reshape(k_fold, -1)",
      "def first_fold(y, folds):\n    return y[folds[0]]\nfirst_fold(np.ones(4), np.array([[3, 2], [0, 1]]))",
    ].map((source) => ({ cell_type: "code", source }));
    const lab = await labFrom({
      "lab.ipynb": JSON.stringify({ cells, nbformat: 4 }),
      "total.py": "def total(values):\n    return sum(values)\n",
      "tables.py": "LIMIT = 3\n",
    });
    expect(lab.steps).toEqual(["count_words", "apply_twice", "halve", "build_folds", "first_fold", "total"]);
    expect(lab.materials.given.map(({ path }) => path)).toEqual(["tables.py"]);
    expect(lab.declared("first_fold").folds).toEqual({ madeBy: "build_folds" });
    expect(lab.declared("count_words").text).toEqual({ oneOf: ["a cat sat", "the old dog"] });
    expect(lab.declared("apply_twice")).toEqual({ z: "float[n,k]" });
  });
});

const TYPESCRIPT = `
const square = (a: number): number => a * a;
/** @example distance([0, 1, 2], [3, 4.5, 5]) */
export function distance(p, q) {
  return Math.sqrt(p.reduce((sum, value, i) => sum + square(value - q[i]), 0));
}
export const accuracy = (yTrue: number[], yPred: number[]) => yTrue.filter((y, i) => y === yPred[i]).length / yTrue.length;
export const jitter = (xs: number[]) => xs.map((x) => x + Math.random());
export class Shifter {
  private by = 0;
  fit(X: number[][]) { this.by = X[0][1]; }
  apply(X: number[][]) { return X.map((row) => row[0] - this.by); }
}
if (import.meta.main) {
  const shifter = new Shifter();
  shifter.fit([[1, 2], [3, 4], [5, 7]]);
  shifter.apply([[1, 1]]);
}
`;

test("a TypeScript solution gives the same", { timeout: 60_000 }, async () => {
  const lab = await labFrom({ "near.ts": TYPESCRIPT });
  expect(lab.steps).toEqual(["distance", "accuracy", "Shifter"]);
  expect(lab.declared("Shifter")).toEqual({ X: "float[n,d]", X_new: "float[m,d]" });
  const work = TYPESCRIPT.replace("y === yPred[i]", "y !== yPred[i]").replace("a * a", "a ** 2");
  expect(await failedSteps(lab.folder, "near.ts", work)).toEqual(["accuracy"]);
});

test.each([
  ["absent.js", "lab", /There is no .*absent\.js/],
  ["notes.txt", "lab", /must be a \.py, \.ipynb/],
  ["broken.ipynb", "lab", /broken\.ipynb: This notebook/],
  ["broken.js", "lab", /broken\.js:1: SyntaxError.*Mend the solution/],
  ["script.js", "lab", /no function or class/],
  ["script.js", "old", /nothing is overwritten/],
])("%s into %s is refused, and nothing is written", async (solution, out, message) => {
  const folder = written({
    "notes.txt": "",
    "broken.ipynb": "{",
    "broken.js": "function (",
    "script.js": "console.log(1)",
    "old/lab.json": "mine",
  });
  await expect(newLab(join(folder, solution), join(folder, out), MACHINE)).rejects.toThrow(message);
  expect(existsSync(join(folder, "lab"))).toBe(false);
  expect(readFileSync(join(folder, "old/lab.json"), "utf8")).toBe("mine");
});

test.each([
  ["X : array_like\n    The data, of size (m, n).\ny : (m,)", ["m", "n"]],
  ["Args:\n  X (ndarray): (m, n) points", ["m", "n"]],
  [":param X: an N x D matrix", ["n", "d"]],
  ["@param {number[][]} X rows, shape [n, d]", ["n", "d"]],
  ["X: shape=(2, )", ["2"]],
  ["X -- data of size (pixels * 3,\nnumber of examples)", ["pixels*3", "n"]],
  ["X: values in [0, 1]", undefined],
])("the shape in %j", (doc, axes) => {
  expect(documented("X", doc).axes).toEqual(axes);
});
