import { readFileSync } from "node:fs";
import pLimit from "p-limit";
import { describe, expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { graderForSeed } from "../graders/seeded-grader.ts";
import { stepNames } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { publicPaper } from "../paper/built-in.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { rightFixtures, wrongFixtures } from "./fixtures.ts";
import { Tally } from "./tally.ts";

const SAMPLED = 12;

/** Whatever did not simply pass. */
const summary = ({ verdicts }) =>
  verdicts
    .filter(({ status }) => status !== "passed")
    .map(({ step, id, status, mistake }) => [`${step}/${id}`, status, mistake].filter(Boolean).join(" "))
    .join("; ");

/** A summary as the verdicts that it was made from. */
const verdictsIn = (text, { checks }) =>
  checks.map(({ step, id }) => {
    const parts = text.split("; ").map((part) => part.split(" "));
    const [, status = "passed", mistake] = parts.find(([key]) => key === `${step}/${id}`) ?? [];
    return { step, id, status, mistake };
  });

const fixturesOf = async (lab) => [...(await rightFixtures()), ...(await wrongFixtures(stepNames(lab)))];

async function verdictsOf(name, seed, oneIn = 1) {
  const lab = loadLab(name);
  const fixtures = (await fixturesOf(lab)).filter((_, i) => i % oneIn === 0);
  const grader = await graderForSeed({ lab, seed, python: "python3", allowUnconfined: false });
  const entries = await pLimit(2)
    .map(fixtures, async ({ name, submission }) => [
      name,
      summary((await grader.examine(submission, { figures: false })).findings),
    ])
    .finally(() => grader.close());
  return Object.fromEntries(entries);
}

describe.skipIf(lacksPython("sklearn", "pandas", "scipy")).each([
  ["model-selection", "public"],
  ["overfitting", "recorded-1"],
  ["cross-validation", "recorded-2"],
  ["bias-variance", "recorded-3"],
])("the recorded verdicts of %s on the seed %s", (name, seed) => {
  const path = assetPath(`fixtures/verdicts/${name}.json`);

  test("charge each wrong fixture at the step at fault, and name its mistake", async () => {
    const [lab, recorded] = [loadLab(name), JSON.parse(readFileSync(path, "utf8"))];
    const tally = new Tally(publicPaper(lab.checks));
    for (const fixture of await fixturesOf(lab))
      tally.add(fixture.name, fixture, verdictsIn(recorded[fixture.name], lab));
    expect(Object.values(tally.measures).flatMap(({ misses }) => misses)).toEqual([]);
    expect(tally.measures.wrongPassed.chances).toBeGreaterThan(40);
  });

  test("still come out for a sample", async () => {
    const sample = await verdictsOf(name, seed, SAMPLED);
    expect(Object.keys(sample).length).toBeGreaterThan(1);
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject(sample);
  });

  test("still come out for every fixture", { tags: "slow" }, async () => {
    await expect(`${JSON.stringify(await verdictsOf(name, seed), null, 1)}\n`).toMatchFileSnapshot(path);
  });
});
