import fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { rightFixtures } from "../../audit/fixtures.ts";
import { graderForSeed } from "../../graders/seeded-grader.ts";
import { loadLab } from "../../lab/load.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { Reading } from "../../source/reading.ts";
import { Editor } from "./edits.ts";
import { ROUNDS } from "./rounds.ts";
import { Suspects } from "./suspects.ts";
import { watched } from "./watch.ts";

const whole = loadLab("model-selection");
const STEPS = ["mseLoss", "selectFinalModel", "polynomialFeatures"];
const lab = { ...whole, checks: whole.checks.filter(({ step }) => STEPS.includes(step)) };
const grader = await graderForSeed({ lab, seed: "leads", python: "python3", allowUnconfined: false });
afterAll(() => grader.close());

async function verdictOn(step, path, text, search = "full") {
  const { findings } = await grader.examine({ files: [{ path, text }] }, { step, search, figures: false });
  return findings.verdicts.find(({ status }) => status === "failed");
}

const variablesOf = ({ counterexample }) =>
  counterexample.variables.map(({ location, name }) => `${location.line} ${name}`);

describe("in TypeScript", () => {
  const LOSS = `const dot = (a: number[], b: number[]): number => {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
};
export function mseLoss(X: number[][], y: number[], w: number[]): number {
  let total = 0 as number;
  let i = 0;
  while (i < X.length) {
    total += (dot(X[i]!, w) - y[i]) ** 2;
    i += 1;
  }
  return total / X.length;
}`;

  test("a slip in a private helper is placed, past edits that loop for ever, and the cure is not told", async () => {
    const verdict = await verdictOn("mseLoss", "lab.ts", LOSS.replace("a[j] * b[j]", "a[j] * a[j]"));
    expect(verdict.message).toMatch(/would pass with one small change on line 3, in `a\[j\]`\.$/);
    expect(verdict.location).toEqual({ file: "lab.ts", line: 3 });
    expect(verdict.codeFrame).toContain("> 3 |");
    expect(variablesOf(verdict)).toEqual(expect.arrayContaining(["3 sum", "10 total"]));
  });

  test("a statement in the wrong place is told as that", async () => {
    const text = LOSS.replace("  }\n  return total / X.length;", "    return total / X.length;\n  }");
    expect((await verdictOn("mseLoss", "lab.ts", text)).message).toMatch(
      /statement on line 12 were in another place/,
    );
  });

  test("no line is named for two slips, nor without a search", async () => {
    const one = LOSS.replace("a[j] * b[j]", "a[j] * a[j]");
    for (const verdict of [
      await verdictOn("mseLoss", "lab.ts", one.replace("- y[i]", "- y[0]")),
      await verdictOn("mseLoss", "lab.ts", one, null),
    ]) {
      expect(verdict.message).not.toContain("would pass");
      expect(verdict.location).toBeUndefined();
    }
  });

  test("a forgotten statement is placed, and so is a mistake that has a name", async () => {
    const text = `export function selectFinalModel(train: number[], val: number[], sizes: number[]) {
  let [best, lowest] = [0, 1e9];
  for (let i = 0; i < val.length; i++) {
    if (val[i] < lowest) {
      best = i;
    }
  }
  return sizes[best];
}`;
    expect((await verdictOn("selectFinalModel", "lab.ts", text)).message).toMatch(
      /one more statement before line 5/,
    );
    const named = await verdictOn(
      "mseLoss",
      "lab.ts",
      LOSS.replace("total / X.length", "total / X.length / 2"),
    );
    expect(named).toMatchObject({ mistake: "half-mse", location: { line: 13 } });
  });

  test("a change in place shows among the variables", async () => {
    const text = `export function selectFinalModel(train: number[], val: number[], sizes: number[]) {
  const lowest = val.sort((a, b) => a - b)[0];
  return sizes[val.indexOf(lowest)];
}`;
    const verdict = await verdictOn("selectFinalModel", "lab.ts", text);
    expect(variablesOf(verdict)).toEqual(["2 lowest", "2 val"]);
    expect(verdict.location.line).toBe(2);
  });

  test("an error has the student's own name for a variable that hides another", async () => {
    const text = LOSS.replace("total += (dot", "const total = total + (dot");
    expect((await verdictOn("mseLoss", "lab.ts", text)).message).toContain("Cannot access 'total' before");
  });

  test("no line is named where a second slip is one that edited code is forgiven", async () => {
    const text = LOSS.replace("- y[i]", "+ y[i]");
    for (const [right, wrong] of [
      ["let total", "const total"],
      ["let i = 0", "i = 0"],
    ])
      expect((await verdictOn("mseLoss", "lab.ts", text.replace(right, wrong))).message).toMatch(
        /^It stopped with an error: (?!.*would pass)/,
      );
  });

  test("a quote keeps the digits of a name", async () => {
    const text = LOSS.replace(
      "return total / X.length;",
      "const n = X.length + 1;\n const n2 = n;\n return total / (n2 + 2 - 2);",
    );
    expect((await verdictOn("mseLoss", "lab.ts", text)).message).toMatch(/line 15, in `n2 \+ 2/);
  });

  test("a variable outside the step is not said to be unused", async () => {
    const text = `let last;
export const lastSeen = () => last;
export function mseLoss(X, y, w) {
  last = y;
  const spare = w;
  return y[0] ** 3 * 7;
}`;
    expect((await verdictOn("mseLoss", "lab.ts", text, null)).message).toMatch(
      /never uses spare \(line 5\)\.$/,
    );
  });

  test("the clock ends a search, whoever spends the time", async () => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 60_000));
    onTestFinished(() => clock.mockRestore());
    const verdict = await verdictOn("mseLoss", "lab.ts", LOSS.replace("- y[i]", "+ y[i]"));
    expect(verdict.message).not.toContain("would pass");
  });

  test("code that fails only the first time gets no line, since any edit would seem to cure it", async () => {
    const text = `let calls = 0;\n${LOSS.replace("return total /", "return (calls++ === 0 ? 1 : 0) + total /")}`;
    expect((await verdictOn("mseLoss", "lab.ts", text)).message).not.toContain("would pass");
  });
});

describe.skipIf(lacksPython())("in Python", () => {
  const LOSS = `def mse_loss(X, y, w):
    total, i = 0.0, 0
    while i < len(y):
        gap = X[i] @ w - y[i]
        total += gap * y[i]
        i += 1
    return total / len(y)
`;

  test("a slip in a notebook is placed in its cell", async () => {
    const cells = ["import numpy as np", LOSS.replace("gap * y[i]", "gap * i")].map((source) => ({
      cell_type: "code",
      source,
    }));
    const verdict = await verdictOn("mseLoss", "lab.ipynb", JSON.stringify({ nbformat: 4, cells }));
    expect(verdict.message).toMatch(/one small change on cell 2, line 5, in `gap \* i`\.$/);
    expect(verdict.location).toEqual({ file: "lab.ipynb", cell: 2, line: 5 });
  });

  test("every line that can make up for a slip is named", async () => {
    const text =
      "def mse_loss(X, y, w):\n    gaps = X @ w - y\n    n = len(y) + 1\n    return gaps @ gaps / (n + 2 - 1 - 2 + 1)\n";
    expect((await verdictOn("mseLoss", "lab.py", text)).message).toMatch(/on line 3, .*, or .* on line 4, /);
  });

  test("where no edit cures, a variable that is never read is named", async () => {
    const text = `import numpy as np
def mse_loss(X, y, w):
    fitted = X @ w
    return np.var(np.sort(y) ** 3)
`;
    expect((await verdictOn("mseLoss", "lab.py", text, "brief")).message).toMatch(
      /never uses fitted \(line 3\)\.$/,
    );
  });

  test.each([
    ["of a class", "class Loss:\n    power = 3\ndef mse_loss(X, y, w):\n    return y[0] ** Loss.power"],
    ["that a string names", "def mse_loss(X, y, w):\n    power = 3\n    return eval('y[0] ** power')"],
  ])("a variable %s is not said to be unused", async (_, text) => {
    expect((await verdictOn("mseLoss", "lab.py", text, null)).message).not.toContain("never uses");
  });

  test("large arrays in a small dict do not crowd out the other variables", async () => {
    const text = `import numpy as np
def mse_loss(X, y, w):
    layers = {name: np.random.rand(784, 64) for name in "abc"}
    total = 0
    for _ in range(6):
${"        total += 1\n".repeat(30)}    return total + 0 * len(layers)
`;
    expect(variablesOf(await verdictOn("mseLoss", "lab.py", text, null))).toContain("4 total");
  });
});

test("any code, whole or broken, can be watched and edited", async () => {
  const files = (await rightFixtures())
    .flatMap(({ submission }) => submission.files)
    .filter(({ path }) => /\.(py|ts|js)$/.test(path));
  const steps = new Map(whole.checks.map(({ step }) => [step, false]));
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(3)), { maxLength: 30 });
  let edits = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(...files),
      fc.constantFrom(...steps.keys()),
      cuts,
      ({ path, text }, step, places) => {
        for (const [at, length] of places)
          text = text.slice(0, at % text.length) + text.slice((at % text.length) + length);
        const language = path.endsWith(".py") ? "python" : "javascript";
        const reading = Reading.of({ language, entries: [path], files: [{ path, text }] });
        for (const suspect of new Suspects(steps, reading).of(step).slice(0, 1)) {
          expect(watched(suspect).source).toContain(suspect.name);
          const editor = new Editor(suspect);
          for (const { patches } of ROUNDS.flatMap((round) => round(editor))) {
            edits++;
            if (patches.some(({ from, to }) => from < suspect.node.from || to < from || suspect.node.to < to))
              throw new Error(`An edit lies outside ${suspect.name}.`);
          }
        }
      },
    ),
    { seed: 13, numRuns: 60 },
  );
  expect(edits).toBeGreaterThan(10_000);
});
