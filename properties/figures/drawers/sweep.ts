import {
  type Axis,
  type Figure,
  type Marker,
  type Region,
  type Series,
  shortNumber,
} from "../../../harness/paper/figure.ts";
import type { Value } from "../../../harness/values/shape.ts";
import { answersTo, type FigureContext, fieldOf, isBlank, type Probe, vectorOf } from "../student.ts";
import { type Compared, errorAxis, lowestPoint, noiseFloor, withExpected } from "./series.ts";

/** Training and validation error over one setting, from one call. */
export interface SweepPlan {
  kind: "sweep";
  step: string;
  title: string;
  /** What goes before a value of the setting, such as "degree" or "λ =". */
  setting: string;
  axis: Axis;
  x: number[];
  /** The side on which the model is too flexible. */
  overfits: Region["side"];
  noise: number;
  isNoiseNominal?: boolean;
  /** Opens the caption. */
  source: string;
  probe: Probe;
}

export const LAMBDA_AXIS: Axis = { label: "Penalty λ", log: true };

export const OVER_LAMBDA = {
  kind: "sweep",
  step: "sweepLambda",
  title: "Error over λ",
  setting: "λ =",
  axis: LAMBDA_AXIS,
} as const;

export interface Errors {
  train: Compared;
  val: Compared;
}

export async function drawSweep(plan: SweepPlan, context: FigureContext): Promise<Figure[]> {
  const [answer] = await answersTo(context, plan.step, [plan.probe]);
  return sweepFigure(plan, errorsOf(answer, plan.probe.expected, plan.x.length));
}

export function errorsOf(actual: Value | undefined, expected: Value | undefined, length: number): Errors {
  const compare = (field: string): Compared => ({
    actual: vectorOf(fieldOf(actual, field), length),
    expected: vectorOf(fieldOf(expected, field), length),
  });
  return { train: compare("trainErrors"), val: compare("valErrors") };
}

export function sweepFigure(plan: SweepPlan, { train, val }: Errors, extra: Marker[] = []): Figure[] {
  const { x, setting, noise } = plan;
  const best = lowestPoint(x, val.actual);
  if (!best || isBlank(train.actual)) return [];
  const series = [
    ...withExpected({ label: "Training error", mark: "line", tone: "blue", x }, train),
    ...withExpected({ label: "Validation error", mark: "line", tone: "orange", x }, val),
  ];
  const turns = best.x !== x[0] && best.x !== x.at(-1);
  const lowest = `lowest (${shortNumber(best.y)}) at ${setting} ${shortNumber(best.x)}`;
  const floor = plan.isNoiseNominal
    ? "the variance that the lab gives for the noise"
    : "the error of the true function";
  const lesson = turns
    ? `The distance between the curves is the generalisation gap. The noise floor is ${floor}.`
    : "That is an end of the sweep, so this curve has no turning point.";
  return [
    {
      title: plan.title,
      caption: `${plan.source} Validation error is ${lowest}. ${lesson}`,
      x: plan.axis,
      y: sweepAxis(series, noise),
      series,
      regions: turns ? sidesOf(best.x, plan.overfits) : [],
      markers: [
        ...extra,
        ...(turns ? [{ kind: "point" as const, label: "turning point", ...best }] : []),
        ...gapOf(plan, { train, val }),
        noiseFloor(noise),
      ],
    },
  ];
}

/** Errors within this factor of the noise floor show their turn better on a linear axis. */
const GENTLE = 4;

function sweepAxis(series: Series[], noise: number): Axis {
  const axis = errorAxis(series, noise);
  const [, high] = axis.domain;
  return high < GENTLE * noise ? { label: axis.label, domain: [0, high] } : axis;
}

function sidesOf(x: number, overfits: Region["side"]): Region[] {
  return (["left", "right"] as const).map((side) => ({
    label: side === overfits ? "overfitting" : "underfitting",
    side,
    x,
    shaded: side === overfits,
  }));
}

/** The gap is marked at the most flexible model, where it is the lesson. */
function gapOf({ x, overfits }: SweepPlan, { train, val }: Errors): Marker[] {
  const at = overfits === "left" ? 0 : x.length - 1;
  const [from, to] = [train.actual[at], val.actual[at]];
  if (from === null || to === null || to <= from) return [];
  return [{ kind: "span", label: `gap ${shortNumber(to - from)}`, x: x[at], from, to }];
}
