import { describe, expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { Classroom } from "../grade/testing/classroom.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { useLabs } from "./testing/lab-folder.ts";

const open = useLabs();

const LAB = {
  solution: "solution.py",
  sizes: { n: [1, 5] },
  inputs: { v: "float[n]" },
  steps: { total: { values: 1 } },
};
const solving = (body) => ({ "solution.py": `import numpy as np\n\ndef total(v):\n    ${body}\n` });
const RIGHT = solving("return v.sum()");
const checking = (fields) => ({ steps: { total: { values: { points: 1, ...fields } } } });
const declaring = (v) => ({ inputs: { v } });

describe.skipIf(lacksPython())("a lab is refused, with the file, the field and the fix, for", () => {
  test.each([
    [
      "an undeclared input",
      { inputs: {} },
      {},
      /steps\.total\.values: total in solution\.py takes v, which is not declared\. Add it to "inputs"/,
    ],
    ["an undeclared size", { sizes: {} }, {}, /inputs\.v: n is not a size\. Add it to "sizes"/],
    ["an unknown type", declaring("double[n]"), {}, /inputs\.v: "double\[n\]" is not a type/],
    ["a computed length", declaring("float[n+1]"), {}, /inputs\.v: "n\+1" is neither.*madeBy/],
    ["a backward range", { sizes: { n: [5, 1] } }, {}, /sizes\.n: 5 is above 1/],
    ["a misspelt field", declaring({ madeby: "f" }), {}, /inputs\.v\.madeby: .*Did you mean "madeBy"/],
    ["a missing solution", { solution: "answer.py" }, {}, /solution: there is no answer\.py/],
    [
      "a misspelt step",
      { steps: { totl: { values: 1 } } },
      {},
      /steps\.totl: in solution\.py, .*Did you mean "total"/,
    ],
    ["a missing maker", declaring({ madeBy: "make" }), {}, /inputs\.v\.madeBy: .*no function "make"/],
    ["a maker of itself", declaring({ madeBy: "total" }), {}, /inputs\.v: v is made from v/],
    ["a missing judge", checking({ judge: "good" }), {}, /values\.judge: there is no checks\.py/],
    [
      "checks that import the solution",
      checking({ judge: "good" }),
      { "checks.py": "from solution import total\ndef good(result, v):\n    total(v)" },
      /checks\.py imports the solution/,
    ],
    ["ignoring no input", checking({ ignores: ["w"] }), {}, /values\.ignores: .*Did you mean/],
    [
      "a mistake with no file",
      { mistakes: { half: { credit: 1 } } },
      {},
      /mistakes\.half: .*mistakes\/half\.py/,
    ],
    [
      "a syntax error",
      {},
      solving("return v.sum("),
      /solution: solution\.py cannot be loaded\. solution\.py:4: SyntaxError/,
    ],
    [
      "a solution that raises",
      {},
      solving("return v.summ()"),
      /no case can be drawn, since the solution's total raises at solution\.py:4: AttributeError/,
    ],
    [
      "a solution that raises in a corner",
      {},
      solving("return v[1]"),
      /no case has the smallest sizes \(n = 1\).*IndexError.*"sizes"/,
    ],
    [
      "a solution that never repeats itself",
      {},
      solving("return np.random.rand()"),
      /different results for the same input.*"judge"/,
    ],
    ["a step that only changes its argument", {}, solving("v *= 2"), /returns nothing.*"scenario"/],
    ["an unsteady result", {}, solving("return (v * 1e7) % 1"), /rounded to 32 bits/],
    [
      "a result that is no data",
      {},
      solving("return lambda: v"),
      /holds a function, which cannot be compared.*"scenario"/,
    ],
    [
      "a judge that rejects the solution",
      checking({ judge: "good" }),
      { "checks.py": 'def good(result):\n    return "No."' },
      /the judge good rejects the solution: No\./,
    ],
    [
      "a judge that raises",
      checking({ judge: "good" }),
      { "checks.py": "\ndef good(result):\n    return 1 / 0" },
      /the judge good.* raises at checks\.py:3: ZeroDivisionError/,
    ],
    [
      "a solution that leaks",
      checking({ ignores: ["v"] }),
      {},
      /values\.ignores: the result of the solution's total changes when v/,
    ],
    [
      "a mistake in no function",
      {},
      { "mistakes/odd.py": "def other(v):\n    return 0" },
      /mistakes\/odd\.py defines no function/,
    ],
    [
      "a swallowed mistake",
      checking({ tolerance: 0.01 }),
      { "mistakes/near.py": "def total(v):\n    return v.sum() * 1.001" },
      /tolerance of 0\.01 swallows mistakes\/near\.py/,
    ],
  ])("%s", async (_, changes, files, message) => {
    const error = await open({ ...LAB, ...changes }, { ...RIGHT, ...files }).catch((refusal) => refusal);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(/lab\.json: /);
    expect(error.message).toMatch(message);
  });
});

test.skipIf(lacksPython())(
  "editing the solution regrades everyone, and a broken one changes no mark",
  { tags: "slow" },
  async () => {
    const course = new Classroom({});
    course.write("sums/lab.json", JSON.stringify(LAB));
    course.write("sums/solution.py", RIGHT["solution.py"]);
    course.write("class/ada.py", RIGHT["solution.py"]);
    course.write("class/bo.py", solving("return v.mean()")["solution.py"]);
    const grade = () => course.run("grade", "class", "--out", "out", "--lab", "sums");
    const scores = () => course.results().map(({ score }) => score);
    await grade();
    expect(scores()).toEqual([1, 0]);
    expect((await grade()).stdout).toContain("2 unchanged");

    course.write("sums/solution.py", solving("return v.maen()")["solution.py"]);
    expect(await grade()).toMatchObject({ code: 2, stderr: expect.stringContaining("solution.py:4") });
    expect(scores()).toEqual([1, 0]);

    course.write("sums/solution.py", solving("return v.mean()")["solution.py"]);
    expect((await grade()).stdout).toMatch(/ada: 1 -> .*\n *bo: .* -> 1/);
    expect(scores()).toEqual([0, 1]);
  },
);
