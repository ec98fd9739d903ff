import type { Axis, Figure, Frame, Series } from "../../../harness/paper/figure.ts";
import { answersTo, type FigureContext, isBlank, type Probe, vectorOf } from "../student.ts";
import { type Compared, withExpected } from "./series.ts";

export interface Points {
  x: number[];
  y: number[];
}

/** What a fit is seen against. Fits are drawn at the true function's x values. */
export interface Scene {
  truth: Points;
  train: Points;
  val: Points;
}

/** The scaled model's curve, with sliders over degree and λ. */
export interface FitPlan {
  kind: "fit";
  scene: Scene;
  degrees: number[];
  /** As the slider shows them. */
  lambdas: string[];
  startDegree: number;
  /** One call of `predictPolynomial` for each degree and λ, with λ changing fastest. */
  probes: Probe[];
}

export async function drawFit(plan: FitPlan, context: FigureContext): Promise<Figure[]> {
  return fitFigure(plan, await fitsOf(plan, context));
}

export async function fitsOf({ probes, scene }: FitPlan, context: FigureContext): Promise<Compared[]> {
  const answers = await answersTo(context, "predictPolynomial", probes);
  return probes.map(({ expected }, i) => ({
    actual: vectorOf(answers[i], scene.truth.x.length),
    expected: vectorOf(expected, scene.truth.x.length),
  }));
}

export function fitFigure({ scene, degrees, lambdas, startDegree }: FitPlan, fits: Compared[]): Figure[] {
  if (fits.every(({ actual }) => isBlank(actual))) return [];
  const settings = degrees.flatMap((degree) => lambdas.map((lam) => `Degree ${degree}, λ = ${lam}`));
  const frames = fits.map(
    (fit, i): Frame => ({
      note: isBlank(fit.actual) ? `${settings[i]}: your function gave nothing to draw` : settings[i],
      series: withExpected({ label: "Your fit", mark: "curve", tone: "purple", x: scene.truth.x }, fit, 1),
    }),
  );
  const start = openingFrame(frames, degrees.indexOf(startDegree) * lambdas.length);
  return [
    {
      title: "Your fit against the truth",
      caption:
        "From your predictPolynomial. A high degree with no penalty chases the noise in the training points. A large λ flattens the curve until it misses the pattern too.",
      ...backdrop(scene),
      sliders: [
        { label: "Degree", stops: degrees.map(String), start: Math.floor(start / lambdas.length) },
        { label: "λ", stops: lambdas, start: start % lambdas.length },
      ],
      frames,
    },
  ];
}

/** Print shows one frame only, so the figure opens on the nearest fit that is off, if there is one. */
function openingFrame(frames: Frame[], usual: number): number {
  const astray = [...frames.keys()].filter((i) => frames[i].series.some(({ mark }) => mark === "expected"));
  return astray.find((i) => i >= usual) ?? astray.at(-1) ?? usual;
}

export const FIT_AXIS: Axis = { label: "y", domain: [-2, 2] };

export function truthSeries(truth: Points): Series {
  return { label: "True function", mark: "curve", tone: "green", ...truth };
}

export function backdrop({ truth, train, val }: Scene): Pick<Figure, "x" | "y" | "series"> {
  return {
    x: { label: "x", domain: [Math.min(...truth.x), Math.max(...truth.x)] },
    y: FIT_AXIS,
    series: [
      { label: "Validation points", mark: "points", tone: "orange", ...val },
      truthSeries(truth),
      { label: "Training points", mark: "points", tone: "blue", ...train },
    ],
  };
}
