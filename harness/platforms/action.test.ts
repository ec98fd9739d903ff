import { cpSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { assetPath } from "../assets.ts";
import { labFile, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { Course, documented, lacks } from "../kit/testing/course.ts";

/** Does what GitHub's runner does with a composite action, in the folder `repo`. */
function runAction(course, actionPath, given) {
  const action = parse(readFileSync(`${actionPath}/action.yml`, "utf8"));
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const context = { inputs: { ...Object.fromEntries(defaults), ...given }, steps: {} };
  const evaluate = (expression) =>
    /^\$\{\{ (.*) \}\}$/
      .exec(expression)[1]
      .split(".")
      .reduce((value, key) => value?.[key], context) ?? "";
  const evaluateAll = (fields, pick = String) =>
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, evaluate(pick(field))]));
  course.write("summary.md", "");
  let run = { code: 0, stdout: "" };
  for (const step of action.runs.steps) {
    // An expression inside a script would let an input become a command.
    expect(step.run).not.toContain("${{");
    course.write("outputs", "");
    run = course.exec("repo", ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      ...evaluateAll(step.env),
      GITHUB_ACTION_PATH: actionPath,
      GITHUB_WORKSPACE: course.path("repo"),
      GITHUB_OUTPUT: course.path("outputs"),
      GITHUB_STEP_SUMMARY: course.path("summary.md"),
    });
    const pairs = course
      .read("outputs")
      .split("\n")
      .map((line) => line.split("="));
    context.steps[step.id] = { outputs: Object.fromEntries(pairs) };
    if (run.code !== 0) break;
  }
  const commands = run.stdout.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  return { ...run, commands, outputs: evaluateAll(action.outputs, ({ value }) => value) };
}

describe("the action", () => {
  it("installs and runs the kit in a student's repository, from the kit's own copy", () => {
    const course = new Course();
    course.kit("repo", "js");
    course.exec("repo", ["mv", "node_modules", ".."]);
    course.command("npm", "echo $1 > installed");
    course.write("repo/lab.js", `// Mine.\n${WRONG}`);
    const workflow = parse(course.read("repo/.github/workflows/self-check.yml"));
    const step = workflow.jobs.check.steps.at(-1);
    const action = course.path(`repo/${step.uses}`);

    const failing = runAction(course, action, step.with);
    expect(course.read("repo/installed")).toBe("install\n");
    expect(failing).toMatchObject({ code: 1, outputs: { score: "0", "max-score": "10", percent: "0" } });
    expect(failing.commands).toEqual([
      expect.stringMatching(/^::error file=lab\.js,line=2,title=addBiasColumn::/),
    ]);
    expect(course.read("summary.md")).toContain("addBiasColumn");
    expect(runAction(course, action, { "min-score": "0", path: "lab.js" }).code).toBe(0);
  });

  it("runs labgrade where there is no kit, and lets neither student text nor an input issue a command", () => {
    const course = new Course();
    const shout = JSON.stringify("\n::add-mask::a\r  ::error::b ##[error]c");
    const inputs = { lab: "../lab.json", path: "week $(2)" };
    course.write(
      "repo/week $(2)/lab.js",
      `console.log(${shout});\nexport function addBiasColumn(X) {\n  if (X.length > 0) throw new Error(${shout});\n}`,
    );
    const { code, commands, stdout } = runAction(course, assetPath(""), inputs);
    expect(code).toBe(1);
    expect(stdout).toContain("add-mask");
    expect(commands).toEqual([
      expect.stringMatching(/^::error file=week \$\(2\)\/lab\.js,line=3,(?!.*##\[)/),
    ]);

    course.write("repo/week $(2)/lab.js", RIGHT);
    expect(runAction(course, assetPath(""), inputs)).toMatchObject({
      code: 0,
      commands: [],
      outputs: { score: "10" },
    });
  });

  it("runs hidden checks only when asked", () => {
    const course = new Course();
    const steps = { addBiasColumn: { values: 1 }, mseLoss: { values: { points: 3, hidden: true } } };
    course.write("lab.json", labFile(1, { steps }));
    course.write("repo/lab.js", RIGHT);
    const percent = (hidden) =>
      runAction(course, assetPath(""), { lab: "../lab.json", hidden }).outputs.percent;
    expect([percent("false"), percent("true")]).toEqual(["100", "25"]);
  });

  it("gives no score when the grader fails", () => {
    const course = new Course();
    course.write("repo/lab.py", "def add_bias_column(X):\n    return X\n");
    const run = runAction(course, assetPath(""), { lab: "../lab.json", python: "no-such-python" });
    expect(run).toMatchObject({
      code: 2,
      outputs: { score: "" },
      commands: [expect.stringContaining("The grader failed")],
    });
  });

  it.skipIf(lacks("actionlint", "--version"))(
    "passes actionlint in the kit's workflows and the course's",
    () => {
      const course = new Course();
      course.kit("repo", "py");
      course.kit("other", "ts");
      cpSync(
        course.path("other/.github/workflows/self-check.yml"),
        course.path("repo/.github/workflows/ts.yml"),
      );
      const example = documented("GitHub Actions", "yaml").replace(/\S+\/labgrade@\S+/, "./.labgrade");
      course.write("repo/.github/workflows/course.yml", example);
      course.exec("repo", ["git", "init", "--quiet"]);
      expect(course.exec("repo", ["actionlint"])).toMatchObject({ code: 0, stdout: "" });
      course.write("repo/.github/workflows/course.yml", example.replace("min-score", "minimum"));
      expect(course.exec("repo", ["actionlint"]).stdout).toContain('input "minimum" is not defined');
    },
  );
});
