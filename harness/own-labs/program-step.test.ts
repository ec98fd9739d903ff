import { beforeAll, describe, expect, it } from "vitest";
import { lacksPython } from "../sandbox/python/available.ts";
import { edited, type OpenLab, troubles, useLabs } from "./testing/lab-folder.ts";

const open = useLabs();

const SOLUTION = `import numpy as np, matplotlib.pyplot as plt
def centre(x):
    return x - x.mean()
if __name__ == "__main__":
    heights = np.loadtxt("../data/heights.txt")
    spread = np.abs(centre(heights)).max()
    plt.plot(np.sort(heights))
    print("tallest:", heights.max())
`;
const FILES = {
  "solution.py": SOLUTION,
  "given/heights.txt": "3\n1\n8\n",
  "checks.py": `def spread(student):
    return student.spread
def rises(plots):
    y = plots[0]["axes"][0]["lines"][0]["y"]
    if (y[1:] < y[:-1]).any():
        return "Sort them first."
def reports(printed):
    assert "8" in printed, "Print the tallest."
`,
};
const LAB = {
  program: { cpuSeconds: 10 },
  inputs: { x: "float[4]" },
  steps: {
    program: {
      spread: { points: 1, scenario: "spread" },
      plot: { points: 1, judge: "rises" },
      text: { points: 1, judge: "reports" },
    },
    centre: { values: 1 },
  },
};

describe.skipIf(lacksPython("matplotlib"))("the step that is the whole program", () => {
  let lab: OpenLab;
  beforeAll(async () => {
    lab = await open(LAB, FILES);
  });

  it("is graded beside the lab's functions, in the lab's order", async () => {
    const result = await lab.grade(SOLUTION);
    expect([result.score, result.held]).toEqual([4, []]);
    expect(result.checks.map(({ id }) => id)).toEqual(["spread", "plot", "text", "values"]);
  });

  it("fails a wrong variable, plot and text", async () => {
    const result = await lab.grade(
      edited(SOLUTION, [")).max()", ")).min()"], ["np.sort", ""], ["heights.max()", "1"]),
    );
    expect(troubles(result)).toEqual({
      "program/spread": "failed",
      "program/plot": "failed",
      "program/text": "failed",
    });
    expect([result.checks[1].message, result.held]).toEqual(["Sort them first.", []]);
  });

  it("holds the mark for what a failed statement may have cost, and keeps the rest", async () => {
    const result = await lab.grade(edited(SOLUTION, ["np.abs", "np.absolut"], ["plt.plot", "#"]));
    expect(troubles(result)).toEqual({ "program/spread": "blocked", "program/plot": "blocked" });
    expect(result.held).toEqual([
      expect.stringMatching(/spread .* failed at lab.py:6/),
      expect.stringMatching(/plot/),
    ]);
  });

  it("refuses a solution that its own judge rejects", () =>
    expect(open(LAB, { ...FILES, "solution.py": edited(SOLUTION, ["np.sort", ""]) })).rejects.toThrow(
      /steps\.program\.plot: .*Sort them first/,
    ));
});
