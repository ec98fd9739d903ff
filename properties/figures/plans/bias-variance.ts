import { range } from "../../../reference/arrays.ts";
import { biasVariance, generalizationGap, resampledFits } from "../../../reference/bias-variance.ts";
import { drawWave, sampleOf, truthOf } from "../../datasets/curves.ts";
import { certified, type Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { asColumn } from "../drawers/own-data.ts";
import { degreesUpTo, noiseOf, plotted, traced } from "./data.ts";
import { overfittedWave } from "./polynomials.ts";

const [TRAINING_SETS, TRAINING_POINTS] = [12, 12];
const DEGREES = degreesUpTo(8);
const SHOWN_DEGREES = [1, 2, 3, 5, 8];
/** One wild fit above this would flatten the rest of the chart. */
const HIGHEST_VARIANCE = 0.5;

export function gapFigures(random: Random): FigurePlan[] {
  const { trainErrors, valErrors } = overfittedWave(random).errors;
  const expected = generalizationGap(trainErrors, valErrors);
  return [{ kind: "gap", degrees: degreesUpTo(expected.length), trainErrors, valErrors, expected }];
}

export function biasVarianceFigures(random: Random): FigurePlan[] {
  return certified("resamples for a figure", (): FigurePlan[] | undefined => {
    const wave = drawWave(random);
    const sets = range(TRAINING_SETS).map(() => sampleOf(wave, random, TRAINING_POINTS));
    const truth = traced(truthOf(wave), -1, 1, 40);
    const grid = asColumn(truth.x);
    if (biasVariance(sets, grid, truth.y, DEGREES.length).variance > HIGHEST_VARIANCE) return undefined;
    const probes = DEGREES.map((degree) => ({
      args: [sets, grid, truth.y, degree],
      expected: biasVariance(sets, grid, truth.y, degree),
    }));
    const fits = SHOWN_DEGREES.map((degree) => ({
      degree,
      curves: resampledFits(sets, grid, degree).map(plotted),
    }));
    return [{ kind: "bias-variance", degrees: DEGREES, noise: noiseOf(wave), truth, fits, probes }];
  });
}
