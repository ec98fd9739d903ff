import { describe, expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { loadLab } from "../lab/load.ts";
import { builtInContents, publicPaper } from "../paper/built-in.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { audit } from "./audit.ts";
import { builtInMaterial } from "./built-in.ts";
import { EQUIVALENTS_FILE, readEquivalents } from "./equivalents.ts";
import { formatAudit } from "./summary.ts";
import { Tally } from "./tally.ts";

const withoutPython = lacksPython();
const withoutScikitLearn = withoutPython || lacksPython("sklearn", "pandas", "scipy");

const OPTIONS = { jobs: 2, python: "python3", allowUnconfined: false };

async function audited(lab, subjects, seeds, match) {
  const found = await audit({ ...OPTIONS, lab, subjects, seeds, match });
  expect(Object.values(found.measures).flatMap(({ misses }) => misses)).toEqual([]);
  expect(found.skipped).toEqual({});
  return found.measures;
}

// A check's question depends on the seed alone, so one lab with every check stands for them all.
const EVERY_STEP = {
  ...loadLab("model-selection"),
  checks: builtInContents()
    .checks.filter(({ step }) => step !== PROGRAM_STEP)
    .map((check) => ({ ...check, points: 1, hidden: false })),
};

test("right work gets full marks, and every catalogued mistake is named", { tags: "slow" }, async () => {
  const runnable = [/\.[jt]s$|^commonjs/, /^(?!scikit)/, /./][
    Number(!withoutPython) + Number(!withoutScikitLearn)
  ];
  const measures = await audited(EVERY_STEP, ["right", "catalogue"], ["sample-1", "sample-2"], runnable);
  expect(measures.rightFailed.chances).toBe(withoutPython ? 6 : withoutScikitLearn ? 12 : 14);
  expect(measures.mistakesUnnamed.chances).toBeGreaterThan(500);
});

describe("built-in mutants", () => {
  const withSteps = (...steps) => ({
    ...EVERY_STEP,
    checks: EVERY_STEP.checks.filter(({ step }) => steps.includes(step)),
  });
  const namesIn = async (lab) => (await builtInMaterial(lab).mutations()).map(({ name }) => name);

  test("come from the lab's steps and the helpers that they use", async () => {
    const names = await namesIn(withSteps("mseLoss", "biasVariance"));
    expect(names).toContain("plain-loops.js, sum: total -= value; in place of total += value;");
    expect(names.filter((name) => /, (ridgeFit|closedFormFit|gaussian):/.test(name))).toEqual([]);
  });

  test("are caught, known to be right work, or listed", async () => {
    const lab = withSteps("softThreshold");
    const { measures } = await audit({ ...OPTIONS, lab, subjects: ["mutants"], seeds: ["sample"] });
    expect(measures.rightFailed).toEqual({ chances: 2, misses: [] });
    expect(measures.mutantsSurvived.chances).toBeGreaterThan(10);
    // This step alone never gives its helper a Matrix.
    expect(measures.mutantsSurvived.misses).toEqual([expect.stringMatching(/columnVector\(v\);$/)]);
  });

  test("include each one that is called equivalent", async () => {
    const names = await namesIn(EVERY_STEP);
    const equivalents = readEquivalents(assetPath(`fixtures/${EQUIVALENTS_FILE}`), []);
    expect([...equivalents].filter((name) => !names.includes(name))).toEqual([]);
  });
});

test("the tally counts each way of being wrong", () => {
  const scaler = "scaler-fit-on-train-only";
  const checks = [
    { step: "mseLoss", id: "values" },
    { step: "standardize", id: "values" },
    { step: "standardize", id: scaler },
  ];
  const verdicts = (...statuses) =>
    checks.map((check, i) => ({ ...check, status: statuses[i], mistake: "half-mse" }));
  const tally = new Tally(publicPaper(checks));
  tally.add("right", { faults: [], leaks: [] }, verdicts("passed", "passed", "failed"));
  tally.add("leaky", { faults: ["standardize"], leaks: [scaler] }, verdicts("blocked", "passed", "passed"));
  tally.add(
    "rooted",
    { faults: ["mseLoss"], mistake: "rmse-for-mse", leaks: [] },
    verdicts("failed", "carried", "passed"),
  );

  const { mutantsSurvived, papersRefused, ...measures } = tally.measures;
  expect(Object.values(measures).map(({ misses }) => misses.length)).toEqual([1, 1, 1, 1, 1, 1, 1]);
  expect(tally.untripped).toEqual(["standardize/values", `standardize/${scaler}`]);
  expect(
    formatAudit({ measures: tally.measures, equivalentMutants: 0, survivors: [], warnings: [], skipped: {} }),
  ).toContain("rooted: named half-mse");
});

test.skipIf(lacksPython("matplotlib", "sklearn", "seaborn"))(
  "whole programs get their verdicts, check by check",
  { tags: "slow" },
  async () => {
    const sample = /^(columns|data_frames|separate|raw-features|penalty-in|scaler-on-both)/;
    const measures = await audited(loadLab("curve-fitting"), ["right", "wrong"], ["a", "b"], sample);
    expect([measures.rightFailed.chances, measures.mistakesUnnamed.chances]).toEqual([3, 3]);
  },
);
