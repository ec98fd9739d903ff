import { drawSweep, type SweepPlan } from "./drawers/sweep.ts";
import type { Figure } from "./figure.ts";
import type { FigureContext } from "./student.ts";

export type { FigureContext };

/** The data, calls and right answers behind a step's figures, as JSON that the paper records. */
export type FigurePlan = SweepPlan;

/** Plots the student's own outputs. A figure with nothing fit to draw is left out. */
export async function drawFigures(plans: FigurePlan[], context: FigureContext): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const plan of plans) figures.push(...(await drawSweep(plan, context)));
  return figures;
}
