import { argmin, mean, range, type Split, type Vector, variance } from "../../reference/arrays.ts";
import { correlations, foldSplits, highest, keepColumns } from "../../reference/cross-validation.ts";
import * as reference from "../../reference/index.ts";
import type { Reference } from "../solve.ts";
import { stepsWith } from "./pipeline.ts";
import { exceptIn, type Variant, variants } from "./variant.ts";

const joined = (a: Split, b: Split): Split => ({ X: [...a.X, ...b.X], y: [...a.y, ...b.y] });

/** The one-standard-error rule with another width of band, given the best row's errors and every row's mean. */
function withBand(widthFor: (best: Vector, means: Vector) => number): Reference["oneStandardErrorRule"] {
  return (foldErrors, complexities) => {
    const means = foldErrors.map(mean);
    const limit = Math.min(...means) + widthFor(foldErrors[argmin(means)], means);
    return complexities[means.findIndex((error) => error <= limit)];
  };
}

const sampleVariance = (values: Vector): number => (variance(values) * values.length) / (values.length - 1);

export const CHOOSING_MISTAKES: Variant[] = [
  ...variants(
    "selects-on-training-error",
    {
      ...stepsWith({ judged: (trainError) => trainError }),
      selectFinalModel: (trainErrors, _, complexities) => complexities[argmin(trainErrors)],
    },
    {
      selectModel: (data, degrees, lambdas) =>
        reference.selectModel({ ...data, val: data.train }, degrees, lambdas),
    },
  ),
  ...variants("picks-the-worst", {
    ...exceptIn(stepsWith({ judged: (_, heldOutError) => -heldOutError }), "crossValidate"),
    selectFinalModel: (_, valErrors, complexities) => complexities[highest(valErrors, 1)[0]],
  }),
  ...variants("returns-index", {
    selectFinalModel: (_, valErrors) => argmin(valErrors),
    selectLambda: (X, y, folds, degree, lambdas) =>
      lambdas.indexOf(reference.selectLambda(X, y, folds, degree, lambdas)),
    oneStandardErrorRule: (foldErrors) =>
      reference.oneStandardErrorRule(foldErrors, range(foldErrors.length)),
    selectModel(data, degrees, lambdas) {
      const { degree, lam, valError } = reference.selectModel(data, degrees, lambdas);
      return { degree: degrees.indexOf(degree), lam: lambdas.indexOf(lam), valError };
    },
  }),
  ...variants("ties-go-last", {
    selectFinalModel: (_, valErrors, complexities) =>
      complexities[valErrors.lastIndexOf(Math.min(...valErrors))],
    selectModel: (data, degrees, lambdas) =>
      reference.selectModel(data, degrees.toReversed(), lambdas.toReversed()),
    selectLambda: (X, y, folds, degree, lambdas) =>
      reference.selectLambda(X, y, folds, degree, lambdas.toReversed()),
  }),
  ...variants("fits-on-held-out-rows", {
    ...stepsWith({ fitted: joined }),
    finalCheck: (data, degree, lam) =>
      reference.finalCheck({ ...data, train: joined(data.train, data.val) }, degree, lam),
  }),
  ...variants(
    "deviation-for-standard-error",
    { oneStandardErrorRule: withBand((best) => Math.sqrt(variance(best))) },
    { oneStandardErrorRule: withBand((best) => Math.sqrt(sampleVariance(best))) },
  ),
  ...variants(
    "variance-for-deviation",
    { oneStandardErrorRule: withBand((best) => variance(best) / Math.sqrt(best.length)) },
    { oneStandardErrorRule: withBand((best) => sampleVariance(best) / Math.sqrt(best.length)) },
  ),
  ...variants(
    "band-across-candidates",
    ...[variance, sampleVariance].flatMap((spread) => [
      { oneStandardErrorRule: withBand((_, means) => Math.sqrt(spread(means))) },
      { oneStandardErrorRule: withBand((best, means) => Math.sqrt(spread(means) / best.length)) },
      { oneStandardErrorRule: withBand((_, means) => Math.sqrt(spread(means) / means.length)) },
    ]),
  ),
  ...variants("one-standard-error-ignored", { oneStandardErrorRule: withBand(() => 0) }),
  ...variants(
    "screening-outside-folds",
    stepsWith({ relevance: (_, all) => correlations(all).map(Math.abs) }),
    {
      screenedCrossValidate(X, y, folds, nKeep) {
        const [first] = foldSplits(X, y, folds);
        const kept = highest(correlations(first.train).map(Math.abs), nKeep);
        return reference.screenedCrossValidate(keepColumns(X, kept), y, folds, nKeep);
      },
    },
  ),
  ...variants(
    "screening-keeps-weakest",
    stepsWith({ relevance: (train) => correlations(train).map((correlation) => -Math.abs(correlation)) }),
  ),
  ...variants("screening-keeps-sign", stepsWith({ relevance: correlations })),
];
