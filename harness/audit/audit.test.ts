import { describe, expect, test } from "vitest";
import { builtInLabs, loadLab } from "../lab/load.ts";
import { publicPaper } from "../paper/built-in.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { audit } from "./audit.ts";
import { mutantsFor } from "./mutants.ts";
import { formatAudit } from "./summary.ts";
import { Tally } from "./tally.ts";

const withoutPython = lacksPython();
const withoutScikitLearn = withoutPython || lacksPython("sklearn", "pandas", "scipy");

async function audited(lab, subjects, seeds, match) {
  const options = { subjects, seeds, match, jobs: 2, python: "python3", allowUnconfined: false };
  const found = await audit({ ...options, lab: loadLab(lab) });
  expect(Object.values(found.measures).flatMap(({ misses }) => misses)).toEqual([]);
  expect(found.skipped).toEqual({});
  return found.measures;
}

describe.each(builtInLabs().filter((name) => !loadLab(name).program))("%s", { tags: "slow" }, (lab) => {
  const seeds = ["sample-1", "sample-2"];

  test("gives right JavaScript and TypeScript full marks", async () => {
    expect((await audited(lab, ["right"], seeds, /\.[jt]s$|^commonjs/)).rightFailed.chances).toBe(6);
  });

  test.skipIf(withoutPython)("gives right numpy full marks", async () => {
    expect((await audited(lab, ["right"], seeds, /^(numpy|colab|python)/)).rightFailed.chances).toBe(6);
  });

  test.skipIf(withoutScikitLearn)("gives right scikit-learn full marks", async () => {
    expect((await audited(lab, ["right"], seeds, /^scikit/)).rightFailed.chances).toBe(2);
  });

  test("catches and names every catalogued mistake", async () => {
    expect((await audited(lab, ["catalogue"], seeds)).mistakesUnnamed.chances).toBeGreaterThan(40);
  });

  test("charges wrong JavaScript and TypeScript at the step at fault", async () => {
    expect((await audited(lab, ["wrong"], ["sample-3"], /-[jt]s$/)).wrongPassed.chances).toBeGreaterThan(10);
  });

  test.skipIf(withoutPython)("charges wrong Python at the step at fault", async () => {
    expect((await audited(lab, ["wrong"], ["sample-4"], /-py$/)).wrongPassed.chances).toBeGreaterThan(10);
  });
});

test("mutants come from the lab's steps and the helpers that they use", async () => {
  const names = (await mutantsFor(["mseLoss"])).map(({ name }) => name);
  expect(names).toContain("plain-loops.js, sum: (total -= value);");
  expect(names.filter((name) => /ridgeFit|makeRandom/.test(name))).toEqual([]);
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
    const measures = await audited("curve-fitting", ["right", "wrong"], ["a", "b"], sample);
    expect([measures.rightFailed.chances, measures.mistakesUnnamed.chances]).toEqual([3, 3]);
  },
);
