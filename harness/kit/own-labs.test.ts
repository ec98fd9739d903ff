import { cpSync, existsSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assetPath } from "../assets.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { Course } from "./testing/course.ts";
import { RIGHT, SECRET, SLIP, writeOwnLab } from "./testing/own-lab.ts";

const resultOf = ({ stdout }) => JSON.parse(stdout);
const selfCheck = (course, folder = "kit") => resultOf(course.selfCheck(folder, "--format", "json"));
const marksOf = ({ checks }) => checks.map(({ status, points, mistake }) => [status, points, mistake]);
const isUntouched = ({ checks }) => checks.every(({ notStarted, hidden }) => notStarted || hidden);

describe.skipIf(lacksPython())("the kit of an instructor's lab", () => {
  it("holds no secret, starts as not started, and then agrees with check", async () => {
    const course = new Course();
    writeOwnLab(course);
    const made = await course.run("kit", "kit", "--lab", "sums");
    expect(made.stdout).toContain("From checks.py, students can read rising and sorts.");

    const files = course.contents("kit");
    const leaks = ([path, text]) =>
      /SECRET|987654|make_y/.test(path + text) ||
      [course.root, assetPath(".")].some((root) => text.includes(root));
    expect(
      Object.entries(files)
        .filter(leaks)
        .map(([path]) => path),
    ).toEqual([]);
    expect(Object.entries(course.contents("sums")).filter(leaks).length).toBeGreaterThan(5);
    expect(files[".labgrade/paper.json"]).not.toMatch(SECRET);
    expect(files["handout.md"]).toBe(course.read("sums/handout.md"));
    expect(files["lab.py"]).toContain("class Box:");
    expect(files["README.md"]).toMatch(/2 \(2 waived\).*keep a share.*2 hidden checks, worth 3/s);
    expect(files["README.md"]).not.toMatch(/Conventions|MSE/);
    expect(isUntouched(selfCheck(course))).toBe(true);

    course.write("kit/lab.py", SLIP);
    course.write("kit/data/offset.txt", "0");
    const checked = resultOf(await course.run("check", "kit", "--lab", "sums", "--format", "json"));
    rmSync(course.path("sums"), { recursive: true });
    expect(marksOf(selfCheck(course))).toEqual(marksOf(checked));
    expect(checked.score).toBe(5.5);
    course.write("kit/lab.py", RIGHT);
    expect(course.selfCheck("kit").code).toBe(0);
  });

  it("is made in another language, with built-in steps too, unless scenarios forbid it", {
    tags: "slow",
  }, async () => {
    const course = new Course();
    writeOwnLab(course);
    expect((await course.run("kit", "kit", "--lab", "sums", "--language", "js")).stderr).toMatch(
      /tie sums to Python/,
    );
    expect((await course.run("kit", ".", "--lab", "sums")).stderr).toMatch(/holds the lab itself/);

    rmSync(course.path("sums/mistakes"), { recursive: true });
    const steps = { order: { values: { points: 1, judge: "sorts" } } };
    writeOwnLab(course, "mixed", { extends: "../lab.json", steps, mistakes: {} });
    rmSync(course.path("mixed/mistakes"), { recursive: true });
    expect(await course.run("kit", "kit", "--lab", "mixed", "--language", "js")).toMatchObject({ code: 0 });
    // The judge is in Python still.
    expect(existsSync(course.path("kit/requirements.txt"))).toBe(true);
    expect(course.read("kit/lab.js")).toMatch(/function order\(y\).*function addBiasColumn\(X\)/s);
    course.install("kit");
    expect(isUntouched(selfCheck(course))).toBe(true);
    course.write(
      "kit/lab.js",
      "const addBiasColumn = (X) => X.map((row) => [1, ...row]);\nconst order = (y) => [...y.keys()].sort((a, b) => y[a] - y[b]);",
    );
    expect(selfCheck(course).score).toBe(11);
  });

  it("names an answer that the markers of a whole program leave in", async () => {
    const course = new Course();
    const steps = { program: { values: { points: 1, scenario: "answer" } } };
    course.write("whole/lab.json", JSON.stringify({ program: { cpuSeconds: 10 }, steps }));
    course.write("whole/solution.py", "best = 3\nother = 4  # SOLUTION\n");
    course.write("whole/checks.py", "def answer(s): return s.best");
    const { stdout } = await course.run("kit", "starter", "--lab", "whole");
    expect(stdout).toContain("The untouched starter passes program.values.");
  });

  it("is not started by markers, by scenarios that share steps, or without a solution", {
    tags: "slow",
  }, async () => {
    const course = new Course();
    const pair = { forward: { values: 1 }, backward: { values: { points: 1, scenario: "both" } } };
    const labs = {
      marked: {
        ...pair,
        best: { values: { points: 1, scenario: "best" } },
        free: { values: { points: 1, hidden: true } },
      },
      bare: { backward: { values: { points: 1, scenario: "back", judge: "fine" } } },
    };
    course.write(
      "marked/solution.py",
      "best = 3  # SOLUTION\ndef free(x): return x\ndef forward(x):\n    for _ in 'ab': x += 1\n    return 2 * x  # SOLUTION\n# BEGIN SOLUTION\ndef backward(x): return -x\n# END SOLUTION\n",
    );
    const said = {};
    for (const [name, steps] of Object.entries(labs)) {
      course.write(`${name}/lab.json`, JSON.stringify({ inputs: { x: "float" }, steps }));
      course.write(
        `${name}/checks.py`,
        "def best(s): return s.best\ndef both(s, x): return s.backward(s.forward(x))\ndef back(s, x): return s.backward(x)\ndef fine(result): pass",
      );
      said[name] = (await course.run("kit", `class/${name}`, "--lab", name)).stdout;
      expect(isUntouched(selfCheck(course, `class/${name}`))).toBe(true);
    }
    expect(said.marked).toContain("The untouched starter passes free.values.");

    // What the lab no longer gives goes from the kit too.
    cpSync(course.path("bare/checks.py"), course.path("bare/given/old.txt"));
    await course.run("kit", "again", "--lab", "bare");
    rmSync(course.path("bare/given"), { recursive: true });
    await course.run("kit", "again", "--lab", "bare");
    expect(Object.keys(course.contents("again")).filter((path) => path.includes("old"))).toEqual([]);
  });
});
