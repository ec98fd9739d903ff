import { afterAll, describe, expect, it } from "vitest";
import { graderForSeed } from "../../graders/seeded-grader.ts";
import { loadLab } from "../../lab/load.ts";
import { PUBLIC_SEED } from "../../paper/paper.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { notebook } from "../../sandbox/python/testing/small-lab.ts";
import { pythonVersions } from "../../sandbox/python/versions.ts";

const lab = loadLab("model-selection");
const grader = await graderForSeed({ lab, seed: PUBLIC_SEED, python: "python3", allowUnconfined: true });
afterAll(() => grader.close());

async function doubtsOf(...cells) {
  const files = [{ path: "lab.ipynb", text: notebook(...cells) }];
  return (await grader.examine({ files }, { step: "mseLoss", figures: false })).findings.doubts;
}

describe.skipIf(lacksPython())("an error that a version may have caused", () => {
  const step = (body) => `def mse_loss(X, y, w):\n    ${body}`;
  const right = step("return ((X @ w - y) ** 2).mean()");
  // Every numpy lacks one of these.
  const gone = "from numpy import Tester, unstack";
  const { python, numpy } = pythonVersions("python3", []);

  it("is a doubt when it costs points, in a step or before it", async () => {
    const doubt = [
      expect.stringMatching(`grader's numpy ${numpy}.*written for an? \\w+ numpy\\. .*--python`),
    ];
    expect(await doubtsOf(step(gone))).toEqual(doubt);
    expect(await doubtsOf(gone, step("return Tester, unstack"))).toEqual(doubt);
  });

  it.skipIf(python?.split(".")[1] >= 14)(
    "is a doubt when a cell of newer syntax may hold the answer",
    async () => {
      const newer = `try: pass\nexcept KeyError, ValueError: pass\n${right}`;
      const doubt = [expect.stringMatching(`grader's Python ${python}.*Python 3.14 or later`)];
      expect(await doubtsOf(newer)).toEqual(doubt);
      expect(await doubtsOf(step("raise NotImplementedError"), newer)).toEqual(doubt);
    },
  );

  it("is none beside right work, or beside a mistake of the student's", async () => {
    expect(await doubtsOf(gone, right)).toBeUndefined();
    expect(await doubtsOf(gone, step("return 0"))).toBeUndefined();
  });
});
