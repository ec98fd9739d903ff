import type { CheckRef } from "../../harness/paper/paper.ts";
import { biasVariance, generalizationGap } from "./bias-variance.ts";
import { crossValidate, oneStandardErrorRule, selectLambda } from "./cross-validation.ts";
import { dropout } from "./dropout.ts";
import { addBiasColumn, polynomialFeatures, standardize } from "./features.ts";
import { selectFinalModel } from "./final-model.ts";
import { closedFormFit, mseLoss, predictPolynomial, ridgeFit } from "./fitting.ts";
import { lassoFit, objective, softThreshold } from "./lasso.ts";
import { initSmallNetwork, networkGradients, networkLoss, sweepNetworkWidth } from "./network.ts";
import { chooseLambdas, generateData, noiseFloor, sweepOrders } from "./overfitting.ts";
import { kFoldIndices, splitDataset } from "./partitions.ts";
import { screenedCrossValidate } from "./screening.ts";
import { finalCheck, selectModel } from "./selection.ts";
import type { Step } from "./step.ts";
import { sweepLambda, sweepPolynomialComplexity } from "./sweeps.ts";

export const STEPS: Step[] = [
  polynomialFeatures,
  addBiasColumn,
  closedFormFit,
  mseLoss,
  splitDataset,
  sweepPolynomialComplexity,
  ridgeFit,
  standardize,
  predictPolynomial,
  sweepLambda,
  initSmallNetwork,
  networkLoss,
  networkGradients,
  sweepNetworkWidth,
  selectFinalModel,
  selectModel,
  finalCheck,
  generateData,
  noiseFloor,
  sweepOrders,
  chooseLambdas,
  kFoldIndices,
  crossValidate,
  selectLambda,
  oneStandardErrorRule,
  screenedCrossValidate,
  generalizationGap,
  biasVariance,
  softThreshold,
  lassoFit,
  objective,
  dropout,
];

export const ALL_CHECKS: CheckRef[] = STEPS.flatMap(({ name, checks }) =>
  checks.map(({ id }) => ({ step: name, id })),
);
