import { describe, expect, it } from "vitest";
import { startersOf } from "./starters.ts";

function starters(files, steps, language = "py", fields = {}) {
  const solution = Object.entries(files).map(([path, text]) => ({ path, text }));
  const folder = { solution: solution.length > 1 ? "solution" : solution[0].path };
  const lab = { allowedImports: ["numpy", "scipy"], forbidden: [], checks: [], folder, ...fields };
  const papers = steps.map((step) => (typeof step === "string" ? { name: step } : step));
  return startersOf(lab, { solution, given: [{ path: "helpers.py" }] }, papers, language);
}

describe("stubs", () => {
  it("keep Python's headings, and name nothing that is left out", () => {
    const solution = `"""SECRET"""
import numpy as np
import os
from dataclasses import dataclass
from typing import Optional, Any
from scipy.linalg import cho_solve
from helpers import load
from sklearn.base import BaseEstimator
### SOLUTION
# Begin solution of the system
EPS = 1e-8
HALF = 1 / 2
Vector = np.ndarray
TABLE = build("SECRET")
def timed(f): return f
class Cache: pass

@timed
@np.errstate(divide="ignore")
def solve(y: Vector,  # SECRET
          cache: Cache = TABLE, /, *, eps: Optional[float] = EPS, p=HALF ** 2) -> Cache:
    # SECRET
    """Solves.

    Well."""
    return "SECRET"

class _Base(dict):
  def score(self, X): return "SECRET"
  def fit(self): pass

class Model(_Base, BaseEstimator):
  """A model."""
  limit = "SECRET"
  def __init__(self, k=3, most=limit): self.k = k
  def fit(self, X):
    """Fits."""
    return self._inner()
  def _inner(self): pass
  @property
  def size(self): return 1

@dataclass
class Pair:
    left: Cache
    right: float = EPS
square = lambda x: x * x
print("SECRET")
`;
    const { "lab.py": starter } = starters({ "solution.py": solution }, ["solve", "model", "Pair", "square"]);
    expect(starter.replaceAll('raise NotImplementedError("not started")', "RAISE")).toBe(`import numpy as np
from dataclasses import dataclass
from typing import Optional
from helpers import load


@np.errstate(divide="ignore")
def solve(y: np.ndarray,
          cache = None, /, *, eps: Optional[float] = 1e-8, p=(1 / 2) ** 2):
    """Solves.

    Well."""
    RAISE


class Model(dict):
    """A model."""

    def score(self, X):
        RAISE

    def __init__(self, k=3, most=None):
        RAISE

    def fit(self, X):
        """Fits."""
        RAISE

    @property
    def size(self):
        RAISE


@dataclass
class Pair:
    left: object

    right: float = 1e-8


def square(x):
    RAISE
`);
  });

  it("keep TypeScript's headings with the types that they use", () => {
    const solution = `import { Matrix } from "ml-matrix";
import { secret } from "./util";
type Row = number[];
export interface Fit { w: Row }
interface Secret {}
const ROUNDS = 10;
class Base { score(X: Row[]): number { return secret; } }
// SECRET
/** Fits. */
export const fit = async (X: Row[], { rounds = ROUNDS, f = secret }: Base = {}): Promise<Fit> => secret;
export class Model extends Base {
  private w = "SECRET";
  constructor(readonly k = ROUNDS) { super(); }
  /** Guesses. */
  predict(x: Row) { return this.#inner(); }
  #inner() {}
  private other() {}
}
`;
    const files = { "solution.ts": solution, "util.ts": "export const secret = () => 1;" };
    const asJavaScript = starters(files, ["fit", "Model"], "js")["lab.js"];
    expect(asJavaScript).toMatch(/\/\*\* Fits. \*\/\nexport async function fit\(X, .*predict\(x\)/s);
    const made = starters(files, ["fit", "Model"], "ts");
    expect(Object.keys(made)).toEqual(["lab.ts"]);
    expect(
      made["lab.ts"].replaceAll('throw new Error("not started");', "THROW"),
    ).toBe(`import { Matrix } from "ml-matrix";

type Row = number[];

export interface Fit { w: Row }

/** Fits. */
export async function fit(X: Row[], { rounds = 10, f = undefined }: any = {}): Promise<Fit> {
  THROW
}

export class Model {
  score(X: Row[]): number {
    THROW
  }

  constructor(readonly k = 10) {
    THROW
  }

  /** Guesses. */
  predict(x: Row) {
    THROW
  }
}
`);
  });

  it("make a folder of a folder, with the imports between its steps", () => {
    const files = {
      "net/__init__.py": "SECRET = 1",
      "net/layers.py": "def affine(x): return x\ndef inner(): pass",
      "net/model.py":
        "from .layers import (affine,\n inner)\nfrom .util import tidy\ndef forward(x): return affine(x)",
      "net/util.py": "def tidy(): pass",
    };
    const made = starters(files, ["affine", "forward"]);
    expect(Object.keys(made).sort()).toEqual(["net/__init__.py", "net/layers.py", "net/model.py"]);
    expect(made["net/model.py"]).toMatch(/^from \.layers import affine\n\n\ndef forward/);
    expect(Object.values(made).join()).not.toMatch(/SECRET|inner|tidy/);
  });

  it("can be asked for in another language", () => {
    const solution = { "solution.py": 'def fit(X, var, bias=True):\n    """Fits."""\n    return X' };
    const step = { name: "fit", parameters: ["X", "var", "bias"].map((name) => ({ name })) };
    expect(starters(solution, [step], "ts", { inputs: { X: "float[2,3]" } })["lab.ts"]).toContain(
      "/**\n * Fits.\n */\nexport function fit(X: number[][], var_: any, bias: any = true) {",
    );
  });
});

describe("markers", () => {
  it("leave whatever lies outside them", () => {
    const solution = `LIMIT = 3\r
def given(x): return x
def fit(x):
    x = given(x)
### BEGIN SOLUTION
    y = "SECRET"
### END SOLUTION
    return y
def guess(x):
    a = max("SECRET",
            2)  # SOLUTION
    return a # SOLUTION NO PROMPT
class Model:
    # BEGIN SOLUTION NO PROMPT
    def _inner(self): return "SECRET"
    def predict(self, x): return "SECRET"
    # END SOLUTION
    """ # BEGIN PROMPT
    size = ...
    """; # END PROMPT
# BEGIN SOLUTION
def helper(): return "SECRET"
def whole(x): return helper()
# END SOLUTION
### BEGIN HIDDEN TESTS
assert "SECRET"
### END HIDDEN TESTS
`;
    const { "lab.py": starter } = starters({ "solution.py": solution }, ["fit", "guess", "Model", "whole"]);
    expect(starter.replace(/raise .*/g, "RAISE")).toBe(`LIMIT = 3
def given(x): return x
def fit(x):
    x = given(x)
    # YOUR CODE HERE
    RAISE
    return y
def guess(x):
    # YOUR CODE HERE
    # a = ...
    RAISE
class Model:
    def predict(self, x):
        RAISE
    size = ...
def whole(x):
    RAISE
`);
  });

  it("take a whole statement where half of one would not load", () => {
    const solution =
      "export const f = (x) =>\n  // BEGIN SOLUTION\n  x / 3;\n  // END SOLUTION\nconst k = 1;\n";
    expect(starters({ "solution.js": solution }, ["f"], "js")["lab.js"]).toBe(
      'export function f(x) {\n  throw new Error("not started");\n}\nconst k = 1;\n',
    );
  });

  it.each([
    ["# BEGIN SOLUTION\nx = 1", /solution.py, line 2: this BEGIN SOLUTION has no END/],
    ["x = 1\n# END SOLUTION", /line 3: this END SOLUTION has no BEGIN/],
  ])("must be paired", (rest, message) => {
    expect(() => starters({ "solution.py": `def f(): pass\n${rest}` }, ["f"])).toThrow(message);
  });
});

describe("a notebook", () => {
  const cell = (cell_type, source, metadata = {}) => ({ cell_type, source, metadata, outputs: ["SECRET"] });
  function sourcesFrom(...cells) {
    const notebook = JSON.stringify({ cells, metadata: { path: "SECRET" }, nbformat: 4 });
    const { "lab.ipynb": starter } = starters({ "solution.ipynb": notebook }, ["f"]);
    expect(starter).not.toContain("SECRET");
    return JSON.parse(starter).cells.map(({ source }) => source.join(""));
  }

  it("keeps its text, and stubs in the steps' cells", () => {
    expect(
      sourcesFrom(
        cell("markdown", "# Task\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="),
        cell("code", "%matplotlib inline\nimport numpy as np"),
        cell("code", "def f(x):\n    return 'SECRET'"),
        cell("markdown", "Why?\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->"),
        cell("code", "f('SECRET')"),
      ),
    ).toEqual([
      "# Task",
      "import numpy as np",
      'def f(x):\n    raise NotImplementedError("not started")',
      "Why?\n*Write your answer here.*",
    ]);
  });

  it("follows nbgrader's metadata and Otter's blocks", () => {
    expect(
      sourcesFrom(
        cell("raw", "# ASSIGNMENT CONFIG\nname: SECRET"),
        cell("code", "def f(x):\n    return 'SECRET'", { nbgrader: { solution: true } }),
        cell("raw", "# BEGIN SOLUTION"),
        cell("markdown", "SECRET"),
        cell("raw", "# END SOLUTION"),
        cell("raw", "# BEGIN TESTS"),
        cell("code", "# HIDDEN\nf('SECRET')"),
        cell("raw", "# END TESTS"),
        cell("code", "print(f(1))"),
      ),
    ).toEqual([expect.stringContaining("def f(x)"), "*Write your answer here.*", "print(f(1))"]);
  });
});
