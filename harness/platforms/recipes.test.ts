import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { assetPath } from "../assets.ts";
import { WRONG } from "../grade/testing/classroom.ts";
import { Course, documented, lacks } from "../kit/testing/course.ts";

it("fails GitLab's job and leaves the report that it declares", () => {
  const course = new Course();
  course.kit("repo", "js");
  const { script, artifacts } = parse(documented("GitLab", "yaml"))["self-check"];
  expect(course.exec("repo", ["sh", "-c", script.at(-1)]).code).toBe(1);
  expect(course.read(`repo/${artifacts.reports.junit}`)).toMatch(/^<\?xml.*failures="1".*Not started/s);
});

it.skipIf(lacks("python3", "--version"))("exits with 0 for Classroom 50 when checks fail", () => {
  const course = new Course();
  course.kit("bundle/kit", "js");
  course.command("npm", "true");
  course.write("bundle/autograder.py", documented("Classroom 50", "python"));
  course.write("repo/lab.js", WRONG);
  const run = course.exec("repo", ["python3", "../bundle/autograder.py"], {
    CLASSROOM: "ml",
    SUBMISSION_TAG: "submit/1",
  });
  expect(run).toMatchObject({ code: 0 });
  const result = JSON.parse(course.read("repo/result.json"));
  expect(result).toMatchObject({ classroom: "ml", score: 0, "max-score": 10, tests: [{ passed: false }] });
  expect(course.read("repo/release-body.md")).toMatch(/addBiasColumn.*Expected/s);
});

it("writes PrairieLearn's results, even for endless recursion that prints", () => {
  const course = new Course();
  course.command("labgrade", `exec node "${assetPath("dist/labgrade.js")}" "$@"`);
  cpSync(course.path("lab.json"), course.path("grade/tests/lab.json"));
  course.write(
    "grade/student/lab.js",
    'export function addBiasColumn(X) { console.log("x".repeat(1e4)); return addBiasColumn(X); }',
  );
  const entrypoint = documented("PrairieLearn", "sh").replaceAll(" /grade", " grade");
  expect(course.exec(".", ["sh", "-c", entrypoint]).code).toBe(0);
  const text = course.read("grade/results/results.json");
  expect(JSON.parse(text)).toMatchObject({
    gradable: true,
    score: 0,
    tests: [{ points: 0, max_points: 10 }],
  });
  expect(text.length).toBeLessThan(10_000);
});
