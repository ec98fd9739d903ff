import type { Figure } from "../../harness/paper/figure.ts";
import { type BiasVariancePlan, drawBiasVariance } from "./drawers/bias-variance.ts";
import { type CrossValidationPlan, drawCrossValidation } from "./drawers/cross-validation.ts";
import { type DropoutPlan, drawDropout } from "./drawers/dropout.ts";
import { drawExperiment } from "./drawers/experiment.ts";
import { drawFit, type FitPlan } from "./drawers/fit.ts";
import { drawGap, type GapPlan } from "./drawers/gap.ts";
import type { ExperimentPlan } from "./drawers/own-data.ts";
import {
  drawObjective,
  drawWeightPaths,
  type ObjectivePlan,
  type WeightPathsPlan,
} from "./drawers/penalties.ts";
import { drawRidgeShift, type RidgeShiftPlan } from "./drawers/ridge-shift.ts";
import { drawSweep, type SweepPlan } from "./drawers/sweep.ts";
import type { FigureContext } from "./student.ts";

export type { FigureContext };

/** The data, calls and right answers behind a step's figures, as JSON that the paper records. */
export type FigurePlan =
  | SweepPlan
  | RidgeShiftPlan
  | FitPlan
  | ExperimentPlan
  | CrossValidationPlan
  | GapPlan
  | BiasVariancePlan
  | WeightPathsPlan
  | ObjectivePlan
  | DropoutPlan;

const DRAWERS: Record<FigurePlan["kind"], (plan: never, context: FigureContext) => Promise<Figure[]>> = {
  sweep: drawSweep,
  "ridge-shift": drawRidgeShift,
  fit: drawFit,
  experiment: drawExperiment,
  "cross-validation": drawCrossValidation,
  gap: drawGap,
  "bias-variance": drawBiasVariance,
  "weight-paths": drawWeightPaths,
  objective: drawObjective,
  dropout: drawDropout,
};

/** Plots the student's own outputs. A figure with nothing fit to draw is left out. */
export async function drawFigures(plans: FigurePlan[], context: FigureContext): Promise<Figure[]> {
  const ownExperiment = plans.some(({ kind }) => kind === "experiment");
  const figures: Figure[] = [];
  for (const plan of plans) {
    if (ownExperiment && isPartOfExperiment(plan)) continue;
    figures.push(...(await DRAWERS[plan.kind](plan as never, context)));
  }
  return figures;
}

function isPartOfExperiment(plan: FigurePlan): boolean {
  return (
    plan.kind === "fit" ||
    plan.kind === "ridge-shift" ||
    (plan.kind === "sweep" && plan.step === "sweepLambda")
  );
}
