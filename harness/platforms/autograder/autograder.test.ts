import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { labFile, RIGHT } from "../../grade/testing/classroom.ts";
import { Course, lacks } from "../../kit/testing/course.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { latenessOf, parseMetadata, seedOf } from "./metadata.ts";

const due = { due_date: "2027-01-29T23:30:00.000000-05:00" };
const dayLate = {
  id: 7,
  created_at: "2027-01-30T20:00:00.365935-08:00",
  assignment: due,
  users: [{ id: 1 }],
};
const rule = { graceMinutes: 0, late: [{ days: 7, percent: 10 }] };

describe("an attempt", () => {
  it("has a seed of its own, which needs the secret", () => {
    const seeds = [seedOf(dayLate, "a"), seedOf({ ...dayLate, id: 8 }, "a"), seedOf(dayLate, "b")];
    expect(new Set(seeds).size).toBe(3);
    expect(seedOf({ ...dayLate }, "a")).toBe(seeds[0]);
  });

  it("is late by Gradescope's date, unless a member has an extension", () => {
    const labsOwn = { ...rule, due: "2027-06-01T00:00Z" };
    expect(latenessOf(dayLate, labsOwn).late.percent).toBe(10);
    expect(latenessOf({ ...dayLate, created_at: due.due_date }, rule).late).toBeUndefined();
    const users = [{ assignment: { due_date: "2027-02-02T00:00:00Z" } }, { assignment: due }];
    expect(latenessOf({ ...dayLate, users }, rule).late).toBeUndefined();
  });

  it("is refused without its time", () => {
    expect(() => parseMetadata('{ "id": 7 }')).toThrow(/submission_metadata\.json.*created_at/);
  });
});

describe.skipIf(lacks("unzip", "-v"))("the autograder's zip", () => {
  /** Lays the zip out as Gradescope's image does. */
  async function image() {
    const course = new Course();
    const steps = { addBiasColumn: { values: 10 }, mseLoss: { values: { points: 5, hidden: true } } };
    course.write("lab.json", labFile(10, { steps, ...rule }));
    await course.run("export", "gradescope", "--lab", "lab.json", "--seed", "the-secret");
    course.exec(".", ["unzip", "-q", "autograder.zip", "-d", "source"]);
    cpSync(course.path("source/run_autograder"), course.path("run_autograder"));
    course.install("source");
    course.write("submission_metadata.json", JSON.stringify(dayLate));
    return course;
  }

  function submit(course, file, source) {
    course.write(`submission/${file}`, source);
    const { code, stdout } = course.exec(".", ["./run_autograder"]);
    expect(code).toBe(0);
    const text = course.read("results/results.json");
    return { text, results: JSON.parse(text), log: stdout };
  }

  it("grades with the late rule and hidden checks, and tells only staff the seed", async () => {
    const { text, results, log } = submit(await image(), "lab.js", RIGHT);
    expect(results).toMatchObject({
      score: 9,
      stdout_visibility: "hidden",
      output: expect.stringContaining("10%"),
    });
    expect(results.tests).toMatchObject([
      { score: 10, visibility: "visible" },
      { score: 0, visibility: "after_published" },
    ]);
    const seed = seedOf(dayLate, "the-secret");
    expect(log).toContain(seed);
    expect(text).not.toMatch(new RegExp(`${seed}|the-secret`));
  });

  it.skipIf(lacksPython())("grades Python", async () => {
    const source = "import numpy as np\ndef add_bias_column(X):\n    return np.c_[np.ones(len(X)), X]\n";
    expect(submit(await image(), "lab.py", source).results.score).toBe(9);
  });

  it("gives a syntax error zero, and a grader that fails or dies a file that says so", async () => {
    const course = await image();
    const { results } = submit(course, "lab.js", "export function addBiasColumn(X {");
    expect(results).toMatchObject({ score: 0, output: expect.stringContaining("lab.js:1") });
    expect(results.tests).toHaveLength(2);

    course.write("submission_metadata.json", "{}");
    const failed = submit(course, "lab.js", RIGHT);
    course.command("node", "exit 137");
    const died = submit(course, "lab.js", RIGHT);
    expect(failed.results.output).toContain("created_at");
    expect(died.results.output).toContain("stopped before it finished");
    for (const { results } of [failed, died]) {
      expect(results).toMatchObject({ score: 0, output: expect.stringContaining("not a mark") });
    }
  });

  it("sets up a bare image, and refuses a damaged download of Node", async () => {
    const course = await image();
    const archive = `node-v22.0.0-linux-${process.arch}.tar.gz`;
    const record = 'echo "$(basename "$0") $*" >> "$COURSE/calls"';
    for (const name of ["apt-get", "pip", "npm"]) course.command(name, record);
    course.command("node", "exit 1");
    course.command("python3", '[ "$2" = venv ] && mkdir -p "$3/bin" && cp "$COURSE/bin/pip" "$3/bin"');
    course.command(
      "curl",
      'file="$COURSE/site/$(basename "$2")"; if [ "$3" ]; then cp "$file" "$4"; else cat "$file"; fi',
    );
    course.write("site/node/bin/node", "the new Node");
    course.exec("site", ["tar", "-czf", archive, "node"]);
    const sum = createHash("sha256")
      .update(readFileSync(course.path(`site/${archive}`)))
      .digest("hex");

    course.write("site/SHASUMS256.txt", `${"0".repeat(64)}  ${archive}\n`);
    expect(course.exec(".", ["source/setup.sh"]).code).toBe(1);
    course.write("site/SHASUMS256.txt", `${sum}  ${archive}\n`);
    expect(course.exec(".", ["source/setup.sh"])).toMatchObject({ code: 0 });
    expect(course.read("source/tools/node/bin/node")).toBe("the new Node");
    expect(course.read("calls")).toMatch(/python3-venv\npip install .*requirements\.txt\nnpm install/);
  });
});
