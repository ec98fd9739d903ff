import { sweepNetworkWidth } from "../../../reference/network.ts";
import { rowsOf, WIDTHS, type WidthLesson } from "../../datasets/curves.ts";
import type { FigurePlan } from "../draw.ts";
import { describeWave, noiseOf } from "./data.ts";

/** Training is slow, so this plots the call that the lesson's check has already made. */
export function widthFigures(lesson: WidthLesson): FigurePlan[] {
  const args: Parameters<typeof sweepNetworkWidth> = [
    ...rowsOf(lesson),
    lesson.nets,
    lesson.steps,
    lesson.learningRate,
  ];
  return [
    {
      kind: "sweep",
      step: "sweepNetworkWidth",
      title: "Error over width",
      setting: "width",
      axis: { label: "Hidden units", log: true, ticks: WIDTHS },
      x: WIDTHS,
      overfits: "right",
      noise: noiseOf(lesson),
      source: `From your sweepNetworkWidth, on ${describeWave(lesson)}.`,
      probe: { args, expected: sweepNetworkWidth(...args) },
    },
  ];
}
