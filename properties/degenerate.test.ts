import { describe, expect, test } from "vitest";
import { judgeVariant } from "../harness/audit/catalogue.ts";
import { dot, errorCurves, mean, meanSquaredError, range, variance } from "../reference/arrays.ts";
import { foldSplits } from "../reference/cross-validation.ts";
import { networkLoss } from "../reference/network.ts";
import { panel } from "./panel.ts";
import { setPaper } from "./set-paper.ts";
import { ALL_CHECKS } from "./steps/index.ts";

const lessonsAndLeaks = ALL_CHECKS.filter(({ id }) => id !== "values");
const papers = ["degenerate-1", "degenerate-2"].map((seed) => setPaper(lessonsAndLeaks, seed));

async function checksPaid(work) {
  const paid = [];
  for (const step of papers.flatMap(({ steps }) => steps).filter(({ name }) => name in work)) {
    const verdicts = await judgeVariant(step, panel, (name, args) => work[name](...args));
    paid.push(...verdicts.filter(({ status }) => status === "passed").map(({ id }) => `${step.name}/${id}`));
  }
  return paid;
}

/** Every step that fits a polynomial, written rightly around a model that fits nothing. */
function stepsAround(model) {
  const predict = (X, y, rows, degree, lam) => rows.map(([x]) => model({ X, y, x, degree, lam }));
  const error = (train, rows, ...setting) =>
    meanSquaredError(predict(train.X, train.y, rows.X, ...setting), rows.y);
  const sweep = (X, y, XVal, yVal, settings) =>
    errorCurves(settings, (setting) =>
      [
        { X, y },
        { X: XVal, y: yVal },
      ].map((rows) => error({ X, y }, rows, ...setting)),
    );
  const crossValidate = (X, y, folds, degree, lam = 0) =>
    foldSplits(X, y, folds).map(({ train, heldOut }) => error(train, heldOut, degree, lam));
  return {
    predictPolynomial: predict,
    crossValidate,
    screenedCrossValidate: crossValidate,
    selectLambda: (...args) => args[4][0],
    sweepOrders: (X, y, XVal, yVal, top) =>
      sweep(
        X,
        y,
        XVal,
        yVal,
        range(top + 1).map((order) => [order, 0]),
      ),
    sweepPolynomialComplexity: (X, y, XVal, yVal, top) =>
      sweep(
        X,
        y,
        XVal,
        yVal,
        range(top).map((i) => [i + 1, 0]),
      ),
    sweepLambda: (X, y, XVal, yVal, degree, lambdas) =>
      sweep(
        X,
        y,
        XVal,
        yVal,
        lambdas.map((lam) => [degree, lam]),
      ),
    selectModel: ({ train, val }, [degree], [lam]) => ({
      degree,
      lam,
      valError: error(train, val, degree, lam),
    }),
    finalCheck: ({ train, test: rows }, degree, lam) => error(train, rows, degree, lam),
    biasVariance(sets, grid, truth, degree) {
      const fits = sets.map(({ X, y }) => predict(X, y, grid, degree, 0));
      const atPoints = truth.map((_, i) => fits.map((fit) => fit[i]));
      return {
        biasSquared: meanSquaredError(atPoints.map(mean), truth),
        variance: mean(atPoints.map(variance)),
      };
    },
  };
}

describe("no lesson or leak check pays for", () => {
  test.each([
    ["the mean", ({ y }) => mean(y)],
    ["the largest target", ({ y }) => Math.max(...y)],
    [
      "a mean that λ shrinks and the degree stretches",
      ({ y, degree, lam }) => (mean(y) * degree) / (1 + lam),
    ],
    ["the input itself", ({ x }) => x],
    ["a line that ignores the targets", ({ X, x, lam }) => (x - mean(X.flat())) / (1 + lam)],
    ["a line through the mean, of a slope made up", ({ y, x, degree }) => mean(y) + x * degree * variance(y)],
  ])("predicting %s", async (_, model) => {
    expect(await checksPaid(stepsAround(model))).toEqual([]);
  });

  test("predicting one number that does depend on the pairs, in a leak check of the fit", async () => {
    const paid = await checksPaid(
      stepsAround(
        ({ X, y }) =>
          dot(
            X.map(([x]) => x),
            y,
          ) / y.length,
      ),
    );
    expect(paid.filter((check) => /scaler|screening/.test(check))).toEqual([]);
  });

  test("the other steps' degenerate work", async () => {
    const work = {
      standardize: (train, other) => ({ train, other: other.map(() => [mean(train.flat())]) }),
      sweepNetworkWidth: (X, y, XVal, yVal, nets) =>
        errorCurves(nets, (net) => [networkLoss(X, y, net), networkLoss(XVal, yVal, net)]),
      lassoFit: (X, y) => X[0].map((_, j) => (j > 0 && j % 2 === 0 ? 0 : mean(y))),
      dropout: (rows, _p, _training, seed) =>
        rows.map((row) => row.map((x, j) => x + Math.sin(seed + j) / 9)),
      selectFinalModel: (_train, _val, complexities) => complexities[0],
    };
    expect(await checksPaid(work)).toEqual([]);
  });
});

test.each(range(6))("a first penalty too small to do anything fails on seed %i", async (seed) => {
  const [step] = setPaper([{ step: "chooseLambdas", id: "values" }], `tiny-${seed}`).steps;
  const statusOf = async (lambda1) =>
    (await judgeVariant(step, panel, () => ({ lambda1, lambda2: 50 })))[0].status;
  expect(await Promise.all([1e-200, 1e-15, 1e-4].map(statusOf))).toEqual(["failed", "failed", "passed"]);
});
