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

/** Plots the student's own outputs. A figure with nothing fit to draw is left out. */
export async function drawFigures(plans: FigurePlan[], context: FigureContext): Promise<Figure[]> {
  const ownExperiment = plans.some(({ kind }) => kind === "experiment");
  const figures: Figure[] = [];
  for (const plan of plans) {
    if (!(ownExperiment && isPartOfExperiment(plan))) figures.push(...(await draw(plan, context)));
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

function draw(plan: FigurePlan, context: FigureContext): Promise<Figure[]> {
  switch (plan.kind) {
    case "sweep":
      return drawSweep(plan, context);
    case "ridge-shift":
      return drawRidgeShift(plan, context);
    case "fit":
      return drawFit(plan, context);
    case "experiment":
      return drawExperiment(plan, context);
    case "cross-validation":
      return drawCrossValidation(plan, context);
    case "gap":
      return drawGap(plan, context);
    case "bias-variance":
      return drawBiasVariance(plan, context);
    case "weight-paths":
      return drawWeightPaths(plan, context);
    case "objective":
      return drawObjective(plan, context);
    case "dropout":
      return drawDropout(plan, context);
  }
}
