import { extended } from "../plots/curves.ts";
import { CLOSE, type Experiment, ROLE_NAMES, ROLES, type Role } from "../plots/experiment.ts";
import {
  MEASURES,
  type Measure,
  MSE,
  meantBy,
  PLAIN,
  SCALES,
  type Scale,
  type Score,
  scoreOf,
  standsFor,
  stated,
} from "../plots/measures.ts";
import { LEAST_SQUARES, type Method, WRONG_FITS } from "../plots/methods.ts";
import { isLevel, roundingOf, shareAxes, sharePanel, sorted, type Trace } from "../plots/traces.ts";
import {
  against,
  type Conclusion,
  type Fault,
  figureOf,
  overlayOn,
  RIGHT,
  undecided,
  wrong,
} from "./conclusion.ts";
import { polynomialsBeside } from "./fits.ts";

/** A trace that has been recognised as an error, and how it states it. */
export interface Shown {
  trace: Trace;
  measure: Measure;
  scale: Scale;
}

export interface ErrorCurves {
  conclusion: Conclusion;
  shown: Shown[];
}

/** For each order, the scores that a curve may show there. */
type Table = (role: Role) => Score[][];

interface Search {
  /** The order of a curve's first entry. */
  first?: number;
  /** The share of the orders at which it must agree. */
  share?: number;
}

const MAX_ENTRIES = 60;

function tableBy(experiment: Experiment, method: Method): Table {
  const [train, validation] = ROLES.map((role) =>
    experiment.orders.map((order) => [experiment.scores(role, order, method)(0)]),
  );
  return (role) => ({ train, validation })[role];
}

/** The errors of whatever the student drew as fits. */
function tableOfDrawnFits(experiment: Experiment): Table {
  const drawn = polynomialsBeside(experiment, []).slice(0, MAX_ENTRIES);
  const [train, validation] = ROLES.map((role) => {
    const { x, y } = experiment.sets[role];
    const scores = drawn.map((curve) => scoreOf(extended(curve, curve.degree ?? 0, x), y));
    return experiment.orders.map(() => scores);
  });
  return (role) => ({ train, validation })[role];
}

/** A round ceiling, at which a student may have cut off the errors that would dwarf the rest. */
function capOf(values: number[]): number {
  const highest = Math.max(...values);
  return Number.isInteger(10 * highest) ? highest : Number.NaN;
}

/** Entries are read by position, since the axis may count weights, hold strings or run on to the ridge fits. */
function finder(experiment: Experiment) {
  const { drawing, orders, sets } = experiment;
  const candidates = drawing.traces
    .filter((trace) => trace.x.length <= MAX_ENTRIES && !isLevel(trace))
    .flatMap((trace) => [trace.y, sorted(trace).y].map((y) => ({ trace, y, rounding: roundingOf(y) })));

  function one(table: Table, role: Role, measure: Measure, { first = 0, share = 1 }: Search = {}) {
    const errors = table(role).map((scores) => scores.map((score) => stated(measure, score, sets)));
    const wanted = orders.filter((order) => order >= first);
    for (const { trace, y, rounding } of candidates) {
      const cap = capOf(y);
      const scale = SCALES.find((each) => {
        const off = wanted.filter(
          (order) =>
            !errors[order].some((error) => standsFor(y[order - first], each, error, CLOSE, rounding)),
        );
        const wrongs = off.filter(
          (order) => !(y[order - first] === cap && errors[order][0] > each.read(cap)),
        );
        return wanted.length - off.length >= 2 && wrongs.length <= (1 - share) * wanted.length;
      });
      if (scale) return { trace, measure, scale };
    }
    return undefined;
  }

  function both(table: Table, search?: Search): Shown[] | undefined {
    for (const measure of MEASURES) {
      const train = one(table, "train", measure, search);
      const validation = train && one(table, "validation", measure, search);
      if (train && validation) return [train, validation];
    }
    return undefined;
  }

  const any = (table: Table, role: Role): Shown | undefined =>
    MEASURES.map((measure) => one(table, role, measure)).find(Boolean);

  return { both, any };
}

/** One entry for each order in turn, from 0 or 1. Bars may stand a little to one side. */
function spansOrders({ orders }: Experiment, trace: Trace): boolean {
  const { x } = sorted(trace);
  const steps = orders.slice(1).every((order) => Math.abs(x[order - 1] - x[0] - (order - 1)) < 1e-6);
  return steps && x[0] > -0.5 && x[0] < 1.5 && !isLevel(trace);
}

function faultIn(experiment: Experiment, shown: Partial<Record<Role, Shown>>, more: Partial<Fault>): Fault {
  const { orders, sets } = experiment;
  const table = tableBy(experiment, LEAST_SQUARES);
  const comparisons = ROLES.flatMap((role) => {
    const drawn = shown[role];
    if (!drawn) return [];
    const { measure, scale } = shown.train ?? drawn;
    const y = table(role).map(([score]) => scale.show(stated(meantBy(measure), score, sets)));
    const { x, y: actual } = sorted(drawn.trace);
    const misses = y.map((value, order) => Math.abs(actual[order] - value) / Math.abs(value));
    const order = Math.max(
      0,
      misses.findIndex((miss) => !(miss < 10 * CLOSE)),
    );
    const words = `In ${figureOf(drawn.trace)}, the ${ROLE_NAMES[role]} error at order ${order} is ${against(actual[order], y[order])} as the ${meantBy(measure).name}${scale === PLAIN ? "" : " on your log scale"}.`;
    const expected = { label: `Expected ${ROLE_NAMES[role]} error`, x: x.slice(0, y.length), y };
    return [{ trace: drawn.trace, miss: misses[order], words, expected }];
  });
  const worst = comparisons.reduce((a, b) => (b.miss >= a.miss ? b : a));
  const expected = comparisons
    .filter(({ trace }) => shareAxes(trace, worst.trace))
    .map((each) => each.expected);
  const caption = `The errors of least-squares fits to your own points, up to order ${orders.at(-1)}.`;
  return wrong(worst.words, { overlay: overlayOn(worst.trace, caption, expected), ...more });
}

const [TRAINING, HELD_OUT] = [/train/i, /\bval|test/i];

const says = ({ trace }: Shown, word: RegExp): boolean => trace.labels.some((label) => word.test(label));

/** The same numbers appear once under each name. */
export const isDrawnAsBoth = (shown: Shown): boolean =>
  shown.trace.labels.length > 1 && says(shown, TRAINING) && says(shown, HELD_OUT);

/** Labels are the student's choice, so they can only raise a doubt. */
export function labelled([train, validation]: Shown[]): Conclusion {
  const isSwapped =
    says(train, HELD_OUT) &&
    !says(train, TRAINING) &&
    says(validation, TRAINING) &&
    !says(validation, HELD_OUT);
  return isSwapped
    ? undecided(`Both errors in ${figureOf(train.trace)} are right, but each has the other's label.`)
    : RIGHT;
}

/** `taken` are the traces known to be something else. */
export function judgeErrorCurves(experiment: Experiment, taken: Trace[]): ErrorCurves {
  const { both, any } = finder(experiment);
  const right = tableBy(experiment, LEAST_SQUARES);
  const charged = (shown: Shown[], more: Partial<Fault> = {}): ErrorCurves => {
    const [train, validation] = shown;
    const mistakes = [...(more.mistakes ?? []), ...train.measure.mistakes];
    const isRight = mistakes.length === 0 && !more.follows;
    return {
      shown,
      conclusion: isRight
        ? labelled(shown)
        : faultIn(experiment, { train, validation }, { ...more, mistakes }),
    };
  };

  const plain = both(right);
  if (plain) return charged(plain);
  for (const first of [1, -1]) {
    const shown = both(right, { first });
    if (!shown) continue;
    const { x } = sorted(shown[0].trace);
    const skipsZero = first === 1 && (x[0] > 0.5 || x.length <= experiment.drawing.settings.maxOrder);
    return charged(shown, { mistakes: skipsZero ? [] : ["powers-off-by-one"] });
  }
  for (const method of WRONG_FITS) {
    const shown = both(tableBy(experiment, method));
    if (shown) return charged(shown, { mistakes: method.mistakes });
  }
  const nearly = both(right, { share: 0.5 });
  if (nearly?.[0].measure.mistakes.length) return charged(nearly);
  if (nearly) {
    const reason = `The errors in ${figureOf(nearly[0].trace)} are right at most orders, but missing or inexact at the others.`;
    return { shown: nearly, conclusion: undecided(reason) };
  }
  const ofDrawnFits = both(tableOfDrawnFits(experiment));
  if (ofDrawnFits) return charged(ofDrawnFits, { follows: "fits" });
  return judgeSingly(experiment, any(right, "train"), any(right, "validation"), taken);
}

function judgeSingly(
  experiment: Experiment,
  train: Shown | undefined,
  validation: Shown | undefined,
  taken: Trace[],
): ErrorCurves {
  const shown = [train, validation].filter((each) => each !== undefined);
  if (train && validation) {
    const mistakes = shown.flatMap(({ measure }) => measure.mistakes);
    const conclusion =
      mistakes.length > 0 || shareAxes(train.trace, validation.trace)
        ? faultIn(experiment, { train, validation }, { mistakes })
        : undecided("The training and the validation error are right, but in different measures.");
    return { shown, conclusion };
  }

  const [known] = shown;
  const unknown = experiment.drawing.traces.filter(
    (trace) => trace !== known?.trace && !taken.includes(trace) && spansOrders(experiment, trace),
  );
  if (known) {
    const lacking = train ? "validation" : "train";
    const other = unknown.find((trace) => sharePanel(trace, known.trace)) ?? unknown.at(0);
    const trace = other ?? (isDrawnAsBoth(known) ? known.trace : undefined);
    const conclusion = trace
      ? faultIn(
          experiment,
          { train, validation, [lacking]: { ...known, trace } },
          { mistakes: other ? [] : ["scores-wrong-rows"] },
        )
      : undecided(`The ${ROLE_NAMES[lacking]} error over the order was not found in the plots.`);
    return { shown, conclusion };
  }

  // One curve alone may be anything, such as the size of the weights.
  if (unknown.length < 2)
    return { shown, conclusion: undecided("The errors over the order were not found in the plots.") };
  const partner =
    unknown.find((trace) => trace !== unknown[0] && sharePanel(trace, unknown[0])) ?? unknown[1];
  const [low, high] = [unknown[0], partner]
    .sort((a, b) => (a.y.at(-1) ?? 0) - (b.y.at(-1) ?? 0))
    .map((trace) => ({ trace, measure: MSE, scale: PLAIN }));
  return { shown, conclusion: faultIn(experiment, { train: low, validation: high }, {}) };
}
