import { shortNumber } from "../../../harness/paper/figure.ts";
import { total } from "../../../harness/values/numbers.ts";
import { GOOD_FIT, UNDERFIT } from "../brief.ts";
import type { Curve } from "../plots/curves.ts";
import { CLOSE, EXACT, type Experiment, missOf } from "../plots/experiment.ts";
import { type Method, RIDGE, RIGHT_RIDGES, SCALER_MISTAKES, WRONG_RIDGES } from "../plots/methods.ts";
import { MIN_LAMBDA, type Path } from "../plots/model.ts";
import { isTrueFunction } from "../plots/points.ts";
import { evenGrid, isLevel, largestGap, type Points, upTo } from "../plots/traces.ts";
import {
  type Conclusion,
  type Fault,
  figureOf,
  NO_VALIDATION_SET,
  overlayOn,
  RIGHT,
  undecided,
  wrong,
} from "./conclusion.ts";
import { polynomialsBeside } from "./fits.ts";

/** An order and a method, which leave only λ to be found. */
export interface Family {
  order: number;
  method: Method;
}

export interface RidgeFit extends Family {
  curve: Curve;
  lambda: number;
}

/** A mistake is named only where rounding could not pass for it. */
export const MAX_ROUNDING = 1e-3;
/** In the student's favour, at the edges of the handout's two rules. */
const LEEWAY = 1.01;
const [MAX_CURVES, MAX_DIAGNOSED] = [300, 16];

/** Four to a decade. */
const LOG_LAMBDAS = upTo(88).map((i) => i / 4 - 14);

/** The right ways first, then the known mistakes. */
export function familiesUpTo(top: number): { right: Family[]; wrong: Family[] } {
  const atTop = (method: Method): Family => ({ order: top, method });
  const otherOrders = [
    top + 1,
    ...upTo(top - 1)
      .slice(2)
      .reverse(),
  ].flatMap((order) => {
    const mistake = Math.abs(order - top) === 1 ? "powers-off-by-one" : "ridge-of-lower-order";
    return RIGHT_RIDGES.map((method): Family => ({ order, method: { ...method, mistakes: [mistake] } }));
  });
  return { right: RIGHT_RIDGES.map(atTop), wrong: [...WRONG_RIDGES.map(atTop), ...otherOrders] };
}

/** The λ at which a cost is lowest: on a grid, and then by golden section. */
function minimise(cost: (lambda: number) => number): number {
  const costs = LOG_LAMBDAS.map((power) => cost(10 ** power));
  const best = LOG_LAMBDAS[costs.indexOf(Math.min(...costs))] ?? 0;
  let [low, high] = [best - 0.25, best + 0.25];
  while (high - low > 1e-8) {
    const step = 0.382 * (high - low);
    if (cost(10 ** (low + step)) < cost(10 ** (high - step))) high -= step;
    else low += step;
  }
  return 10 ** low;
}

const nearestLambda = (path: Path, { y }: Points): number =>
  minimise((lambda) => total(path(lambda).map((value, i) => (value - y[i]) ** 2)));

function recognise(experiment: Experiment, curve: Curve, families: Family[], tolerance: number) {
  for (const family of families) {
    const model = experiment.model(family.order, family.method);
    const path = model.along(curve);
    const lambda = nearestLambda(path, curve.sample);
    const rounding = model.rounding(lambda);
    const isSure = family.method.mistakes.length === 0 || rounding < MAX_ROUNDING;
    if (isSure && model.feels(lambda) && missOf(path(lambda), curve) <= tolerance + rounding) {
      return { ...family, curve, lambda };
    }
  }
  return undefined;
}

/** Curves that may be of the top order, and are neither the data nor a checked fit of a lower order. */
function candidatesIn(experiment: Experiment): Curve[] {
  const { drawing, orders, train } = experiment;
  const plain = orders
    .slice(1, drawing.settings.maxOrder)
    .flatMap((order) => experiment.fitsOf(order).filter(({ degree = order }) => degree === order));
  return drawing.curves
    .filter((curve) => !curve.isRough || largestGap(curve.x, train.x) < 1e-9)
    .filter((curve) => curve !== train && !plain.includes(curve) && !isLevel(curve))
    .filter((curve) => curve.sample.x.length >= 6 && !isTrueFunction(drawing.settings, curve));
}

export function ridgeFitsIn(experiment: Experiment): RidgeFit[] {
  const families = familiesUpTo(experiment.drawing.settings.maxOrder);
  const candidates = candidatesIn(experiment).slice(-MAX_CURVES);
  const exact = candidates.map((curve) => recognise(experiment, curve, families.right, EXACT));
  const found = exact.filter((fit) => fit !== undefined);
  // Trying every mistake on the remaining curves is most of the cost, and right work has no need of it.
  const telling = distinct(found.filter((fit) => isTelling(experiment, fit)));
  if (telling.length >= 2 && judgeChoice(experiment, telling) === RIGHT) return found;
  const others = candidates.filter((_, i) => !exact[i]).slice(-MAX_DIAGNOSED);
  const diagnosed = others.map(
    (curve) =>
      recognise(experiment, curve, families.wrong, EXACT) ??
      recognise(experiment, curve, families.right, CLOSE),
  );
  return [...found, ...diagnosed].filter((fit) => fit !== undefined);
}

/** At the training points alone, a second scaler would not show. */
export const isTelling = ({ train }: Experiment, { curve }: RidgeFit): boolean =>
  largestGap(curve.x, train.x) > 1e-9;

export const isLeaky = ({ method }: Family): boolean =>
  method.mistakes.some((mistake) => SCALER_MISTAKES.includes(mistake));

export const isSound = ({ method }: Family): boolean => method.mistakes.length === 0;

function expectedRidge(experiment: Experiment, label: string, lambda: number) {
  const x = evenGrid(100);
  return { label, x, y: experiment.model(experiment.drawing.settings.maxOrder, RIDGE).at(x)(lambda) };
}

export function ridgeFault(experiment: Experiment, { curve, lambda, method }: RidgeFit): Fault {
  return wrong(`This shows in the ridge fit in ${figureOf(curve)}.`, {
    mistakes: method.mistakes,
    overlay: overlayOn(
      curve,
      "The ridge fit on features standardised by your training points, at the same λ.",
      [expectedRidge(experiment, "Expected ridge fit", lambda)],
    ),
  });
}

/** The same fit may be drawn on several grids. */
const distinct = (fits: RidgeFit[]): RidgeFit[] =>
  fits
    .toSorted((a, b) => a.lambda - b.lambda)
    .filter((fit, i, all) => i === 0 || fit.lambda > 1.2 * all[i - 1].lambda);

function judgeChoice(experiment: Experiment, fits: RidgeFit[]): Conclusion {
  const { maxOrder } = experiment.drawing.settings;
  const errorBy = (method: Method) => {
    const scores = experiment.scores("validation", maxOrder, method);
    return (lambda: number): number => scores(Math.max(lambda, MIN_LAMBDA)).squared;
  };
  const scored = fits.map((fit) => ({ ...fit, error: errorBy(fit.method)(fit.lambda) }));
  const errorAt = errorBy(RIDGE);
  const bestLambda = minimise(errorAt);
  const lowest = errorAt(bestLambda);
  const good = scored.filter(({ error }) => error <= GOOD_FIT * LEEWAY * lowest);
  const underfits = (first: (typeof scored)[number]): boolean =>
    scored.some(({ lambda, error }) => lambda > first.lambda && error * LEEWAY >= UNDERFIT * first.error);
  if (good.some(underfits)) return RIGHT;

  const best = scored.reduce((a, b) => (b.error < a.error ? b : a));
  const has = `has a validation MSE of ${shortNumber(best.error)}`;
  if (good.length === 0) {
    return wrong(
      `Your best ridge fit, in ${figureOf(best.curve)}, ${has}. That is more than ${GOOD_FIT} times the ${shortNumber(lowest)} that a ${bestLambda > best.lambda ? "larger" : "smaller"} λ gives.`,
      {
        overlay: overlayOn(best.curve, "The ridge fit with the lowest error on your validation points.", [
          expectedRidge(experiment, "Best ridge fit", bestLambda),
        ]),
      },
    );
  }
  const enough = LOG_LAMBDAS.map((power) => 10 ** power).find(
    (lambda) => lambda > best.lambda && errorAt(lambda) >= UNDERFIT * best.error,
  );
  const expected = enough === undefined ? [] : [expectedRidge(experiment, "A fit that underfits", enough)];
  return wrong(
    `The ridge fit in ${figureOf(best.curve)} ${has}, but no fit with a larger λ has ${UNDERFIT} times that, so none underfits.`,
    {
      overlay: overlayOn(
        (scored.at(-1) ?? best).curve,
        "About the least underfitting that counts.",
        expected,
      ),
    },
  );
}

/** High-order curves among the data, beyond one for each order that is too ill conditioned to recognise. */
function unexplained(experiment: Experiment, fits: RidgeFit[]): Curve[] {
  const { orders, drawing } = experiment;
  const known = [...fits.map(({ curve }) => curve), ...experiment.fitsOf(orders.length - 1)];
  const beside = polynomialsBeside(experiment, known);
  const high = candidatesIn(experiment).filter(
    (curve) => beside.includes(curve) && !known.includes(curve) && (curve.degree ?? 0) >= orders.length - 1,
  );
  const unchecked = drawing.settings.maxOrder + 1 - orders.length;
  const byGrid = high.map((curve) => high.filter(({ x }) => x.length === curve.x.length).slice(unchecked));
  return byGrid.reduce((a, b) => (b.length > a.length ? b : a), []);
}

export function judgeRidgeFits(experiment: Experiment, fits: RidgeFit[]): Conclusion {
  const sound = distinct(fits.filter(isSound));
  const choice = sound.length >= 2 && experiment.validation ? judgeChoice(experiment, sound) : undefined;
  if (choice === RIGHT) return RIGHT;

  const faulty = fits.filter((fit) => !isSound(fit)).sort((a, b) => a.lambda - b.lambda);
  const own = faulty.find(({ method }) => method.mistakes.some((id) => !SCALER_MISTAKES.includes(id)));
  // With other statistics, the errors that the student chose λ by were not the real ones.
  const fault = own ?? (distinct(fits).length >= 2 ? faulty.at(0) : undefined);
  if (fault) return ridgeFault(experiment, fault);
  if (!experiment.validation) return NO_VALIDATION_SET;

  const unknown = unexplained(experiment, fits);
  if (choice && unknown.length === 0) return choice;
  if (fits.length === 0 && unknown.length >= 2) {
    const curve = unknown[unknown.length - 2];
    const model = experiment.model(experiment.drawing.settings.maxOrder, RIDGE);
    const nearest = expectedRidge(
      experiment,
      "Nearest ridge fit",
      nearestLambda(model.along(curve), curve.sample),
    );
    return wrong(
      `No λ makes the curve in ${figureOf(curve)} a ridge fit to your training points on standardised features.`,
      {
        overlay: overlayOn(curve, "Of all ridge fits to your training points, the nearest to your curve.", [
          nearest,
        ]),
      },
    );
  }
  if (choice)
    return undecided(
      "No two of the recognised ridge fits meet the rules, but other curves were not recognised.",
    );
  return undecided(
    `${fits.length > 0 ? "Only one ridge fit" : "No ridge fit"} of the top order was found in the plots.`,
  );
}
