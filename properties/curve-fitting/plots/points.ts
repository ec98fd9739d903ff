import { judgeErrorCurves } from "../checks/error-curves.ts";
import { type Settings, trueFunction } from "../settings.ts";
import type { Curve } from "./curves.ts";
import { type Drawing, Experiment } from "./experiment.ts";
import { scoreOf } from "./measures.ts";
import { largestGap, type Points, sharePanel } from "./traces.ts";

/** A program may hold any number of series, and each candidate costs a round of fits. */
const MAX_CANDIDATES = 24;
const MAX_EXPERIMENTS = 4;
const MAX_POINTS = 1200;

export const trueValues = (settings: Settings, xs: number[]): number[] =>
  xs.map((x) => trueFunction(settings, x));

const scatterOf = (settings: Settings, { x, y }: Points): number =>
  Math.sqrt(scoreOf(trueValues(settings, x), y).squared);

export const isTrueFunction = (settings: Settings, curve: Points): boolean =>
  scatterOf(settings, curve) < settings.noise / 100;

/** Best first, by each merit in turn. */
function ranked<Item>(items: Item[], meritsOf: (item: Item) => Array<number | boolean>): Item[] {
  return items
    .map((item) => ({ item, merits: meritsOf(item).map(Number) }))
    .sort((a, b) => b.merits.map((merit, i) => merit - a.merits[i]).find((lead) => lead !== 0) ?? 0)
    .map(({ item }) => item);
}

/** How many of the fits on show are fits to these points. */
function fitsExplained(drawing: Drawing, train: Curve): number {
  const trial = new Experiment(drawing, train);
  return trial.orders.filter((order) => trial.fitsOf(order).some((fit) => fit !== train)).length;
}

/** Predictions at the training points can look just like them, so the fits decide. */
function trainingSets(drawing: Drawing, candidates: Curve[]): Curve[] {
  const { settings } = drawing;
  const hasSize = ({ x }: Curve): boolean => x.length === settings.train;
  const merits = (curve: Curve) => [curve.places.length, curve.dotted];
  const likely = ranked(candidates, (curve) => [hasSize(curve), ...merits(curve)])
    .filter((curve) => hasSize(curve) || curve.dotted || curve.isRough)
    .slice(0, MAX_CANDIDATES)
    .map((curve) => ({ curve, explained: fitsExplained(drawing, curve) }));
  const amongData = (curve: Curve): boolean =>
    candidates.some((other) => other.x.length !== curve.x.length && sharePanel(curve, other));
  const plausible = likely.filter(
    ({ curve, explained }) =>
      explained >= 2 ||
      (hasSize(curve) &&
        curve.dotted &&
        (amongData(curve) || scatterOf(settings, curve) < 2 * settings.noise)),
  );
  return ranked(plausible, ({ curve, explained }) => [
    hasSize(curve),
    !isTrueFunction(settings, curve),
    // Wrong fits may be right ones to the top order's predictions, but those are not on plot after plot.
    curve.places.length >= 4,
    explained,
    ...merits(curve),
  ]).map(({ curve }) => curve);
}

function validationSets(drawing: Drawing, candidates: Curve[], train: Curve): Curve[] {
  const { settings, curves } = drawing;
  const hasSize = ({ x }: Curve): boolean => x.length === settings.validation;
  // Residuals are as rough as data, but lie around zero and have axes of their own.
  const isAmongFits = (curve: Curve): boolean =>
    sharePanel(curve, train) ||
    scatterOf(settings, curve) < 2 * settings.noise ||
    curves.some((other) => other.degree === 1 && sharePanel(curve, other));
  // Points with no noise look like the true function, unless the errors were measured on them.
  const isScored = (curve: Curve): boolean =>
    judgeErrorCurves(new Experiment(drawing, train, curve), []).conclusion.status === "right";
  const sized = candidates.filter(hasSize);
  const smooth = sized.some(({ isRough }) => isRough) ? [] : sized.slice(0, 3).filter(isScored);
  const plausible = candidates.filter((curve) => {
    if (curve === train || !isAmongFits(curve)) return false;
    if (hasSize(curve)) return curve.isRough || smooth.includes(curve);
    const couldBePredictions = largestGap(curve.x, train.x) < 1e-9 && curve.places.length < 3;
    return curve.dotted && curve.isRough && !isTrueFunction(settings, curve) && !couldBePredictions;
  });
  return ranked(plausible, (curve) => [
    hasSize(curve),
    curve.isRough,
    sharePanel(curve, train),
    curve.places.length,
    -scatterOf(settings, curve),
  ]);
}

/** The student's own points. There are several experiments if they drew new noise along the way. */
export function experimentsIn(drawing: Drawing): Experiment[] {
  const { settings, curves } = drawing;
  const candidates = curves.filter(
    (curve) =>
      (curve.degree === undefined || isTrueFunction(settings, curve)) &&
      curve.x.length >= 4 &&
      curve.x.length <= MAX_POINTS &&
      curve.y.every((y, i) => Math.abs(y + curve.x[i]) < 1e6),
  );
  const trains = trainingSets(drawing, candidates);
  if (trains.length === 0) return [];
  const [first, ...others] = validationSets(drawing, candidates, trains[0]);
  const isLike = (set: Curve, curve: Curve): boolean =>
    curve.x.length === set.x.length &&
    !isTrueFunction(settings, curve) &&
    scatterOf(settings, curve) < 2 * Math.max(settings.noise, scatterOf(settings, set));
  const validations = others.filter((curve) => isLike(first, curve) && curve.isRough);
  // Predictions at the training points are drawn beside them.
  const apart = trains.filter(
    (curve) => isLike(trains[0], curve) && curve.dotted && !sharePanel(curve, trains[0]),
  );
  const beside = (set: Curve, among: Curve[]) => among.find((curve) => sharePanel(curve, set));
  const pairs = [
    [trains[0], first],
    ...apart.map((train) => [train, beside(train, validations) ?? first]),
    ...validations.filter((set) => !beside(set, apart)).map((set) => [beside(set, trains) ?? trains[0], set]),
  ];
  return pairs
    .slice(0, MAX_EXPERIMENTS)
    .map(([train, validation]) => new Experiment(drawing, train, validation));
}
