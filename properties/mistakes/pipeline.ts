import {
  argmin,
  errorCurves,
  mean,
  meanSquaredError,
  type Rows,
  range,
  type Split,
  type Vector,
} from "../../reference/arrays.ts";
import { correlations, foldSplits, highest, keepColumns } from "../../reference/cross-validation.ts";
import {
  addBiasColumn,
  closedFormFit,
  polynomialFeatures,
  predictLinear,
  ridgeFit,
  standardize,
} from "../../reference/linear.ts";
import { predictNetwork, trainNetwork } from "../../reference/network.ts";
import { trueFunction } from "../../reference/overfitting.ts";
import { conditionOf } from "../datasets/conditioning.ts";
import type { Reference, StepName } from "../solve.ts";

/** The decisions that many steps share. A student may get one wrong in a helper, or inline in any step. */
const RIGHT_PARTS = {
  features: polynomialFeatures,
  /** In place of `features`, for the rows that are not fitted. */
  heldOutFeatures: undefined as typeof polynomialFeatures | undefined,
  scale: standardize,
  ridge: ridgeFit,
  /** What becomes of a fit's weights. */
  weights: (w: Vector): Vector => w,
  error: meanSquaredError,
  /** Added to a ridge fit's reported error. */
  surcharge: (
    _w: Vector,
    _lam: number,
    _scored: { rows: number; trainingRows: number; isTraining: boolean },
  ): number => 0,
  /** The rows that a model is fitted on. */
  fitted: (train: Split, _heldOut: Split): Split => train,
  /** The error that a choice follows, or that a fold reports. */
  judged: (_trainError: number, heldOutError: number): number => heldOutError,
  relevance: (train: Split, _all: Split): Vector => correlations(train).map(Math.abs),
};

export type Parts = typeof RIGHT_PARTS;

const SCALED_ERRORS: StepName[] = [
  "sweepLambda",
  "selectModel",
  "finalCheck",
  "crossValidate",
  "selectLambda",
];
const PLAIN_SWEEPS: StepName[] = ["sweepPolynomialComplexity", "sweepOrders"];

const STEPS_USING: Record<keyof Parts, StepName[]> = {
  features: ["polynomialFeatures", "predictPolynomial", ...PLAIN_SWEEPS, ...SCALED_ERRORS],
  heldOutFeatures: ["predictPolynomial", ...SCALED_ERRORS],
  weights: ["predictPolynomial", ...SCALED_ERRORS],
  scale: ["standardize", "predictPolynomial", ...SCALED_ERRORS],
  ridge: ["ridgeFit", "predictPolynomial", ...SCALED_ERRORS],
  error: [
    "mseLoss",
    "networkLoss",
    "noiseFloor",
    "sweepNetworkWidth",
    "screenedCrossValidate",
    ...PLAIN_SWEEPS,
    ...SCALED_ERRORS,
  ],
  surcharge: SCALED_ERRORS,
  fitted: ["crossValidate", "screenedCrossValidate"],
  judged: ["selectModel", "selectLambda", "crossValidate"],
  relevance: ["screenedCrossValidate"],
};

/** Past this, solvers disagree, so a variant has no one output to recognise. */
const SINGULAR = 1e6;

export function leastSquares(X: Rows, y: Vector): Vector {
  return X.length >= X[0].length && conditionOf(X) < SINGULAR
    ? closedFormFit(X, y)
    : X[0].map(() => Number.NaN);
}

/** Every step that uses one of the changed parts, rebuilt on them. */
export function stepsWith(changes: Partial<Parts>): Partial<Reference> {
  const steps = buildSteps({ ...RIGHT_PARTS, ...changes });
  const affected = (Object.keys(changes) as Array<keyof Parts>).flatMap((part) => STEPS_USING[part]);
  return Object.fromEntries(affected.map((step) => [step, steps[step]]));
}

export function buildSteps(parts: Parts = RIGHT_PARTS): Partial<Reference> {
  const weightsFor = (features: Rows, y: Vector, lam: number): Vector =>
    parts.weights((lam === 0 ? leastSquares : parts.ridge)(addBiasColumn(features), y, lam));
  const errors = (train: Split, heldOut: Split, lam: number): [number, number] => {
    const w = weightsFor(train.X, train.y, lam);
    const errorOn = ({ X, y }: Split, isTraining: boolean): number =>
      parts.error(predictLinear(addBiasColumn(X), w), y) +
      parts.surcharge(w, lam, { rows: y.length, trainingRows: train.y.length, isTraining });
    return [errorOn(train, true), errorOn(heldOut, false)];
  };
  const scale = (XTrain: Rows, XOther: Rows, degree: number): ReturnType<Parts["scale"]> =>
    parts.scale(parts.features(XTrain, degree), (parts.heldOutFeatures ?? parts.features)(XOther, degree));
  const scaledErrors = (train: Split, heldOut: Split, degree: number, lam: number): [number, number] => {
    const scaled = scale(train.X, heldOut.X, degree);
    return errors({ X: scaled.train, y: train.y }, { X: scaled.other, y: heldOut.y }, lam);
  };
  const plainSweep =
    (lowest: number): Reference["sweepOrders"] =>
    (XTrain, yTrain, XVal, yVal, top) =>
      errorCurves(range(top + 1).slice(lowest), (degree) =>
        errors(
          { X: parts.features(XTrain, degree), y: yTrain },
          { X: parts.features(XVal, degree), y: yVal },
          0,
        ),
      );
  const crossValidate: Reference["crossValidate"] = (X, y, folds, degree, lam) =>
    foldSplits(X, y, folds).map(({ train, heldOut }) =>
      parts.judged(...scaledErrors(parts.fitted(train, heldOut), heldOut, degree, lam)),
    );

  return {
    polynomialFeatures: parts.features,
    standardize: parts.scale,
    ridgeFit: parts.ridge,
    mseLoss: (X, y, w) => parts.error(predictLinear(X, w), y),
    networkLoss: (X, y, net) => parts.error(predictNetwork(X, net), y),
    noiseFloor: (X, y) => parts.error(X.flat().map(trueFunction), y),
    sweepOrders: plainSweep(0),
    sweepPolynomialComplexity: plainSweep(1),
    predictPolynomial(XTrain, yTrain, XNew, degree, lam) {
      const { train, other } = scale(XTrain, XNew, degree);
      return predictLinear(addBiasColumn(other), weightsFor(train, yTrain, lam));
    },
    sweepLambda: (XTrain, yTrain, XVal, yVal, degree, lambdas) =>
      errorCurves(lambdas, (lam) =>
        scaledErrors({ X: XTrain, y: yTrain }, { X: XVal, y: yVal }, degree, lam),
      ),
    sweepNetworkWidth: (XTrain, yTrain, XVal, yVal, nets, steps, learningRate) =>
      errorCurves(nets, (start) => {
        const net = trainNetwork(XTrain, yTrain, start, steps, learningRate);
        return [
          parts.error(predictNetwork(XTrain, net), yTrain),
          parts.error(predictNetwork(XVal, net), yVal),
        ];
      }),
    selectModel(data, degrees, lambdas) {
      const models = degrees.flatMap((degree) => lambdas.map((lam) => ({ degree, lam })));
      const pairs = models.map(({ degree, lam }) => scaledErrors(data.train, data.val, degree, lam));
      const best = argmin(pairs.map((pair) => parts.judged(...pair)));
      return { ...models[best], valError: pairs[best][1] };
    },
    finalCheck: (data, degree, lam) => scaledErrors(data.train, data.test, degree, lam)[1],
    crossValidate,
    selectLambda: (X, y, folds, degree, lambdas) =>
      lambdas[argmin(lambdas.map((lam) => mean(crossValidate(X, y, folds, degree, lam))))],
    screenedCrossValidate: (X, y, folds, nKeep) =>
      foldSplits(X, y, folds).map(({ train, heldOut }) => {
        const kept = highest(parts.relevance(train, { X, y }), nKeep);
        const screened = (split: Split): Split => ({ X: keepColumns(split.X, kept), y: split.y });
        return errors(screened(parts.fitted(train, heldOut)), screened(heldOut), 0)[1];
      }),
  };
}
