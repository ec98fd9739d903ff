import { argmin, mean, meanSquaredError, type Rows } from "../../../reference/arrays.ts";
import { crossValidate, oneStandardErrorRule } from "../../../reference/cross-validation.ts";
import { predictPolynomial } from "../../../reference/linear.ts";
import { kFoldIndices } from "../../../reference/sampling.ts";
import { drawWave, isUShaped, truthOf } from "../../datasets/curves.ts";
import { certified, type Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { asColumn } from "../drawers/own-data.ts";
import { degreesUpTo, noiseOf, plotted, traced } from "./data.ts";

const [ROWS, FOLDS] = [30, 5];
const DEGREES = degreesUpTo(8);

/** The curve turns, and the rule picks the same simpler model by the sample or the population deviation. */
function showsTheRule(errors: Rows): boolean {
  const means = errors.map(mean);
  const widened = errors.map((row, i) =>
    row.map((error) => means[i] + (error - means[i]) * Math.sqrt(FOLDS / (FOLDS - 1))),
  );
  const pick = oneStandardErrorRule(errors, DEGREES);
  const simpler = pick !== DEGREES[argmin(means)] && pick === oneStandardErrorRule(widened, DEGREES);
  return simpler && isUShaped(means, 1.3) && Math.max(...means) < 1;
}

export function crossValidationFigures(random: Random): FigurePlan[] {
  return certified("folds for a figure", (): FigurePlan[] | undefined => {
    const wave = drawWave(random, ROWS);
    const { X, y } = wave.train;
    const folds = kFoldIndices(ROWS, FOLDS, random.seed());
    const errors = DEGREES.map((degree) => crossValidate(X, y, folds, degree, 0));
    if (!showsTheRule(errors)) return undefined;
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
