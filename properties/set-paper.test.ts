import { describe, expect, test } from "vitest";
import programs from "../fixtures/programs/curve-fitting/wrong/patches.json" with { type: "json" };
import { judgeVariant } from "../harness/audit/catalogue.ts";
import { agrees } from "../harness/values/numbers.ts";
import * as reference from "../reference/index.ts";
import { EXPLANATIONS } from "./explanations.ts";
import { CATALOGUE } from "./mistakes/catalogue.ts";
import { buildSteps } from "./mistakes/pipeline.ts";
import { panel } from "./panel.ts";
import { setPaper } from "./set-paper.ts";
import { solve } from "./solve.ts";
import { ALL_CHECKS } from "./steps/index.ts";

// Through JSON, as a kit holds it.
const paper = JSON.parse(JSON.stringify(setPaper(ALL_CHECKS, "tests")));
const stepNamed = (name) => paper.steps.find((step) => step.name === name);
const statuses = async (name, implementation) =>
  Object.fromEntries(
    (await judgeVariant(stepNamed(name), panel, (_, args) => implementation(...args))).map(
      ({ id, status }) => [id, status],
    ),
  );

test("every function of the reference is a step", () => {
  expect(paper.steps.map(({ name }) => name).sort()).toEqual(Object.keys(reference).sort());
});

test("every explained mistake has a variant, or a whole program that makes it", () => {
  const ids = [...CATALOGUE.map(({ id }) => id), ...programs.flatMap(({ mistake }) => mistake ?? [])];
  expect([...new Set(ids)].sort()).toEqual(Object.keys(EXPLANATIONS).sort());
});

test("a question depends on the seed, and not on the lab's other checks", () => {
  const check = { step: "sweepLambda", id: "ridge-helps-at-degree-10" };
  const questionFor = (seed) => setPaper([check], seed).steps[0].checks[0].question;
  expect(questionFor("tests")).toEqual(
    stepNamed(check.step).checks.find(({ id }) => id === check.id).question,
  );
  expect(questionFor("other")).not.toEqual(questionFor("tests"));
});

test("the pipeline that variants are built on is the reference when nothing is changed", () => {
  const rebuilt = buildSteps();
  for (const name of Object.keys(rebuilt)) {
    for (const { args, expected } of stepNamed(name).checks[0].question.cases) {
      expect(agrees(solve(name, args, rebuilt), expected, 1e-9), name).toBe(true);
    }
  }
});

test.each(paper.steps)("$name passes the reference", async (step) => {
  const verdicts = await judgeVariant(step, panel, solve);
  expect(verdicts.filter(({ status }) => status !== "passed")).toEqual([]);
});

// Any pair of penalties that does the job is right, even a constant one.
test.each(paper.steps.filter(({ name }) => name !== "chooseLambdas"))(
  "$name pays nothing for one right answer given to every input",
  async ({ name, checks }) => {
    for (const args of [
      checks[0].question.cases[0].args,
      ...checks.flatMap(({ question }) => question.calls ?? []),
    ]) {
      const constant = solve(name, args);
      expect(Object.values(await statuses(name, () => constant))).not.toContain("passed");
    }
  },
);

test("a written-out U earns nothing, even when it is scaled by the data", async () => {
  const U = (_, yTrain, __, yVal, top) => {
    const degrees = Array.from({ length: top }, (_, i) => i + 1);
    const size = (y) => y.reduce((total, target) => total + target ** 2, 0);
    return {
      trainErrors: degrees.map((d) => size(yTrain) / d),
      valErrors: degrees.map((d) => size(yVal) * (1 + (d - 2) ** 2)),
    };
  };
  expect(await statuses("sweepPolynomialComplexity", U)).toEqual({
    values: "failed",
    "train-error-monotone": "blocked",
    "validation-minimum-interior": "blocked",
  });
});

test("returning the rows unscaled earns nothing from the leak check", async () => {
  expect(await statuses("standardize", (train, other) => ({ train, other }))).toEqual({
    values: "failed",
    "scaler-fit-on-train-only": "blocked",
  });
});

describe("the leak experiment behind errors", () => {
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const measures = {
    rooted: (residuals) => Math.sqrt(mean(residuals.map((r) => r * r))),
    absolute: (residuals) => mean(residuals.map(Math.abs)),
    "rooted with a penalty": (residuals) => 0.3 + Math.sqrt(mean(residuals.map((r) => r * r))),
    "fourth power": (residuals) => mean(residuals.map((r) => r ** 4)),
    rounded: (residuals) => Number(mean(residuals.map((r) => r * r)).toFixed(4)),
  };
  const scalerStatus = async (predict, measure) => {
    const finalCheck = ({ train, test: rows }, degree, lam) =>
      measure(predict(train.X, train.y, rows.X, degree, lam).map((prediction, i) => prediction - rows.y[i]));
    return (await statuses("finalCheck", finalCheck))["scaler-fit-on-train-only"];
  };
  const leaky = CATALOGUE.filter(({ id }) => id.startsWith("scaler-")).map(
    ({ steps }) => steps.predictPolynomial,
  );

  test.each(Object.entries(measures))("sees through a %s error", async (_, measure) => {
    expect(await scalerStatus(reference.predictPolynomial, measure)).toBe("passed");
    for (const predict of leaky) expect(await scalerStatus(predict, measure)).toBe("failed");
  });

  test.each([
    ["reversed", (predictions) => predictions.toReversed()],
    ["sorted", (predictions) => predictions.toSorted((a, b) => a - b)],
    ["shifted", (predictions) => [...predictions.slice(1), predictions[0]]],
    ["averaged", (predictions) => predictions.map(() => mean(predictions))],
  ])("does not call %s predictions a leak", async (_, muddle) => {
    const predict = (...args) => muddle(reference.predictPolynomial(...args));
    expect(await scalerStatus(predict, measures.rooted)).not.toBe("failed");
    expect((await statuses("predictPolynomial", predict))["scaler-fit-on-train-only"]).not.toBe("failed");
  });
});
