import { argmin, mean, meanSquaredError } from "../../../reference/arrays.ts";
import { crossValidate, oneStandardErrorRule } from "../../../reference/cross-validation.ts";
import { predictPolynomial } from "../../../reference/linear.ts";
import { kFoldIndices } from "../../../reference/sampling.ts";
import { drawWave, truthOf } from "../../datasets/curves.ts";
import { certified, type Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { asColumn } from "../drawers/own-data.ts";
import { degreesUpTo, noiseOf, plotted, traced } from "./data.ts";

const [ROWS, FOLDS] = [30, 5];
const DEGREES = degreesUpTo(8);

/** Data on which the one-standard-error rule picks a simpler model than the lowest mean does. */
export function crossValidationFigures(random: Random): FigurePlan[] {
  return certified("folds for a figure", (): FigurePlan[] | undefined => {
    const wave = drawWave(random, ROWS);
    const { X, y } = wave.train;
    const folds = kFoldIndices(ROWS, FOLDS, random.seed());
    const errors = DEGREES.map((degree) => crossValidate(X, y, folds, degree, 0));
    const means = errors.map(mean);
    if (oneStandardErrorRule(errors, DEGREES) === DEGREES[argmin(means)] || Math.max(...means) > 1)
      return undefined;
    const truth = traced(truthOf(wave), -1, 1, 100);
    const testErrors = DEGREES.map(
      (degree) =>
        noiseOf(wave) + meanSquaredError(predictPolynomial(X, y, asColumn(truth.x), degree, 0), truth.y),
    );
    const probes = DEGREES.map((degree, i) => ({ args: [X, y, folds, degree, 0], expected: errors[i] }));
    return [
      { kind: "cross-validation", degrees: DEGREES, folds: FOLDS, testErrors: plotted(testErrors), probes },
    ];
  });
}
