import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CODE_PIECES, SEEDED, soupOf } from "../../testing/soup.ts";
import { chooseProgram } from "./entry.ts";

const STEPS = ["mseLoss", "ridgeFit", "standardize", "selectModel"];
const SNAKE = ["mse_loss", "ridge_fit", "standardize", "select_model"];

const ts = (names = STEPS, value = 1) =>
  names.map((name) => `export function ${name}(X: number[][]): number {\n  return ${value};\n}\n`).join("");
const py = (names = SNAKE, value = 1) =>
  names.map((name) => `def ${name}(X):\n    return ${value}\n`).join("");
const tsStub = STEPS.map(
  (name) =>
    `/** Returns it. */\nexport function ${name}(\n  X: Matrix,\n): { a: number } {\n  throw new Error("not started");\n}\n`,
).join("");
const pyStub = SNAKE.map(
  (name) =>
    `def ${name}(\n    X: Matrix,\n) -> float:\n    """Returns:\n    it."""\n    raise NotImplementedError("not started")\n`,
).join("");
const notebook = (...sources) =>
  JSON.stringify({ cells: sources.map((source) => ({ cell_type: "code", source })) });

function choose(files, ages = {}, options = {}) {
  const sources = Object.entries(files).map(([path, text]) => ({ path, text, age: ages[path] }));
  return chooseProgram({ files: sources }, { steps: STEPS, ...options });
}

describe("chooseProgram", () => {
  it.each([
    ["a lone file that defines nothing", { "x.js": "1 +" }, ["x.js"]],
    ["a lone file named like a test", { "test.py": py(), "a.json": "{}" }, ["test.py"]],
    ["the one with steps", { "a.ts": "// function mseLoss() {}", "b.ts": ts() }, ["b.ts"]],
    ["work in a folder named test", { "test/a.py": py(), "test/b.py": "x = 1" }, ["test/a.py"]],
    ["past tests", { "a.py": py(), "test_a.py": py(SNAKE, 2), "tests/b.py": py(SNAKE, 3) }, ["a.py"]],
    ["past declarations", { "a.js": ts(), "a.d.ts": ts(STEPS, 2), "a.test.js": ts(STEPS, 3) }, ["a.js"]],
    ["past a stub", { "lab.ts": tsStub, "lab.py": pyStub, "mine.js": ts(["mseLoss"]) }, ["mine.js"]],
    [
      "one line of work among stubs",
      { "a.py": pyStub, "b.py": `${pyStub}def mse_loss(X): return 1\ndef f():\n  raise NotImplementedError` },
      ["b.py"],
    ],
    ["a stub when there is no more", { "lab.py": pyStub, "plot.py": "x = 1" }, ["lab.py"]],
    [
      "the starter that has all the stubs",
      { "model.py": `from nn import *\n${pyStub}`, "nn.py": "def mse_loss(X):\n    pass\n" },
      ["model.py"],
    ],
    ["past a copy", { "lab copy.py": `# again\r\n${py()}`, "lab.py": py() }, ["lab.py"]],
    [
      "past a notebook's export",
      { "a.ipynb": notebook("%time 1", py()), "a.py": `"""Hi"""\n${py()}` },
      ["a.py"],
    ],
    ["past compiled output", { "src/lab.ts": ts(), "dist/lab.js": ts(STEPS, 2) }, ["src/lab.ts"]],
    ["past a scrap", { "lab.py": py(), "scratch.py": py(["mse_loss"], 2) }, ["lab.py"]],
    ["past a script", { "lab.py": py(), "main.py": "import os\nfrom lab import mse_loss" }, ["lab.py"]],
    [
      "past scripts that import all",
      { "z.py": py(), "a.py": "from z import *", "b.py": "from z import *" },
      ["z.py"],
    ],
    ["all parts", { "b.py": py(SNAKE.slice(2)), "a.py": py(SNAKE.slice(0, 2)) }, ["a.py", "b.py"]],
    [
      "the handout's file when it gathers the steps",
      {
        "other.ts": ts(STEPS, 2),
        "lab.ts": 'export * from "./a.js";\nexport { standardize, selectModel } from "./lib"',
        "a.ts": ts(STEPS.slice(0, 2)),
        "lib/index.ts": ts(STEPS.slice(2)),
      },
      ["lab.ts"],
    ],
    [
      "a file that renames",
      { "a.js": 'const b = require("./b");\nmodule.exports = { mseLoss: b.f };', "b.js": "", "c.js": "" },
      ["a.js"],
    ],
    ["a wrapper", { "core.py": py(), "z.py": `import core\n${py(SNAKE, 2)}` }, ["z.py"]],
    [
      "a helper too, when its steps are not passed on",
      { "a.py": `import z\n${py(SNAKE.slice(1))}`, "z.py": py(SNAKE.slice(0, 2), 2) },
      ["a.py", "z.py"],
    ],
    [
      "files that import each other",
      { "a.py": `import b\n${py(SNAKE.slice(0, 2))}`, "b.py": `import a\n${py(SNAKE.slice(2))}` },
      ["a.py", "b.py"],
    ],
    [
      "the handout's file over a notebook that tries out one step",
      { "lab.py": py(), "explore.ipynb": notebook("from lab import *", py(["ridge_fit"], 2)) },
      ["lab.py"],
    ],
    [
      "the handout's file over a report",
      { "lab.py": py(), "report.ipynb": notebook(py(SNAKE, 2)) },
      ["lab.py"],
    ],
    [
      "the handout's file, once started, over backups",
      { "hw/lab.py": py(["mse_loss"]), "hw/old/lab.py": py(SNAKE, 2), "hw/lab - Copy.py": py(SNAKE, 3) },
      ["hw/lab.py"],
    ],
    ["the handout's file over one further down", { "lab.py": py(), "kit/lab.py": py(SNAKE, 2) }, ["lab.py"]],
    ["past a bundle", { "src/mine.ts": ts(), "dist/bundle.js": ts(STEPS, 2) }, ["src/mine.ts"]],
    [
      "a scratch file when the handout's is untouched",
      { "lab.py": pyStub, "scratch.py": py() },
      ["scratch.py"],
    ],
    [
      "a notebook that finishes the handout's file",
      { "lab.py": pyStub + py(["mse_loss"]), "z.ipynb": notebook("%run lab.py", py(SNAKE.slice(1))) },
      ["z.ipynb"],
    ],
    [
      "a script over the notebook that only adds plots to it",
      { "lab.py": py(), "lab.ipynb": notebook("!ls", py(), "d = mse_loss(1)\nplot(d)") },
      ["lab.py"],
    ],
    [
      "a notebook over its stale export",
      { "lab.py": py(SNAKE.slice(1)), "lab.ipynb": notebook(py()) },
      ["lab.ipynb"],
    ],
    [
      "the handout's file when no step can be seen",
      { "lab.py": "exec(code)", "plot.py": "x = 1" },
      ["lab.py"],
    ],
    [
      "the file that a notebook writes over the starter",
      { "lab.py": pyStub, "n.ipynb": notebook(`%%writefile /content/lab.py\n${py()}`) },
      ["lab.py"],
    ],
    ["the root of misnamed work", { "a.py": "import b", "b.py": "", "setup.py": "" }, ["a.py"]],
  ])("chooses %s", (_, files, entries) => {
    expect(choose(files).program?.entries).toEqual(entries);
  });

  it.each([
    [{ "a.ts": ts(), "b.ts": ts(STEPS, 2), "util.ts": "" }, "a.ts and b.ts"],
    [{ "lab.py": py(), "lab_final.py": `${py()}def spare(): return 1` }, "lab.py and lab_final.py"],
    [{ "lab.py": py(), "lab (1).py": py(SNAKE, 2) }, "lab (1).py and lab.py"],
    [{ "lab.py": py(), "v2/lab.py": py(SNAKE, 2) }, "lab.py and v2/lab.py"],
    [
      { "lab.py": py(["mse_loss"]), "Copy of lab.ipynb": notebook(py(SNAKE, 2)) },
      "Copy of lab.ipynb and lab.py",
    ],
    [{ "lab.py": `k = 1\n${py()}`, "lab.ipynb": notebook("k = 2", py()) }, "lab.ipynb and lab.py"],
    [
      { "lab.ipynb": JSON.stringify({ cells: [], metadata: { kernelspec: { language: "R" } } }) },
      "notebook for R",
    ],
    [{ "lab.ts": ts(), "lab.py": py() }, "lab.py and lab.ts"],
    [{ "a.ts": ts(["mseLoss"]), "b.py": py(["ridge_fit"]) }, "a.ts and b.py"],
    [{ "lab.ipynb": notebook(py(SNAKE, 2)), "lab.py": py() }, "lab.ipynb and lab.py"],
    [
      { "1/a.py": `import h\n${py()}`, "1/h.py": "k = 1", "2/a.py": `import h\n${py()}`, "2/h.py": "k = 2" },
      "1/a.py and 2/a.py",
    ],
    [{ "a.py": "f()", "b.py": "g()" }, "None of a.py and b.py"],
    [{ "a.py": "import b\n".repeat(20_001), "b.py": "" }, "imports is over the limit"],
    [{}, "No code was found"],
  ])("does not guess (%#)", (files, words) => {
    expect(choose(files).problem).toContain(words);
  });

  it("prefers the later attempt, unless it lacks steps that the earlier has", () => {
    const ages = { "a.py": 1 };
    expect(choose({ "a.py": py(), "b.ts": ts() }, ages).program.entries).toEqual(["b.ts"]);
    expect(choose({ "a.py": py(), "b.py": py(["mse_loss"], 2) }, ages).problem).toContain("a.py and b.py");
  });

  it("gives a numbered sibling the name that it is imported by", () => {
    const { program } = choose({
      "lab-2.py": `import helpers\nimport data_1\n${py()}`,
      "helpers-1.py": "",
      "part-1.py": "",
    });
    expect(program.files.map(({ path }) => path)).toEqual(["lab-2.py", "helpers.py", "part-1.py"]);
  });

  it.each([
    ["a.py", "if True:\n    try:\n        def mse_loss(X): return 1\n    except E: pass"],
    ["a.py", 'if __name__ == "__main__":\n    with c:\n        mse_loss = lambda X: 1'],
    ["a.py", "mse_loss: Callable = partial(loss, 2)"],
    ["a.py", "other, mse_loss = make()"],
    ["a.py", "from sklearn.metrics import mean_squared_error as mse_loss"],
    ["a.py", "@cache\nclass MseLoss:\n    def fit(self): return 1"],
    ["a.py", "x = (1,\n\ndef mse_loss(X):\n    return 1"],
    ["a.py", `x = np.array([${"[1.5, -2e3],\n".repeat(60_000)}])\nmse_loss = lambda X: 1`],
    ["a.js", "if (true) {\n  var mseLoss = (X) => 1;\n}"],
    ["a.js", "export const { loss: mseLoss } = make();"],
    ["a.ts", "export class MseLoss {}"],
  ])("sees a step wherever running would define it (%#)", (path, text) => {
    const bystander = "mse_loss = 0.5\ndef f():\n    ridge_fit = g()";
    expect(choose({ "lab.py": pyStub, "b.py": bystander, [path]: text }).program?.entries).toEqual([path]);
  });

  it("makes a module of each %%writefile cell", () => {
    const cells = ["%%writefile m.py\nold", "%%writefile 'm.py'\nk = 1", `%%writefile -a m.py\n${py()}`];
    const { program } = choose({ "hw/lab.ipynb": notebook(...cells, "from m import *") });
    expect(program.entries).toEqual(["hw/lab.ipynb"]);
    expect(program.files[1]).toMatchObject({ path: "hw/m.py", text: `k = 1\n${py()}` });
  });

  it("takes one file for each step, started or not, and never a given module", () => {
    const files = {
      "hw/loss.py": `from helpers import *\n${py(["mse_loss"])}`,
      "hw/ridge.py": 'def ridge_fit(X):\n    """Fits."""\n    pass',
      "hw/trial.py": py(["mse_loss"], 2),
      "hw/helpers.py": py(SNAKE, 3),
    };
    const options = { handoutFiles: ["loss.py", "ridge.py"], given: ["helpers.py"] };
    expect(choose(files, {}, options).program.entries).toEqual(["hw/loss.py", "hw/ridge.py"]);
    expect(choose({ "helpers.py": py() }, {}, options).problem).toContain("such as loss.py");
  });

  it("finds a whole program, or says that there are two", () => {
    const whole = (files) => choose(files, {}, { steps: [], given: ["given.py"] });
    const main = "import tools\nplot(tools.f())";
    const others = {
      "tools.py": "print(1)",
      "unused.py": py(),
      "given.py": "go()",
      "test_main.py": "import main\ngo()",
    };
    expect(whole({ "main.py": main, ...others }).program.entries).toEqual(["main.py"]);
    expect(
      whole({ "a.ipynb": notebook("%pylab", main), "a.py": `# In[1]\n${main}` }).program.entries,
    ).toEqual(["a.py"]);
    expect(whole({ "a.py": main, "b.ipynb": notebook("plot(2)") }).problem).toContain("a.py and b.ipynb");
    expect(whole({ "lab.py": "load()", "mine.py": main }).problem).toContain("lab.py and mine.py");
  });

  it("does without what could not be read, and doubts the mark when that may be the work", () => {
    const beside = (text, path) =>
      chooseProgram(
        { files: [{ path: "a.py", text }], unread: [{ path, reason: "Too big." }] },
        { steps: STEPS },
      );
    const program = expect.objectContaining({ entries: ["a.py"] });
    expect(beside(py(), "data.py")).toEqual({ program });
    expect(beside(py(["mse_loss"]), "dist/bundle.js")).toEqual({ program });
    expect(beside(pyStub, "work.rar")).toEqual({ program, doubts: [expect.stringContaining("work.rar")] });
    expect(beside(py(), "lab.zip")).toEqual({ program, doubts: [expect.stringContaining("lab.zip")] });
    expect(beside(`import data\n${py()}`, "data.py").problem).toBe("Too big.");
  });

  it("doubts an untouched starter that lies beside misnamed work", () => {
    expect(choose({ "lab.py": pyStub, "mine.py": py(["loss"]) }).doubts).toEqual([
      expect.stringContaining("mine.py"),
    ]);
    expect(
      choose({ "lab.py": pyStub, "lab.ts": tsStub, "test_lab.py": py(["check"]) }).doubts,
    ).toBeUndefined();
  });

  it("passes a refusal on, with a doubt for the TA", () => {
    expect(chooseProgram({ files: [], refusal: "Too big." }, { steps: STEPS })).toEqual({
      problem: "Too big.",
      doubts: [expect.stringContaining("Too big.")],
    });
  });
});

it("chooses among any files, in whatever order they come, or says why not", () => {
  const path = fc.constantFrom(
    "lab.py",
    "a.py",
    "a (1).py",
    "old/lab.py",
    "lab.ts",
    "a.js",
    "lab.ipynb",
    "n.ipynb",
  );
  const files = fc.uniqueArray(fc.tuple(path, soupOf(CODE_PIECES)), {
    selector: ([name]) => name,
    maxLength: 4,
  });
  const property = fc.property(files, fc.constantFrom([], ["f", "C"]), (written, steps) => {
    const texts = written.map(([name, text]) => [name, name.endsWith(".ipynb") ? notebook(text) : text]);
    const [{ program, problem }, reversed] = [texts, texts.toReversed()].map((each) =>
      choose(Object.fromEntries(each), {}, { steps }),
    );
    if (program)
      expect(program.files.map((file) => file.path)).toEqual(expect.arrayContaining(program.entries));
    else expect(problem).toMatch(/\.$/);
    expect(reversed.program?.entries).toEqual(program?.entries);
  });
  fc.assert(property, SEEDED);
});
