import { cpSync, existsSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { check } from "../api/index.ts";
import { assetPath } from "../assets.ts";
import { Course, lacks } from "../kit/testing/course.ts";
import { RIGHT, SECRET, SLIP, writeOwnLab } from "../kit/testing/own-lab.ts";
import { renderFeedback } from "../reports/feedback.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { classroom50Result } from "./classroom50.ts";
import { githubAnnotations } from "./github.ts";
import { junitReport } from "./junit.ts";
import { prairieLearnResults } from "./prairielearn.ts";

describe.skipIf(lacksPython())("an instructor's lab", { tags: "slow" }, () => {
  it("shows credit and waivers in every format, and to vitest", async () => {
    const course = new Course();
    writeOwnLab(course);
    course.write("slip.py", SLIP);
    const result = await check(course.path("slip.py"), { lab: course.path("sums"), hidden: true });
    const [kept, waived] = [/keeps 50% of the points/, /is waived/];

    for (const format of ["text", "markdown", "html"]) {
      const report = renderFeedback(format, { result, figures: [] });
      expect(report).toMatch(/keeps 50\\?% of the points/);
      expect(report).toMatch(
        /spare.*waived.*4 of 6 checks passed; 1 failed and 1 waived|4 of 6 checks passed; 1 failed and 1 waived.*spare.*waived/s,
      );
    }
    expect(junitReport(result)).toMatch(/failures="1".*keeps 50%.*<system-out>[^<]*is waived/s);
    const annotations = githubAnnotations(result, { folder: "", definitionOf: () => undefined });
    expect(annotations.match(/title=\w+/g)).toEqual(["title=total"]);
    expect(classroom50Result(result, {}, new Date())).toMatchObject({ score: 85, "max-score": 100 });
    const { score, tests } = prairieLearnResults(result);
    expect([score, tests[0].output, tests[3].output]).toEqual([
      0.85,
      expect.stringMatching(kept),
      expect.stringMatching(waived),
    ]);
    expect(JSON.stringify(tests)).not.toMatch(SECRET);

    course.install(".");
    const entry = JSON.stringify(assetPath("dist/vitest.js"));
    course.write(
      "lab.test.mjs",
      `import { describeLab } from ${entry};\ndescribeLab("slip.py", { lab: "sums" });`,
    );
    const run = course.exec(".", ["node_modules/.bin/vitest", "run", "--no-cache", "--reporter", "json"]);
    const statuses = JSON.parse(run.stdout).testResults[0].assertionResults.map(({ status }) => status);
    expect(statuses).toEqual(["failed", "passed", "passed", "passed", "skipped", "skipped"]);
  });

  it("merges shards from folders of other names, whose papers differ by rounding", async () => {
    const course = new Course();
    course.write("class/ada.py", RIGHT);
    course.write("class/bo.py", SLIP);
    for (const i of [1, 2]) {
      writeOwnLab(course, `lab${i}`);
      await course.run(
        "grade",
        "class",
        "--lab",
        `lab${i}`,
        "--seed",
        "s",
        "--shard",
        `${i}/2`,
        "--out",
        `part${i}`,
      );
    }
    const paper = "labgrade-store/paper.json";
    course.write(`part2/${paper}`, course.read(`part2/${paper}`).replace(/(\.\d{12})\d+/g, "$1"));
    rmSync(course.path("lab2"), { recursive: true });
    expect(await course.run("merge", "part1", "part2", "--out", "out")).toMatchObject({ code: 0 });
    expect(course.finalScores()).toEqual({ ada: 10, bo: 8.5 });
    expect(course.read(`out/${paper}`)).toBe(course.read(`part1/${paper}`));
    expect(course.read("out/index.html")).toContain("The offset is missing.");
    expect(course.read("out/index.html")).not.toContain("total, spare");

    const [, ...replay] = course.results()[1].replay.split(" ");
    const again = await course.run(...replay, "--step", "total", "--format", "json");
    expect(JSON.parse(again.stdout).checks[0]).toEqual(course.results()[1].checks[0]);
  });

  it.skipIf(lacks("unzip", "-v"))("travels to Gradescope, where its own fault is no mark", async () => {
    const course = new Course();
    writeOwnLab(course, "sums", { solution: "../elsewhere/model.py", allowedImports: [] });
    course.write("elsewhere/model.py", `${RIGHT}def ratio(y): raise ValueError("SECRET")`);
    const refused = await course.run("export", "gradescope", "--lab", "sums");
    expect([refused.code, existsSync(course.path("autograder.zip"))]).toEqual([2, false]);
    expect(refused.stderr).toMatch(/lab.json: steps.ratio.values/);

    course.write("elsewhere/model.py", `${RIGHT}def unused():\n    import scipy.linalg`);
    await course.run("export", "gradescope", "--lab", "sums");
    for (const folder of ["sums", "elsewhere"]) rmSync(course.path(folder), { recursive: true });
    course.exec(".", ["unzip", "-q", "autograder.zip", "-d", "source"]);
    cpSync(course.path("source/run_autograder"), course.path("run_autograder"));
    course.install("source");
    expect(course.read("source/requirements.txt")).toBe("numpy\nscipy\n");
    course.write("submission_metadata.json", '{ "id": 1, "created_at": "2027-01-29T12:00:00Z" }');
    course.write("submission/lab.py", SLIP);
    const attempt = () => ({
      log: course.exec(".", ["./run_autograder"]).stdout,
      text: course.read("results/results.json"),
    });
    const results = JSON.parse(attempt().text);
    expect(results.score).toBe(8.5);
    expect(results.tests[3]).toMatchObject({ status: "passed", output: expect.stringContaining("waived") });

    course.write("source/lab/solution/model.py", "def SECRET(:");
    const { log, text } = attempt();
    expect([SECRET.test(text), text.includes("not a mark"), log.includes("With --seed")]).toEqual([
      false,
      true,
      true,
    ]);
  });
});
