import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assetPath } from "../../assets.ts";
import { readSubmission } from "../../intake/read-submission.ts";
import { listingsOf } from "../../similarity/listings.ts";
import { Course, lacks } from "../testing/course.ts";
import { codeCellsOf, pythonPath, runInKernel, studentsEnvironment } from "../testing/kernel.ts";
import { RIGHT, SECRET, writeOwnLab } from "../testing/own-lab.ts";

const SOLUTION = readFileSync(assetPath("fixtures/right/numpy_inverse.py"), "utf8");
const STEPS = { addBiasColumn: { values: 2 }, mseLoss: { values: 3 } };
const BIAS = "def add_bias_column(X):\n    return np.c_[np.ones(len(X)), X]";
const loss = (body) => `def mse_loss(X, y, w):\n    ${body}`;
const SCORE = 'print("scored", check().score)';

async function notebookKit(course, lab, folder = "kit") {
  const { code, stderr } = await course.run("kit", folder, "--lab", lab, "--language", "ipynb");
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return codeCellsOf(course.read(`${folder}/lab.ipynb`));
}

/** Runs the cells in order, and gives what each one showed under its key. */
function session(course, folder, cells) {
  const shown = runInKernel(
    course.path(folder),
    Object.values(cells).map((cell) => (typeof cell === "string" ? { source: cell } : cell)),
  );
  return Object.fromEntries(Object.keys(cells).map((key, i) => [key, shown[i]]));
}

const python = (course, folder, args, variables = {}) =>
  spawnSync(pythonPath(), args, {
    cwd: course.path(folder),
    env: { ...studentsEnvironment(), ...variables },
    encoding: "utf8",
  });

const scoreIn = ({ text, error }) => error || Number(/scored (\d+)/.exec(text)[1]);

describe.skipIf(lacks("python3", "-c", "import numpy, ipykernel, nbclient"))("a notebook's kit", () => {
  it("goes from stubs to full marks under Deno, and the TA's run agrees", { tags: "slow" }, async () => {
    const course = new Course();
    const cells = await notebookKit(course, "overfitting", "class/done");
    cpSync(course.path("class/done"), course.path("class/untouched"), { recursive: true });
    const notebook = JSON.parse(course.read("class/done/lab.ipynb"));
    // Students write in any cell, our own included.
    const last = notebook.cells.find(({ source }) => source[0] === 'check("choose_lambdas")');
    last.source = [`${SOLUTION}\n`, ...last.source];
    const setup = notebook.cells.find(({ cell_type }) => cell_type === "code");
    setup.source = setup.source.map((line) => line.replace("# %pip", "%pip"));
    course.write("class/done/lab.ipynb", JSON.stringify(notebook));

    const examples = [
      ...notebook.cells
        .flatMap(({ source }) => source)
        .join("")
        .matchAll(/```python\n(.*?)```/gs),
    ];
    const shown = session(course, "class/done", {
      ...Object.fromEntries(cells.slice(0, 4).map((cell, i) => [`starter${i}`, cell])),
      solve: { id: last.id, source: last.source.join("") },
      all: "import json; print(json.dumps([check().checks]))",
      examples: examples.map(([, call]) => call).join(""),
      saved: cells.at(-1),
    });
    expect(shown.starter3.text).toContain("Write generate_data next");
    expect(shown.solve.text).toMatch(/^Score: 8 \/ 8/);
    expect(shown.all.html).toContain("&lt;figure");
    expect([examples.length, shown.examples.error]).toEqual([8, ""]);
    expect(shown.saved.text).toMatch(/^Hand in lab.ipynb\. .*Written discussion.*70 \/ 70/s);

    await course.run("grade", "class", "--lab", "overfitting", "--out", "out");
    const [done, untouched] = course.results();
    const verdicts = (checks) => checks.map(({ step, id, status }) => [step, id, status]);
    expect(verdicts(done.checks)).toEqual(verdicts(JSON.parse(shown.all.text.match(/\[\[.*/)[0])[0]));
    expect(done).toMatchObject({ score: 70, entry: "lab.ipynb", notes: [], held: [] });
    expect(untouched).toMatchObject({ score: 0, notes: [], held: [] });
    const { files } = await readSubmission(course.path("class/untouched"));
    expect(files.map(({ path }) => path)).toEqual(["lab.ipynb", "package.json"]);
    expect(listingsOf(files).filter(({ text }) => /check(_saved)?\(|selfcheck/.test(text))).toEqual([]);
  });

  it("grades the cells as they were run, and survives endless loops and interrupts", {
    tags: "slow",
  }, async () => {
    const course = new Course();
    course.write("small.json", JSON.stringify({ steps: STEPS }));
    const [setup] = await notebookKit(course, "small.json");
    course.write("kit/mine.py", "def square(r): return r ** 2");
    const mean = loss("return np.sum(square(X @ w - y)) / (len(y) + extra)");
    const shown = session(course, "kit", {
      early: BIAS,
      setup,
      loss: { id: "loss", source: mean },
      imports: "import numpy as np\nfrom mine import square\nextra = -2",
      once: { id: "count", source: "extra += 1" },
      twice: { id: "count", source: "extra += 1" },
      outOfOrder: SCORE,
      typo: { id: "loss", source: loss("return (") },
      afterTypo: SCORE,
      half: { id: "half", source: `\n1 / 0\n${loss("return 0")}` },
      stuck: { source: "extra = 0\nwhile True: pass\nextra = 9", interruptAfter: 1 },
      afterHalf: { id: "now", source: `${SCORE}\nextra = 5`, deleted: ["half"] },
      raising: {
        id: "loss",
        source: `\n${loss('return float("</iframe><style>*{color:red}</style>")')}`,
      },
      raised: 'report = check("mse_loss")',
      values:
        'a = report.arguments(); print(list(a), a["X"].ndim, a["y"].dtype, report.score, report.max_score)',
      endless: { id: "loss", source: loss("while True: pass") },
      interrupted: { source: "check(2)", interruptAfter: 0.5 },
      timedOut: "check(2)",
      timed: { id: "loss", source: `%%time\n${loss("return np.mean((X @ w - y) ** 2)")}\n${SCORE}` },
      removal: `del add_bias_column\n${SCORE}`,
      slowInput: "__import__('time').sleep(0.6); scale = 1",
      slow: "__import__('time').sleep(0.6); print('an experiment')",
      scaled: { id: "loss", source: `${loss("return scale * np.mean((X @ w - y) ** 2)")}\n${SCORE}` },
      unsaved: "check_saved()",
      colab: `import sys, types
sys.modules["google.colab"] = sys.modules["google.colab._message"] = colab = types.ModuleType("colab")
cell = {"cell_type": "code", "source": ${JSON.stringify(`import numpy as np\n${BIAS}`)}}
colab.blocking_request = lambda *_, **__: {"ipynb": {"cells": [cell]}}
check_saved()`,
      unknown: 'check("loss")',
      older: 'use_kit("small", "9999.1")',
    });
    const scores = ["outOfOrder", "afterTypo", "afterHalf", "timed", "removal"].map((key) =>
      scoreIn(shown[key]),
    );
    expect(scores).toEqual([5, 5, 5, 5, 3]);
    expect(shown.afterTypo.text).toContain("Cell [8] failed with SyntaxError");
    expect(shown.afterHalf.text).not.toMatch(/ZeroDivision|Notes/);
    expect(shown.raised.text).toContain("cell [13], line 3");
    expect(shown.raised.html.match(/<\/?(style|iframe)/g)).toEqual(["<iframe", "</iframe"]);
    expect(shown.values.text).toBe("['X', 'y', 'w'] 2 float64 0 3\n");
    expect(shown.interrupted.error).toMatch(/^The check was interrupted.*$/);
    expect(shown.timedOut.text).toMatch(/CPU|time/);
    expect(shown.unsaved.text).toMatch(/saved file differs from what you ran as .*\[23\].* 0 \/ 5/s);
    expect(scoreIn(shown.scaled)).toBe(3);
    expect(shown.scaled.text).not.toContain("an experiment");
    expect(shown.colab.text).toMatch(/Download .ipynb.* 2 \/ 5/s);
    expect(readdirSync(course.path("kit")).filter((name) => name.endsWith(".ipynb"))).toEqual(["lab.ipynb"]);
    expect(shown.unknown.error).toMatch(/^There is no step "loss".*mse_loss\.$/);
    expect(shown.older.error).toMatch(/^The kit is older than this notebook.*$/);
  });

  it("runs an instructor's lab from the wheel alone, and keeps its secrets", async () => {
    const course = new Course();
    writeOwnLab(course);
    const cells = await notebookKit(course, "sums");
    const sources = cells.map(({ source }) => source.split("\n")[0]).join("\n");
    expect(sources).toMatch(/def total\(y\):\ncheck\("total"\)\ndef ratio.*class Box:\ncheck\(\)/s);
    expect(course.read("kit/lab.ipynb")).toContain("As {{written}}.");
    expect(course.read("kit/lab.ipynb")).not.toMatch(SECRET);

    const wheels = () => readdirSync(course.path("kit")).filter((name) => name.endsWith(".whl"));
    const [wheel] = wheels();
    const installed = python(course, ".", [
      ...["-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", "site"],
      `kit/${wheel}`,
    ]);
    expect(installed.stdout).toContain("Successfully installed selfcheck");
    const notebook = JSON.parse(course.read("kit/lab.ipynb"));
    notebook.cells.find(({ source }) => source[0] === "check()").source = `${RIGHT}${SCORE}`;
    const debugging =
      'def total(y): return 1 + len(y)\nprint("passed a", type(check("total").arguments()["y"]).__name__)';
    notebook.cells.find(({ source }) => source[0] === 'check("ratio")').source = debugging;
    course.write("colab/lab.ipynb", JSON.stringify(notebook));
    const run = python(course, "colab", ["-m", "jupyter", "execute", "lab.ipynb", "--output", "ran"], {
      PYTHONPATH: course.path("site"),
    });
    expect(run.status, run.stderr).toBe(0);
    expect(course.read("colab/ran.ipynb")).toContain("scored 7");
    expect(course.read("colab/ran.ipynb")).toContain("passed a ndarray");
    expect(course.read("colab/data/offset.txt")).toBe("7");

    course.write("kit/lab.ipynb", "edited");
    await course.run("kit", "kit", "--lab", "sums", "--language", "ipynb");
    expect(wheels()).toEqual([wheel]);
    writeOwnLab(course, "sums", { title: "Renamed" });
    await course.run("kit", "kit", "--lab", "sums", "--language", "ipynb");
    expect(wheels()).toEqual([expect.not.stringContaining(wheel)]);
    expect(course.read("kit/lab.ipynb")).toBe("edited");
  });

  it("checks lab.py in a terminal with no Node, and names in one line whatever is missing", () => {
    const course = new Course();
    course.kit("kit", "py", "overfitting");
    course.write("kit/lab.py", SOLUTION);
    const selfCheck = (args, variables) => python(course, "kit", [...args, "-m", "selfcheck"], variables);
    expect(selfCheck([])).toMatchObject({ status: 0, stdout: expect.stringContaining("70 / 70") });

    const line = (pattern) => ({
      status: 2,
      stderr: expect.stringMatching(new RegExp(`^.*${pattern}.*\\n$`)),
    });
    expect(selfCheck([], { PATH: "" })).toMatchObject(line("pip install deno"));
    expect(selfCheck(["-S"])).toMatchObject(line("pip install numpy"));
    rmSync(course.path("kit/.labgrade/dist/panel.js"));
    expect(selfCheck([])).toMatchObject(line("dist/panel.js is missing"));
    expect(course.read("kit/lab.py")).toBe(SOLUTION);
  });
});
