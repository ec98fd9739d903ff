import { describe, expect, it } from "vitest";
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

function choose(files, ages = {}) {
  const sources = Object.entries(files).map(([path, text]) => ({ path, text, age: ages[path] }));
  return chooseProgram({ files: sources }, STEPS);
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
      "an index",
      {
        "index.ts": 'export * from "./a.js";\nexport { standardize, selectModel } from "./lib"',
        "a.ts": ts(STEPS.slice(0, 2)),
        "lib/index.ts": ts(STEPS.slice(2)),
      },
      ["index.ts"],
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
    ["the root of misnamed work", { "a.py": "import b", "b.py": "", "setup.py": "" }, ["a.py"]],
  ])("chooses %s", (_, files, entries) => {
    expect(choose(files).program?.entries).toEqual(entries);
  });

  it.each([
    [{ "lab.ts": ts(), "old.ts": ts(STEPS, 2), "util.ts": "" }, "lab.ts and old.ts"],
    [{ "lab.ts": ts(), "lab.py": py() }, "lab.py and lab.ts"],
    [{ "a.ts": ts(["mseLoss"]), "b.py": py(["ridge_fit"]) }, "a.ts and b.py"],
    [{ "lab.ipynb": notebook(py(SNAKE, 2)), "lab.py": py() }, "lab.ipynb and lab.py"],
    [
      { "1/a.py": `import h\n${py()}`, "1/h.py": "k = 1", "2/a.py": `import h\n${py()}`, "2/h.py": "k = 2" },
      "1/a.py and 2/a.py",
    ],
    [{ "a.py": "", "b.py": "" }, "None of a.py and b.py"],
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

  it("passes a refusal on", () => {
    expect(chooseProgram({ files: [], refusal: "Too big." }, STEPS)).toEqual({ problem: "Too big." });
  });
});
