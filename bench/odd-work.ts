import { gzipSync } from "node:zlib";
import { type Tree, tarOf } from "../harness/intake/testing/trees.ts";
import { pythonVersions } from "../harness/sandbox/python/versions.ts";

const BIAS = "export const addBiasColumn = (X) => X.map((row) => [1, ...row]);\n";
const LOSS = `export const mseLoss = (X, y, w) =>
  X.reduce((sum, row, i) => sum + (row.reduce((dot, x, j) => dot + x * w[j], 0) - y[i]) ** 2, 0) / y.length;\n`;
const PYTHON = `import numpy as np

def add_bias_column(X):
    return np.c_[np.ones(len(X)), X]

def mse_loss(X, y, w):
    δ = np.asarray(X) @ np.asarray(w) - np.asarray(y)
    return float(np.mean(δ ** 2))
`;
const STARTER = ["addBiasColumn", "mseLoss"]
  .map((step) => `export function ${step}() {\n  throw new Error("TODO");\n}\n`)
  .join("");

export const STEPS = { addBiasColumn: { values: 6 }, mseLoss: { values: 4 } };
export const RIGHT = BIAS + LOSS;

function notebook(language: string, ...sources: string[]): string {
  const cells = sources.map((source) => ({ cell_type: "code", source, outputs: [], metadata: {} }));
  return JSON.stringify({ nbformat: 4, metadata: { kernelspec: { language, name: language } }, cells });
}

export interface OddWork {
  name: string;
  files: Tree;
  /** Absent when the mark must be held. */
  points?: number;
}

/** Work as it really arrives, with what it deserves under `STEPS`. */
export async function oddWork(): Promise<OddWork[]> {
  const minor = Number(pythonVersions("python3", []).python?.split(".")[1]);
  return [
    { name: "Whole", files: { "lab.js": RIGHT }, points: 10 },
    { name: "Half", files: { "lab.js": LOSS }, points: 4 },
    { name: "Rivals", files: { "lab.js": RIGHT, "lab_final.js": RIGHT.replace("[1, ", "[2, ") } },
    { name: "Broken", files: { "lab.js": `${RIGHT}function (` } },
    { name: "Script", files: { "lab.js": "console.log([1, 2, 3].map((x) => x * x));\n" } },
    { name: "Starter", files: { "lab.js": STARTER }, points: 0 },
    { name: "Tar", files: { "lab.tar.gz": gzipSync(await tarOf({ "lab 2/lab.js": RIGHT })) }, points: 10 },
    {
      name: "Backup",
      files: { "work.tar": await tarOf({ "lab.js": RIGHT, "old/lab.js": BIAS }) },
      points: 10,
    },
    { name: "Bulk", files: { "lab.js": RIGHT, "data.csv": "1,2,3\n".repeat(200_000) }, points: 10 },
    {
      name: "Typed",
      files: { "lab.ipynb": notebook("typescript", "const n: number = 1;", RIGHT) },
      points: 10,
    },
    {
      name: "Magic",
      files: { "lab.ipynb": notebook("python", "%matplotlib inline", `%%time\n${PYTHON}`) },
      points: 10,
    },
    { name: "Misnamed", files: { "lab.ipynb.json": notebook("python", PYTHON) }, points: 10 },
    {
      name: "Scratch",
      files: { "lab.py": PYTHON, "scratch.ipynb": notebook("python", PYTHON.replace("2", "3")) },
      points: 10,
    },
    // This name left numpy in 2.0.
    {
      name: "Outdated",
      files: { "lab.py": PYTHON.replace("return float(", "return np.float_(") },
      points: 10,
    },
    // Template strings came with Python 3.14.
    {
      name: "Newer",
      files: { "lab.py": PYTHON.replace("    δ =", '    label = t"loss"\n    δ =') },
      points: minor >= 14 ? 10 : undefined,
    },
  ];
}
