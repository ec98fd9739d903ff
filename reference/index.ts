export {
  biasVariance,
  dropout,
  generalizationGap,
  lassoFit,
  objective,
  softThreshold,
} from "./bias-variance.ts";
export {
  crossValidate,
  oneStandardErrorRule,
  screenedCrossValidate,
  selectLambda,
} from "./cross-validation.ts";
export {
  addBiasColumn,
  closedFormFit,
  mseLoss,
  polynomialFeatures,
  predictPolynomial,
  ridgeFit,
  standardize,
  sweepLambda,
  sweepOrders,
  sweepPolynomialComplexity,
} from "./linear.ts";
export { initSmallNetwork, networkGradients, networkLoss, sweepNetworkWidth } from "./network.ts";
export { chooseLambdas, generateData, noiseFloor } from "./overfitting.ts";
export { kFoldIndices, splitDataset } from "./sampling.ts";
export { finalCheck, selectFinalModel, selectModel } from "./selection.ts";
