import { readFileSync, writeFileSync } from "node:fs";
import pLimit from "p-limit";
import { describe, expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { graderForSeed } from "../judging/seeded-grader.ts";
import { stepNames } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { rightFixtures, wrongFixtures } from "./fixtures.ts";

// VERDICTS=all grades every fixture, and VERDICTS=record writes the records again. Otherwise a sample is graded.
const mode = process.env.VERDICTS;
const SAMPLED = 12;

/** Whatever did not simply pass. */
const summary = ({ verdicts }) =>
  verdicts
    .filter(({ status }) => status !== "passed")
    .map(({ step, id, status, mistake }) => [`${step}/${id}`, status, mistake].filter(Boolean).join(" "))
    .join("; ");

describe.skipIf(lacksPython("sklearn", "pandas", "scipy"))("the recorded verdicts", () => {
  test.each([
    ["model-selection", "public"],
    ["overfitting", "recorded-1"],
    ["cross-validation", "recorded-2"],
    ["bias-variance", "recorded-3"],
  ])(
    "of %s on the seed %s still come out",
    async (name, seed) => {
      const lab = loadLab(name);
      const all = [...(await rightFixtures()), ...(await wrongFixtures(stepNames(lab)))];
      const fixtures = all.filter((_, i) => mode || i % SAMPLED === 0);
      const grader = await graderForSeed({ lab, seed, python: "python3", allowUnconfined: false });
      const entries = await pLimit(2)
        .map(fixtures, async ({ name, submission }) => [
          name,
          summary((await grader.examine(submission, { figures: false })).findings),
        ])
        .finally(() => grader.close());

      const path = assetPath(`fixtures/verdicts/${name}.json`);
      if (mode === "record") writeFileSync(path, `${JSON.stringify(Object.fromEntries(entries), null, 1)}\n`);
      const recorded = JSON.parse(readFileSync(path, "utf8"));
      expect(entries).toEqual(fixtures.map(({ name }) => [name, recorded[name]]));
    },
    900_000,
  );
});
