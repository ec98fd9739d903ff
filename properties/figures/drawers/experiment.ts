import { type Figure, type Marker, shortNumber } from "../../../harness/paper/figure.ts";
import type { Value } from "../../../harness/values/shape.ts";
import { answersTo, entryOf, type FigureContext, fieldOf, numberOf } from "../student.ts";
import { type Choice, chosenLambdasFigure } from "./chosen-lambdas.ts";
import { type FitPlan, fitFigure, fitsOf } from "./fit.ts";
import { asColumn, type ExperimentPlan, type OwnData, ownData } from "./own-data.ts";
import { drawRidgeShift } from "./ridge-shift.ts";
import { drawSweep, errorsOf, OVER_LAMBDA, type SweepPlan, sweepFigure } from "./sweep.ts";

/** On these data honest solvers agree up to this order, or from this penalty up. */
const HIGHEST_STABLE_ORDER = 8;
const LOWEST_STABLE_LAMBDA = 1e-6;

const LAMBDAS = [1e-16, 1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4, 0.01, 1, 100];
/** Shown until the student has chosen their own. */
const EXAMPLE_CHOICES: Choice[] = [{ lam: 1e-6 }, { lam: 1 }];

export async function drawExperiment(plan: ExperimentPlan, context: FigureContext): Promise<Figure[]> {
  const data = await ownData(plan, context);
  const order = plan.highestOrder;
  const degrees = Array.from({ length: order }, (_, i) => i + 1);
  const chosen = await chosenLambdas(data, context);
  const choices = chosen ?? EXAMPLE_CHOICES;
  const fitPlan = planFits(data, degrees, [{ lam: 0 }, ...choices]);
  const fits = await fitsOf(fitPlan, context);
  return [
    ...(await drawSweep(planOrders(data, degrees), context)),
    ...fitFigure(fitPlan, fits),
    ...(await lambdaFigure(data, order, chosen ?? [], context)),
    ...(await ridgeShiftFigure(data, degrees, choices[0].lam, context)),
    ...(chosen ? await chosenLambdasFigure({ data, order, chosen, fits: fits.slice(-2) }, context) : []),
  ];
}

async function chosenLambdas({ splits }: OwnData, context: FigureContext): Promise<Choice[] | undefined> {
  const [answer] = await answersTo(context, "chooseLambdas", [{ args: splits }]);
  const choices = [1, 2].map((i) => ({ name: `λ${i}`, lam: numberOf(fieldOf(answer, `lambda${i}`)) ?? -1 }));
  return choices.every(({ lam }) => lam >= 0) ? choices : undefined;
}

function isStable(degree: number, lam: number): boolean {
  return degree <= HIGHEST_STABLE_ORDER || lam >= LOWEST_STABLE_LAMBDA;
}

/** Error curves with a gap wherever a right answer may be anything. */
function stablePart(errors: Value | undefined, stable: boolean[]): Value {
  const kept = (field: string): Value =>
    stable.map((keep, i) => (keep ? numberOf(entryOf(fieldOf(errors, field), i)) : null));
  return { trainErrors: kept("trainErrors"), valErrors: kept("valErrors") };
}

function planOrders({ splits, noise, isNoiseNominal, origin, solve }: OwnData, degrees: number[]): SweepPlan {
  const x = [0, ...degrees];
  const right = solve("sweepOrders", [...splits, HIGHEST_STABLE_ORDER]);
  const stable = x.map((order) => isStable(order, 0));
  return {
    kind: "sweep",
    step: "sweepOrders",
    title: "Error over order",
    setting: "M =",
    axis: { label: "Order M", ticks: x },
    x,
    overfits: "right",
    noise,
    isNoiseNominal,
    source: `From your sweepOrders, on ${origin}. Past M = ${HIGHEST_STABLE_ORDER}, rounding makes even right solvers differ.`,
    probe: { args: [...splits, degrees.length], expected: stablePart(right, stable) },
  };
}

function planFits({ scene, splits, solve }: OwnData, allDegrees: number[], choices: Choice[]): FitPlan {
  const degrees = allDegrees.filter((degree) => (allDegrees.length - degree) % 2 === 0);
  const grid = asColumn(scene.truth.x);
  return {
    kind: "fit",
    scene,
    degrees,
    lambdas: choices.map(({ name, lam }) => (name ? `${shortNumber(lam)} (${name})` : shortNumber(lam))),
    // At the highest order, a right solver's rounding can swamp the curve.
    startDegree: degrees[degrees.length - 2],
    probes: degrees.flatMap((degree) =>
      choices.map(({ lam }) => {
        const args = [splits[0], splits[1], grid, degree, lam];
        return { args, expected: isStable(degree, lam) ? solve("predictPolynomial", args) : undefined };
      }),
    ),
  };
}

function lambdaProbe({ splits, solve }: OwnData, degree: number, lambdas: number[]): SweepPlan["probe"] {
  const args = [...splits, degree, lambdas];
  const stable = lambdas.map((lam) => isStable(degree, lam));
  return { args, expected: stablePart(solve("sweepLambda", args), stable) };
}

async function lambdaFigure(
  data: OwnData,
  order: number,
  chosen: Choice[],
  context: FigureContext,
): Promise<Figure[]> {
  const shown = chosen.filter(({ lam }) => lam >= LAMBDAS[0]);
  const x = [...new Set([...LAMBDAS, ...shown.map(({ lam }) => lam)])].sort((a, b) => a - b);
  const plan: SweepPlan = {
    ...OVER_LAMBDA,
    x,
    overfits: "left",
    noise: data.noise,
    isNoiseNominal: data.isNoiseNominal,
    source: `From your sweepLambda at M = ${order}, on the same data. Below λ = ${shortNumber(LOWEST_STABLE_LAMBDA)}, right solvers differ too.`,
    probe: lambdaProbe(data, order, x),
  };
  const [answer] = await answersTo(context, plan.step, [plan.probe]);
  const errors = errorsOf(answer, plan.probe.expected, x.length);
  const markers = shown.flatMap(({ name, lam }): Marker[] => {
    const y = errors.val.actual[x.indexOf(lam)];
    return y === null ? [] : [{ kind: "point", label: `your ${name}`, x: lam, y }];
  });
  return sweepFigure(plan, errors, markers);
}

function ridgeShiftFigure(
  data: OwnData,
  degrees: number[],
  lam: number,
  context: FigureContext,
): Promise<Figure[]> {
  const probes = degrees.map((degree) => lambdaProbe(data, degree, [0, lam]));
  return drawRidgeShift({ kind: "ridge-shift", degrees, lam, noise: data.noise, probes }, context);
}
