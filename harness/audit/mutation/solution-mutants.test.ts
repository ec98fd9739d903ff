import { execFileSync } from "node:child_process";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { assetPath } from "../../assets.ts";
import { readFolder } from "../../lab/folder.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { definitionsIn } from "../../source/code.ts";
import { mutationsOf } from "./solution-mutants.ts";

const mutate = (solution, steps = ["f"]) => mutationsOf(solution, steps);

const linesFrom = (text, path = "solution.py") => mutate([{ path, text }]).map(({ after }) => after);

test.each([
  ["return a.T @ b", ["return a @ b", "return b @ a.T", "return a.T * b", "return b"]],
  ["return a.mean(axis=0)", ["return a.sum(axis=0)", "return a.mean(axis=1)", "return a.mean()"]],
  ["return np.sqrt(a[1:b])", ["return (a[1:b])", "return np.sqrt(a[:b])", "return np.sqrt(a[1:b - 1])"]],
  ["return a < b or a not in b", ["return a <= b or a not in b", "return a < b or a in b"]],
  ["a -= 0.5", ["a += 0.5", "a -= 1.0", "pass"]],
  ["return g(x_train), -a", ["return g(x_test), -a", "return -a, g(x_train)", "return g(x_train), a"]],
])("%s", (line, mutants) => {
  expect(linesFrom(`def f(a, b, x_train, x_test):\n    ${line}\n`)).toEqual(expect.arrayContaining(mutants));
});

test("leaves alone what no check could see, and what students are given", () => {
  const text = `
def unused(a):
    return a + 1
def f(a: Literal[3]) -> float:
    """Is 1 + 1."""
    if a < 0:
        raise ValueError(a - 1)
    print(a * 2)
    return -a
demo = 1 + 2
f(demo)
`;
  expect(linesFrom(text)).toEqual(["return a"]);
  const marked = "def f(a):\n    a = a * 2\n    # BEGIN SOLUTION\n    return -a\n    # END SOLUTION\n";
  expect(linesFrom(marked)).toEqual(["return a"]);
});

test("follows a step into another module, and says where a notebook's line is", () => {
  const cells = [
    { cell_type: "markdown", source: "# Lab" },
    { cell_type: "code", source: "import tools\ndef f(a):\n    return -tools.g(a)" },
  ];
  const mutations = mutate([
    { path: "solution.ipynb", text: JSON.stringify({ cells }) },
    { path: "tools.py", text: "def g(a):\n    return not a\n" },
  ]);
  expect(mutations.map(({ location }) => location)).toEqual([
    { file: "solution.ipynb", cell: 2, line: 3 },
    { file: "tools.py", line: 2 },
  ]);
  expect(JSON.parse(mutations[0].files()[0].text).cells[1].source).toContain("return tools.g(a)");
});

/** A mutant that did not compile would count as caught. */
function changedTexts(lab, file) {
  const { solution } = readFolder({ path: assetPath(`fixtures/own-labs/${lab}`), solution: file });
  const mutations = mutate(
    solution,
    definitionsIn(solution).map(({ name }) => name),
  );
  expect(mutations.length).toBeGreaterThan(50);
  return [...new Set(mutations.flatMap((each) => [each.files()[0].text, each.tripped()[0].text]))];
}

test("every mutant of TypeScript compiles", () => {
  for (const text of changedTexts("k-means", "solution.ts"))
    expect(() => transformSync(text, { loader: "ts" })).not.toThrow();
});

test.skipIf(lacksPython())("every mutant of Python compiles", () => {
  const input = JSON.stringify(
    ["network-layers", "ridge-and-folds"].flatMap((lab) => changedTexts(lab, "solution.py")),
  );
  const script = "import ast, json, sys\nfor text in json.load(sys.stdin): ast.parse(text)";
  expect(() => execFileSync("python3", ["-c", script], { input })).not.toThrow();
});
