import { readFileSync, renameSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { assetPath } from "../assets.ts";
import { labFile } from "../grade/testing/classroom.ts";
import { builtInLabs, loadLab } from "../lab/load.ts";
import { publicPaper } from "../paper/built-in.ts";
import { Course, lacks, writeBuiltInKit as writeKit } from "./testing/course.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

function written(lab, language = "ts") {
  const course = new Course();
  course.write("lab.json", JSON.stringify(lab));
  writeKit(course.path("kit"), loadLab(course.path("lab.json")), language);
  return { course, files: course.contents("kit") };
}

const everyLab = { extends: builtInLabs().filter((name) => !loadLab(name).program) };

describe("what a kit holds", () => {
  const metafile = (program) =>
    JSON.parse(readFileSync(assetPath(`dist/standalone/${program}.json`), "utf8"));
  const SOLVES =
    /^reference\/|^properties\/(mistakes|steps|checks|datasets)\/|^properties\/(solve|set-paper|solution)\.ts|^fixtures\/|^harness\/own-labs\/(course|setting\/)|fast-check/;

  it("has no solution among the bundler's inputs", () => {
    const solving = (program) => Object.keys(metafile(program).inputs).filter((path) => SOLVES.test(path));
    expect(solving("kit")).toEqual([]);
    // The same test does see the reference and the catalogue where they belong.
    expect(solving("autograder").join()).toMatch(/reference\/linear\.ts/);
    expect(solving("autograder").join()).toMatch(/properties\/mistakes\//);
    expect(solving("autograder").join()).toMatch(/own-labs\/setting\//);
  });

  it("has no script but that bundle and the sandbox, and stays under 5 MB with every lab in it", () => {
    const { files } = written(everyLab);
    const bundle = Object.keys(metafile("kit").outputs).map((path) => `.labgrade/dist/${basename(path)}`);
    const sandbox = ["host", "ml-matrix", "seedrandom"].map((name) => `.labgrade/dist/sandbox/${name}.js`);
    const scripts = Object.keys(files).filter((path) => /\.([jt]s|map)$/.test(path));
    expect(scripts.sort()).toEqual(
      [
        ...bundle,
        ...sandbox,
        ".labgrade/templates/feedback/sliders.js",
        ".labgrade/templates/notebook/frame.js",
        "lab.ts",
      ].sort(),
    );
    const hosts = Object.keys(files).filter((path) => path.includes("/sandbox/"));
    expect(hosts.filter((path) => /ridge_?fit/i.test(files[path]))).toEqual([]);
    expect(Buffer.byteLength(Object.values(files).join(""))).toBeLessThan(5e6);
  });

  it("has only the number and points of hidden checks", () => {
    const lab = loadLab("model-selection");
    const hidden = lab.checks.filter(({ step, id }) => id !== "values" || step === "finalCheck");
    const steps = {};
    for (const { step, id } of hidden) steps[step] = { ...steps[step], [id]: { hidden: true, points: 2 } };
    const { files } = written({ extends: "model-selection", steps });
    const everything = Object.values(files).join("\n");
    // The judges are the same in every kit, and another lab's check has one of these ids.
    const ofThisLab = Object.values({ ...files, ".labgrade/dist/panel.js": "" }).join("\n");
    for (const { id, title, hint, question } of publicPaper(hidden).steps.flatMap(({ checks }) => checks)) {
      const traces = [title, JSON.stringify(question), ...(id === "values" ? [] : [hint])];
      if (id !== "values") expect(ofThisLab.includes(id), id).toBe(false);
      expect(traces.filter((trace) => everything.includes(trace))).toEqual([]);
    }
    expect(files["README.md"]).toContain(`${hidden.length} hidden checks, worth ${2 * hidden.length} points`);
    expect(files["lab.ts"]).toContain("export function finalCheck(");
  });

  it("keeps bonus points out of the total, and holds no rubric", () => {
    const rubric = { wrong: { points: -1, comment: "The answer was degree three." } };
    const steps = { mseLoss: { values: 10 }, addBiasColumn: { values: { points: 2, bonus: true } } };
    const { files } = written({ steps, manual: { essay: { points: 5, rubric } } });
    expect(files["README.md"]).toMatch(/2 as a bonus.*\*\*15\*\*/s);
    expect(Object.values(files).join()).not.toContain(rubric.wrong.comment);
  });

  it("needs no npm package for Python", () => {
    const { files } = written({ extends: "overfitting" }, "py");
    expect(JSON.parse(files["package.json"])).not.toHaveProperty("dependencies");
    expect(files["requirements.txt"]).toBe("numpy\nscipy\npandas\nscikit-learn\ndeno\n");
  });
});

it.skipIf(lacks("python3", "-c", "import numpy"))(
  "names the course's versions, and tells a student of others",
  () => {
    const course = new Course();
    const versions = { python: "3.8.2", numpy: "1.19.5", sklearn: "0.24.1", pandas: null };
    writeKit(course.path("kit"), loadLab(course.path("lab.json")), "py", versions);
    expect(course.read("kit/requirements.txt")).toContain('scikit-learn==0.24.1 ; python_version == "3.8"');
    expect(course.read("kit/README.md")).toMatch(/Python 3.8.2, numpy 1.19.5,? and scikit-learn 0.24.1/);
    expect(course.read("kit/.github/workflows/self-check.yml")).toContain('python-version: "3.8"');
    const { notes } = JSON.parse(course.selfCheck("kit", "--format", "json").stdout);
    expect(notes).toMatchObject([
      { message: expect.stringContaining("grades with Python 3.8.2 and numpy 1.19.5.") },
    ]);
  },
);

describe("the handout", () => {
  it("states every check with its points, the manual marks and the late rule", () => {
    const schedule = { timeZone: "America/Toronto", due: "2027-01-29T23:30", graceMinutes: 5 };
    const late = [
      { days: 2, percent: 10 },
      { until: "2027-04-06", percent: 50 },
    ];
    const handout = written({ extends: "overfitting", ...schedule, late }).files["README.md"];
    const lab = loadLab("overfitting");
    for (const { step, id, points } of lab.checks) {
      const [{ title }] = publicPaper([{ step, id }]).steps[0].checks;
      expect(handout).toContain(`| \`${id}\` | ${title} | ${points} |`);
    }
    expect(handout).toContain("| Written discussion (marked by a person) | 20 |");
    expect(handout).toMatch(/Friday 29 January 2027 at 23:30 \(America\/Toronto\).*5 minutes of grace/);
    expect(handout).toMatch(
      /Up to 2 days late \| 10%.*By Tuesday 6 April 2027 at 23:59.*50%.*Any later \| 100%/s,
    );
  });

  it("explains the scaled model and the network in each step that uses one, as a lab may hold it alone", () => {
    const steps = written(everyLab)
      .files["README.md"].split("\n### ")
      .slice(1)
      .map((step) => step.replace(/\*\*Why it matters.*?\| Check/s, "").split("\n## ")[0]);
    for (const [use, explanation] of [
      [/scaled model/, "The scaled model takes"],
      [/network/, "A network is"],
      [/true function/, "sin(4πx + π/2)"],
      [/, folds,/, "Each list in `folds`"],
    ]) {
      const users = steps.filter((step) => use.test(step));
      expect(users.length).toBeGreaterThan(1);
      for (const step of users) expect(step).toContain(explanation);
    }
  });

  it("offers --student-number only where it changes a plot", () => {
    expect(written({ extends: "overfitting" }).files["README.md"]).toContain("--student-number");
    expect(written({ extends: "model-selection" }).files["README.md"]).not.toContain("--student-number");
  });

  it("spells names as Python does", () => {
    const handout = written(everyLab, "py").files["README.md"];
    expect(handout).toContain("`sweep_orders(X_train, y_train, X_val, y_val, max_order)`");
    expect(handout).toContain('`data["test"]`');
    expect(handout).not.toMatch(/maxDegree|XNew|nKeep/);
  });
});

describe("the stubs", () => {
  it.each(["ts", "js"])("type-check as %s", (language) => {
    const { course } = written(everyLab, language);
    course.install("kit");
    expect(course.exec("kit", ["node_modules/.bin/tsc"])).toMatchObject({ code: 0, stdout: "" });
  });

  it.skipIf(lacks("mypy", "--version"))("type-check as Python", () => {
    const { course } = written(everyLab, "py");
    const mypy = ["mypy", "--strict", "--cache-dir", assetPath(".mypy_cache"), "lab.py"];
    expect(course.exec("kit", mypy)).toMatchObject({ code: 0 });
  });
});

describe("writing over a folder", () => {
  it("updates a kit and keeps what was edited", async () => {
    const course = new Course();
    await course.run("kit", "kit", "--lab", "lab.json");
    course.write("kit/lab.ts", "// my work");
    course.write("lab.json", labFile(7));
    const again = await course.run("kit", "kit", "--lab", "lab.json");
    expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining("Kept lab.ts") });
    expect(course.read("kit/lab.ts")).toBe("// my work");
    expect(course.read("kit/README.md")).toContain("| **Total** | **7** |");
  });

  it("writes nothing among other files of the same names, or over another kit", () => {
    const { course, files } = written({ extends: "overfitting" });
    const lab = loadLab(course.path("lab.json"));
    course.write("mine/lab.ts", "// my work");
    expect(() => writeKit(course.path("mine"), lab, "ts")).toThrow(/already holds lab\.ts/);
    expect(course.contents("mine")).toEqual({ "lab.ts": "// my work" });
    expect(() => writeKit(course.path("kit"), lab, "js")).toThrow(/--language ts/);
    expect(course.contents("kit")).toEqual(files);
  });

  it("finishes a kit however often, and wherever, its writing was stopped", async () => {
    const fs = await vi.importActual("node:fs");
    const course = new Course();
    const write = (folder, points) => {
      course.write("lab.json", labFile(points));
      return writeKit(course.path(folder), loadLab(course.path("lab.json")), "py");
    };
    const stops = ["kit.json", "lab.py", "paper.json", "README.md", "self-check.yml", "README.md"];
    for (const [i, name] of stops.entries()) {
      renameSync.mockImplementation((from, to) => {
        if (basename(to) === name) throw Object.assign(new Error(), { code: "ENOSPC" });
        fs.renameSync(from, to);
      });
      expect(() => write("kit", i + 1)).toThrow(/disk is full/);
    }
    renameSync.mockImplementation(fs.renameSync);
    expect(write("kit", 9)).toEqual([]);
    write("whole", 9);
    expect(course.contents("kit")).toEqual(course.contents("whole"));
  });

  it("mends files that were cut short, with or without its receipt", () => {
    const { course, files } = written({ extends: "overfitting" }, "py");
    const lab = loadLab(course.path("lab.json"));
    for (const damage of [
      () => course.write("kit/.labgrade/kit.json", ""),
      () => rmSync(course.path("kit/.labgrade"), { recursive: true }),
    ]) {
      damage();
      course.write("kit/lab.py", "");
      course.write("kit/README.md", Buffer.from(files["README.md"]).subarray(0, 4096));
      expect(writeKit(course.path("kit"), lab, "py")).toEqual([]);
      expect(course.contents("kit")).toEqual(files);
    }
  });

  it("refuses a lab with nothing to show", () => {
    expect(() => written({ steps: { mseLoss: { values: { points: 1, hidden: true } } } })).toThrow(
      /is hidden/,
    );
  });
});
