import { describe, expect, test } from "vitest";
import { agrees } from "../harness/values/numbers.ts";
import * as reference from "./index.ts";
import { polynomialDesign } from "./linear.ts";
import recorded from "./scikit-learn.json" with { type: "json" };

const { X, y, XVal, yVal, XWide, folds, net } = recorded;
const rows = [X, y, XVal, yVal];
const design = reference.addBiasColumn(X);
const data = { train: { X, y }, val: { X: XVal, y: yVal }, test: { X: XVal, y: yVal } };
const [, ridgeError] = recorded.lambdaCurves.valErrors;

describe(`agrees with ${recorded.source}`, () => {
  test.each([
    ["closedFormFit", [design, y], recorded.LinearRegression],
    ["mseLoss", [design, y, recorded.LinearRegression], recorded.degreeCurves.trainErrors[0]],
    ["ridgeFit", [design, y, 2.5], recorded.Ridge],
    // Its loss is half of ours, so its alpha is half of our λ and its learning rate twice ours.
    ["lassoFit", [reference.addBiasColumn(XWide), y, 0.3], recorded.Lasso],
    ["sweepNetworkWidth", [...rows, [net], 25, 0.05], recorded.networkCurves],
    ["networkLoss", [X, y, net], recorded.networkLoss],
    ["standardize", [X, XVal], recorded.StandardScaler],
    ["predictPolynomial", [X, y, XVal, 3, 0.7], recorded.pipelinePredictions],
    ["sweepPolynomialComplexity", [...rows, 3], recorded.degreeCurves],
    ["sweepLambda", [...rows, 3, [0, 0.7, 30]], recorded.lambdaCurves],
    ["selectModel", [data, [3], [30, 0.7]], { degree: 3, lam: 0.7, valError: ridgeError }],
    ["finalCheck", [data, 3, 0.7], ridgeError],
    ["crossValidate", [X, y, folds, 2, 0.7], recorded.foldErrors],
    ["screenedCrossValidate", [XWide, y, folds, 2], recorded.screenedFoldErrors],
  ])("%s", (step, args, expected) => {
    const actual = new Map(Object.entries(reference)).get(step)(...args);
    expect(agrees(actual, expected, 1e-6), JSON.stringify({ actual, expected })).toBe(true);
  });
});

describe("reproduces Table 1.1 of Bishop's Pattern Recognition and Machine Learning", () => {
  const targets = [
    0.349486, 0.830839, 1.007332, 0.971507, 0.133066, 0.166823, -0.848307, -0.445686, -0.563567, 0.261502,
  ];
  const inputs = targets.map((_, i) => [i / 9]);
  const weights = (order) => reference.closedFormFit(polynomialDesign(inputs, order), targets);

  test.each([
    [0, [0.19]],
    [1, [0.82, -1.27]],
    [3, [0.31, 7.99, -25.43, 17.37]],
  ])("M = %i, to every printed digit", (order, printed) => {
    expect(weights(order).map((weight) => Number(weight.toFixed(2)))).toEqual(printed);
  });

  test("M = 9, as closely as six-decimal targets allow", () => {
    const printed = [
      0.35, 232.37, -5321.83, 48568.31, -231639.3, 640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43,
    ];
    expect(Math.max(...weights(9).map((weight, j) => Math.abs(weight - printed[j])))).toBeLessThan(0.15);
  });
});

test("networkGradients is the slope of networkLoss", () => {
  const nudged = (by) => ({ ...net, W1: [net.W1[0], net.W1[1].with(2, net.W1[1][2] + by)] });
  const slope =
    (reference.networkLoss(X, y, nudged(1e-5)) - reference.networkLoss(X, y, nudged(-1e-5))) / 2e-5;
  expect(reference.networkGradients(X, y, net).W1[1][2]).toBeCloseTo(slope, 7);
});
