import { cpSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assetPath } from "../../assets.ts";
import { wrongFixtures } from "../../audit/fixtures.ts";
import { labFile, RIGHT } from "../../grade/testing/classroom.ts";
import { stepNames } from "../../lab/lab.ts";
import { loadLab } from "../../lab/load.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { Course } from "../testing/course.ts";

const right = (name) => readFileSync(assetPath(`fixtures/right/${name}`), "utf8");
const noNumpy = lacksPython();

describe("a kit's self-check", () => {
  for (const [language, lab, solution] of [
    ["ts", "model-selection", "normal-equations.ts"],
    ["js", "bias-variance", "plain-loops.js"],
    ["py", "overfitting", "numpy_inverse.py"],
  ]) {
    it.skipIf(language === "py" && noNumpy)(`goes from stubs to full marks in ${language}`, () => {
      const course = new Course();
      course.kit("kit", language, lab);
      expect(course.selfCheck("kit")).toMatchObject({
        code: 1,
        stdout: expect.stringMatching(/Write \w+ next.*not started/),
      });
      course.write(`kit/lab.${language}`, right(solution));
      expect(course.selfCheck("kit")).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/All \d+ checks passed/),
      });
      expect(course.read("kit/feedback.html")).toContain("<figure");
    });
  }

  it.skipIf(noNumpy || lacksPython("matplotlib"))(
    "reads a notebook's plots, by the lab's own settings",
    { tags: "slow" },
    () => {
      const course = new Course();
      course.write("mine.json", JSON.stringify({ extends: "curve-fitting", settings: { noise: 0.5 } }));
      course.write("typo.json", JSON.stringify({ extends: "curve-fitting", settings: { sigma: 0.5 } }));
      const kit = (lab) =>
        course.exec(".", [process.execPath, assetPath("dist/labgrade.js"), "kit", "kit", "--lab", lab]);
      expect(kit("typo.json")).toMatchObject({ code: 2, stderr: expect.stringContaining("settings.sigma") });
      kit("mine.json");
      for (const file of ["README.md", "lab.py"])
        expect(course.read(`kit/${file}`)).toContain("variance 0.25.");

      cpSync(assetPath("fixtures/programs/curve-fitting/right/columns.ipynb"), course.path("kit/work.ipynb"));
      const { stdout } = course.selfCheck("kit");
      expect(stdout).toContain("62 / 70");
      expect(stdout).toContain("the deviation should be 0.5");
      expect(course.read("kit/feedback.html")).toContain("with what was expected");
    },
  );

  it("takes a step by its number in the handout, and says what to type after a slip", () => {
    const course = new Course();
    course.kit("kit", "py", "overfitting");
    course.kit("other", "js", "overfitting");
    const [, number] = /### (\d+)\. `ridgeFit/.exec(course.read("other/README.md"));
    expect(course.selfCheck("other", "--step", number).stdout).toContain("Write ridgeFit next");
    expect(course.selfCheck("kit", "--step", "ridge").stderr).toContain("generate_data, noise_floor");
    expect(course.selfCheck("kit", "ridge_fit")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("npm test -- --step ridge_fit"),
    });
  });

  it("asks for no regrade and promises no plots when it cannot run", () => {
    const course = new Course();
    course.kit("kit", "py");
    const { code, stdout } = course.selfCheck("kit", "--python", "no-such-python");
    expect(code).toBe(2);
    expect(stdout).toContain("Install Python");
    expect(stdout).not.toMatch(/regrade|plots/);
  });

  it("counts hidden checks, and never says that all passed", () => {
    const course = new Course();
    const steps = { addBiasColumn: { values: 1 }, mseLoss: { values: { points: 3, hidden: true } } };
    course.write("lab.json", labFile(1, { steps }));
    course.kit("kit", "js");
    course.write("kit/lab.js", RIGHT);
    const { code, stdout } = course.selfCheck("kit");
    expect(code).toBe(0);
    expect(stdout).toContain("1 check did not run");
    expect(stdout).not.toMatch(/all .*passed/i);
  });

  it("agrees with the TA's run of the same clones, and names the mistake and the step to fix", {
    tags: "slow",
  }, async () => {
    const course = new Course();
    const wrong = await wrongFixtures(stepNames(loadLab("model-selection")));
    const named = wrong.filter(({ mistake, submission }) => mistake && /\.[jt]s$/.test(submission.entry));
    const sample = named.filter((_, index) => index % Math.ceil(named.length / 4) === 0);
    const solution = {
      name: "right",
      submission: { files: [{ path: "a.js", text: right("plain-loops.js") }] },
      faults: [],
    };
    const passes = {};
    for (const { name, submission, mistake, faults } of [solution, ...sample]) {
      const language = submission.files[0].path.slice(-2);
      course.kit(`class/${name}`, language, "model-selection");
      course.write(`class/${name}/lab.${language}`, submission.files[0].text);
      const { code, stdout } = course.selfCheck(`class/${name}`, "--format", "json");
      const failed = JSON.parse(stdout).checks.find(({ status }) => status === "failed");
      expect({ name, step: failed?.step, mistake: failed?.mistake }).toEqual({
        name,
        step: faults[0],
        mistake,
      });
      passes[name] = code === 0;
    }
    await course.run("grade", "class", "--out", "out", "--seed", "private");
    const graded = course.results().map(({ id, score, maxScore }) => [id, score === maxScore]);
    expect(Object.fromEntries(graded)).toEqual(passes);
  });

  it("passes memorised answers, which the TA's run fails", async () => {
    const course = new Course();
    course.kit("kit", "js");
    const { cases } = JSON.parse(course.read("kit/.labgrade/paper.json")).paper.steps[0].checks[0].question;
    const answers = Object.fromEntries(cases.map(({ args, expected }) => [JSON.stringify(args), expected]));
    course.write(
      "kit/lab.js",
      `const answers = ${JSON.stringify(answers)};\nexport const addBiasColumn = (...args) => answers[JSON.stringify(args)];`,
    );
    expect(course.selfCheck("kit").code).toBe(0);
    cpSync(course.path("kit"), course.path("class/parrot"), { recursive: true });
    await course.run("grade", "class", "--out", "out", "--lab", "lab.json");
    expect(course.results()).toMatchObject([{ id: "parrot", score: 0 }]);
  });
});
