import { describe, expect, it } from "vitest";
import { assetPath } from "../assets.ts";
import { labFile, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { Course } from "../kit/testing/course.ts";
import { check, grade, UsageError } from "./index.ts";

const steps = {
  addBiasColumn: { values: 2 },
  mseLoss: { values: 3 },
  softThreshold: { values: { points: 5, hidden: true } },
};

function courseWith(source) {
  const course = new Course();
  course.write("lab.json", labFile(0, { steps }));
  course.write("class/ada.js", source);
  return course;
}

describe("the API", () => {
  it("checks one submission, with or without its hidden checks", async () => {
    const course = courseWith(RIGHT);
    const statuses = async (options) => {
      const result = await check(course.path("class/ada.js"), { lab: course.path("lab.json"), ...options });
      return result.checks.map(({ status }) => status);
    };
    expect(await statuses({})).toEqual(["passed", "failed", "not-run"]);
    expect(await statuses({ hidden: true, step: "soft_threshold" })).toEqual([
      "not-run",
      "not-run",
      "failed",
    ]);
    await expect(statuses({ step: "nothing" })).rejects.toThrow(UsageError);
  });

  it("grades a class", async () => {
    const course = courseWith(RIGHT);
    course.write("class/bo.js", WRONG);
    const options = { lab: course.path("lab.json"), out: course.path("out") };
    const results = await grade(course.path("class"), options);
    expect(results).toMatchObject([
      { id: "ada", score: 2 },
      { id: "bo", score: 0 },
    ]);
    await expect(grade(course.path("class"), { ...options, jobs: 0 })).rejects.toThrow(UsageError);
  });
});

it("gives vitest one test for each check, with a failure on the student's line", () => {
  const course = courseWith(
    `${RIGHT}export function mseLoss(X, y, w) {\n  if (X.length > 0) throw new Error("oops");\n}`,
  );
  course.install(".");
  const entry = JSON.stringify(assetPath("dist/vitest.js"));
  course.write(
    "lab.test.mjs",
    `import { describeLab } from ${entry};\ndescribeLab("class/ada.js", { lab: "lab.json" });`,
  );
  const run = course.exec(".", ["node_modules/.bin/vitest", "run", "--no-cache", "--reporter", "json"]);
  expect(run.code).toBe(1);
  expect(JSON.parse(run.stdout).testResults[0].assertionResults).toMatchObject([
    { fullName: "Tiny lab addBiasColumn values", status: "passed" },
    { status: "failed", failureMessages: [expect.stringMatching(/oops.*at \S+class\/ada\.js:3:1/s)] },
    { status: "skipped" },
  ]);
});
