import { afterAll, describe, expect, test } from "vitest";
import { panel } from "../../../properties/panel.ts";
import { createGrader } from "../../graders/grader.ts";
import { loadLab } from "../../lab/load.ts";
import { nearestName } from "../../nearest-name.ts";
import { useLabs } from "../../own-labs/testing/lab-folder.ts";
import { publicPaper } from "../../paper/built-in.ts";
import { renderFeedback } from "../../reports/feedback.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { score } from "../../scoring/score.ts";

const lab = loadLab("model-selection");
const grader = createGrader({
  lab,
  python: "python3",
  allowUnconfined: false,
  panel,
  paper: publicPaper(lab.checks),
});
afterAll(() => grader.close());
const openLab = useLabs();
const skipsPython = lacksPython();

/** A cell is code unless it is given as `[type, source]`. */
const notebook = (language, ...cells) =>
  JSON.stringify({
    metadata: { kernelspec: { language } },
    cells: cells.map((cell) =>
      Array.isArray(cell) ? { cell_type: cell[0], source: cell[1] } : { cell_type: "code", source: cell },
    ),
  });

const withLookUp = (result) => ({
  ...result,
  of: (step, id = "values") => result.checks.find((check) => check.step === step && check.id === id),
});

async function graded(texts) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
  const { findings } = await grader.examine({ files }, { figures: false });
  return withLookUp(score({ id: "student", lab, findings }));
}

const chainOf = ({ location, calledFrom = [] }) =>
  [location, ...calledFrom.map((each) => each.location)].map(({ line }) => line);

const NOTEBOOKS = {
  python: notebook(
    "python",
    "import numpy as np",
    "def mse_loss(X, y, w)\n    return 1",
    ["markdown", "Mine:\n```python\ndef add_bias_column(X):\n    return X\n```"],
    "def standardize(a, b):\n    return a, b",
    "def standardize(a, b):\n    raise NotImplementedError",
    "def ridge_fit(X, y):\n    return y",
    "rows = open('absent.txt').read()\nfirst = rows[0]\nprint(first)",
    "def powers(X):\n    return X.nothing\ndef expand(X):\n    return powers(X)\ndef polynomial_features(X, degree):\n    return expand(X)",
    "SCALE = int('many')",
    "def closed_form_fit(X, y):\n    return SCALE * y",
    "def sweep_polynomial_complexity(y_train, X_train, X_val, y_val, most):\n    return [0], [0]",
    "def peek(part):\n    return part['y'][0]\ndef select_model(data, degrees, lambdas):\n    return peek(data['test'])",
    ["markdown", "Write\n\n    def final_check(data, degree, lam):\n        ..."],
    "# def sweep_lambda(a):\n#     return a",
  ),
  javascript: notebook(
    "typescript",
    "const unused = 0;",
    "function mseLoss(X, y, w {\n  return 1; }",
    ["markdown", "Mine:\n```ts\nfunction addBiasColumn(X) {\n  return X;\n}\n```"],
    "function standardize(a, b) {\n  return [a, b]; }",
    "function standardize(a, b) {\n  throw new Error('Not started'); }",
    "function ridgeFit(X: number[][], y: number[]) {\n  return y; }",
    "const rows = JSON.parse('{');\nconst first = rows[0];\nconsole.log(first.x);",
    "function powers(X) {\n  return X.no.thing; }\nfunction expand(X) {\n  return powers(X); }\nfunction polynomialFeatures(X, degree) {\n  return expand(X); }",
    "const SCALE = BigInt(0.5);",
    "function closedFormFit(X, y) {\n  return SCALE.times(y); }",
    "function sweepPolynomialComplexity(yTrain, XTrain, XVal, yVal, most) {\n  return [[0], [0]]; }",
    "function peek(all) {\n  return all.test.y[0] + 1; }\nfunction selectModel(data, degrees, lambdas) {\n  return peek(data); }",
    ["markdown", "Write\n\n    function finalCheck(data, degree, lam) {}"],
    "// function sweepLambda(a) {}",
  ),
};

describe.each(skipsPython ? ["javascript"] : ["python", "javascript"])("in %s", (language) => {
  let pending: Promise<object>;
  const result = () => (pending ??= graded({ "lab.ipynb": NOTEBOOKS[language] }));

  test("a syntax error is told with the step that it hides, and not as costing nothing", async () => {
    const { of, notes } = await result();
    expect(of("mseLoss").message).toMatch(/cell 2 has a syntax error\. SyntaxError/);
    expect(of("mseLoss").location).toMatchObject({ cell: 2, line: 1 });
    expect(notes.map(({ location }) => location.cell)).not.toContain(2);
  });

  test("an answer in a text cell or a comment is found, and a handout's signature is not taken for one", async () => {
    const { of } = await result();
    expect(of("addBiasColumn").message).toContain("cell 3, which is a text cell");
    expect(of("sweepLambda").message).toContain("commented out");
    expect(of("finalCheck").message).toMatch(/^There is no function named \w+\.$/);
  });

  test("a stub that replaces an answer is shown", async () => {
    const check = (await result()).of("standardize");
    expect(check.message).toContain("Your answer at lab.ipynb, cell 4, line 1 does not count");
    expect([check.location.cell, check.notStarted, check.status]).toEqual([5, undefined, "failed"]);
  });

  test("a wrong signature shows the expected one, and no hint", async () => {
    const { of } = await result();
    expect(of("ridgeFit").message).toMatch(/calls ridge_?[fF]it\(X, y, lam\), and yours is \w+\(X, y\)/);
    expect(of("ridgeFit").hint).toBeUndefined();
    expect(of("sweepPolynomialComplexity").message).toContain("in the wrong order");
  });

  test("a failed statement has one note, or is told with the step that needs it", async () => {
    const { of, notes } = await result();
    expect(notes).toMatchObject([
      { location: { cell: 7, line: 1 }, message: expect.stringContaining("2 later statements") },
    ]);
    expect(of("closedFormFit")).toMatchObject({
      location: { cell: 9 },
      message: expect.stringContaining("It uses SCALE"),
    });
  });

  test("an error and a look at the test set show the chain of the student's lines", async () => {
    const { of, ...whole } = await result();
    expect(chainOf(of("polynomialFeatures"))).toEqual([2, 4, 6]);
    expect(of("polynomialFeatures").hint).toBeUndefined();
    expect(chainOf(of("selectModel", "test-set-untouched"))).toEqual([2, 4]);
    for (const format of ["text", "markdown", "html"])
      expect(renderFeedback(format, { result: whole, figures: [] })).toMatch(
        /Called by.*cell 8, line 6[\s\S]{1,40}return expand\(X\)/,
      );
  });
});

describe.skipIf(skipsPython)("in Python", () => {
  test("a broken module is the cause, and a helper that a value replaces is a note", async () => {
    const { of, notes } = await graded({
      "lab.py": [
        "import numpy as np\nfrom parts import gap",
        "def mse_loss(X, y, w): return gap(X, y, w)",
        "def ones(n): return np.ones(n)\ndef add_bias_column(X): return np.c_[ones(len(X)), X]\nones = ones(3)",
        "def closed_form_fit(X, y): return np.linalg.lstsq(X, y, rcond=None)[0] + 1",
      ].join("\n"),
      "parts.py": "x = 1\ndef gap(X, y, w:\n    return 0",
    });
    expect(of("mseLoss").message).toContain(
      "It uses gap, which is never defined, because parts.py has a syntax error",
    );
    expect(of("mseLoss").location.file).toBe("parts.py");
    expect(of("addBiasColumn").status).toBe("passed");
    expect(notes).toMatchObject([
      { location: { line: 6 }, message: expect.stringContaining("your function ones") },
    ]);
    expect(of("closedFormFit").hint).toContain("residuals");
  });

  test("a broken scratch cell is a note beside missing steps", async () => {
    const { failure, notes, of } = await graded({
      "lab.ipynb": notebook("python", "def other(): pass", "1 +"),
    });
    expect(failure).toBeUndefined();
    expect(notes).toMatchObject([{ location: { cell: 2 } }]);
    expect(of("mseLoss").message).toBe("There is no function named mse_loss.");
  });

  test("an instructor's lab gets the same, for a function and a class", async () => {
    const own = await openLab(
      {
        sizes: { n: [2, 4] },
        inputs: { v: { oneOf: [1.5, 4, 7] }, by: { oneOf: [2, 3] } },
        steps: {
          scaled: { values: { points: 1, hint: "Multiply." } },
          Shift: { values: { points: 1, scenario: "shifts" } },
        },
      },
      {
        "solution.py":
          "def scaled(v, by): return v * by\nclass Shift:\n    def __init__(self, by): self.by = by\n    def of(self, v): return v + self.by\n",
        "checks.py": "def shifts(work, v, by): return work.Shift(by).of(v)\n",
      },
    );
    const { of } = withLookUp(
      await own.grade(
        "def scaled(v): return v\nclass Shift:\n    def __init__(self): self.by = 1\n    def of(self, v): return v\n",
      ),
    );
    expect(of("scaled").message).toContain("The lab calls scaled(v, by), and yours is scaled(v).");
    expect(of("scaled").hint).toBeUndefined();
    expect(of("Shift").message).toContain("The lab calls Shift(by), and yours is Shift().");
  });
});

test.each([
  ["generateData", "get_error", false],
  ["files", "title", false],
  ["titel", "title", true],
  ["lineFit", "fit_line", true],
  ["ridgeFit", "ridge_regression", true],
  ["mseLoss", "plot", false],
])("whether %s is near %s", (name, other, isNear) => {
  expect(nearestName(name, [other])).toBe(isNear ? other : undefined);
});
