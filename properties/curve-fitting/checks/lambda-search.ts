import { CLOSE, EXACT, type Experiment, ROLES, type Role } from "../plots/experiment.ts";
import { MEASURES, type Measure, SCALES, type Score, standsFor, stated } from "../plots/measures.ts";
import { MIN_LAMBDA } from "../plots/model.ts";
import { isLevel, type Points, roundingOf, sharePanel, type Trace, thinned, where } from "../plots/traces.ts";
import type { Shown } from "./error-curves.ts";
import { type Family, MAX_ROUNDING } from "./ridge-fits.ts";

/** One error over λ. */
export interface Sweep extends Shown, Family {
  role: Role;
  /** The λ at each x, where the axis gave it. */
  lambdaAt?(x: number): number;
  hasPenalty?: boolean;
}

const MAX_LAMBDA = 1e9;
/** Tight enough that none of the many readings of an axis fits by chance. */
const NEAR = 2e-4;
const [MAX_TRACES, MAX_ENTRIES] = [40, 12];

function memoised<Result>(compute: (key: number) => Result): (key: number) => Result {
  const known = new Map<number, Result>();
  return (key) => {
    const result = known.get(key) ?? compute(key);
    known.set(key, result);
    return result;
  };
}

/** `taken` are the traces known to be something else. */
export function sweepCandidates({ drawing }: Experiment, taken: Trace[]): Trace[] {
  return drawing.traces
    .filter((trace) => trace.x.length >= 3 && !isLevel(trace) && !taken.includes(trace))
    .slice(-MAX_TRACES);
}

/** Without repeats, since a sweep is flat where λ is too small or too large to matter. */
function entriesOf({ x, y }: Points): number[] {
  const moving = [...y.keys()].filter(
    (i) => Number.isFinite(y[i]) && !(Math.abs(y[i] - y[i - 1]) < 1e-4 * Math.abs(y[i])),
  );
  return thinned({ x: moving, y: moving.map((i) => x[i]) }, MAX_ENTRIES).x;
}

/** Most entries, but not all: those at the smallest λ are rounding error, which may look like anything. */
const isEnough = (hits: number, tries: number): boolean => hits >= Math.max(2, tries / 2);

/** Half of them in a row rise, or fall. */
function isSteady(values: number[]): boolean {
  const steps = values.slice(1).map((value, i) => (value > values[i] ? "+" : "-"));
  return ["+", "-"].some((way) => steps.join("").includes(way.repeat(Math.floor(steps.length / 2))));
}

/** A trace that may be the training error, the entries to try, and the traces that may go with it. */
interface Pairing {
  train: Trace;
  entries: number[];
  partners: Trace[];
}

export function pairingsAmong(traces: Trace[]): Pairing[] {
  return traces
    .map((train) => ({
      train,
      entries: entriesOf(train),
      partners: traces.filter((other) => other !== train && other.x.length === train.x.length),
    }))
    .filter(
      ({ train, entries, partners }) => partners.length > 0 && isSteady(entries.map((i) => train.y[i])),
    );
}

/** The λ that gives this training MSE, which only rises with λ. */
function lambdaFor(scores: (lambda: number) => Score, error: number): number | undefined {
  // Near its ceiling, every method's fit is the same constant.
  if (!(error > scores(MIN_LAMBDA).squared && error < 0.999 * scores(MAX_LAMBDA).squared)) return undefined;
  let [low, high] = [MIN_LAMBDA, MAX_LAMBDA];
  while (high > low * (1 + 1e-9)) {
    const middle = Math.sqrt(low * high);
    if (scores(middle).squared < error) low = middle;
    else high = middle;
  }
  return low;
}

/** Finds both errors with no help from the axis: each training error gives a λ, and that a validation error. */
export function pairAmong(
  experiment: Experiment,
  pairings: Pairing[],
  family: Family,
  measures: Measure[],
  tolerance = EXACT,
): Sweep[] | undefined {
  const { order, method } = family;
  const { sets } = experiment;
  const model = experiment.model(order, method);
  const [trainAt, validationAt] = ROLES.map((role) => memoised(experiment.scores(role, order, method)));
  const lambdaOf = memoised((error) => lambdaFor(trainAt, error));

  for (const { train, entries, partners } of pairings) {
    // Rounding the training error moves λ, and with it the validation error.
    const rounding = Math.min(5 * roundingOf(train.y), CLOSE / 2);
    for (const measure of measures.filter(({ base }) => base === "squared")) {
      const factor = measure.factor(sets.train.x.length, sets);
      for (const scale of SCALES) {
        const tests = entries.flatMap((i) => {
          const lambda = lambdaOf(Math.max(scale.read(train.y[i]), 0) ** (1 / measure.power) / factor);
          const slack = lambda === undefined ? 1 : 10 * model.rounding(lambda);
          if (lambda === undefined || slack > 10 * MAX_ROUNDING) return [];
          return [{ i, error: stated(measure, validationAt(lambda), sets), slack: tolerance + slack }];
        });
        const validation = partners.find(({ y }) => {
          const hits = tests.filter(({ i, error, slack }) =>
            standsFor(y[i], scale, error, slack, rounding),
          ).length;
          return (
            isEnough(hits, tests.length) && (tolerance === EXACT || hits >= Math.max(3, tests.length - 2))
          );
        });
        if (!validation) continue;
        return [train, validation].map((trace, i) => ({ ...family, trace, role: ROLES[i], measure, scale }));
      }
    }
  }
  return undefined;
}

const AXES = [(x: number) => x, (x: number) => 10 ** x, Math.exp];

/** Finds one error alone, by reading λ off the axis in each of the usual conventions. */
export function sweepAlong(experiment: Experiment, trace: Trace, families: Family[]): Sweep | undefined {
  const rows = experiment.train.x.length;
  const conventions = [1, rows, 2, 0.5, rows / 2, 2 * rows, 1 / rows];
  const readings = AXES.flatMap((axis) => conventions.map((times) => (x: number) => times * axis(x)));
  for (const family of families) {
    const scores = ROLES.map((role) => experiment.scores(role, family.order, family.method));
    for (const lambdaAt of readings) {
      const found = readAs(experiment, trace, family, scores, lambdaAt);
      if (found) return { ...family, trace, lambdaAt, ...found };
    }
  }
  return undefined;
}

function readAs(
  experiment: Experiment,
  trace: Trace,
  { order, method }: Family,
  scoresByRole: Array<(lambda: number) => Score>,
  lambdaAt: (x: number) => number,
): Pick<Sweep, "role" | "measure" | "scale" | "hasPenalty"> | undefined {
  const model = experiment.model(order, method);
  const isSturdy = (lambda: number) => lambda > 1e-10 && lambda < 1e3 && model.rounding(lambda) < NEAR / 10;
  const usable = where(trace, (x) => isSturdy(lambdaAt(x)));
  const entries = entriesOf(usable);
  if (entries.length < 3) return undefined;
  const shown = entries.map((i) => usable.y[i]);
  const lambdas = entries.map((i) => lambdaAt(usable.x[i]));
  const rounding = roundingOf(shown);
  const guesses = ROLES.flatMap((role, r) => {
    const scores = lambdas.map(scoresByRole[r]);
    return MEASURES.flatMap((measure) => {
      const errors = scores.map((score) => stated(measure, score, experiment.sets));
      return SCALES.map((scale) => ({ role, measure, scale, errors }));
    });
  });
  const plain = guesses.find(({ scale, errors }) =>
    shown.every((value, i) => standsFor(value, scale, errors[i], NEAR, rounding)),
  );
  if (plain) return plain;

  const penalties = lambdas.map((lambda) => model.penalties(lambda).map((each) => lambda * each));
  const penalised = guesses.find(
    ({ measure, scale, errors }) =>
      measure.base === "squared" && holdsPenalty(shown.map(scale.read), errors, measure, penalties),
  );
  return penalised && { ...penalised, hasPenalty: true };
}

/** Whether what is shown beyond the errors is one multiple of the penalty, under the root or outside it. */
function holdsPenalty(shown: number[], errors: number[], { power }: Measure, penalties: number[][]): boolean {
  return [1 / power, 1].some((undo) =>
    [0, 1].some((kind) => {
      const shares = shown.map((value, i) => (value ** undo - errors[i] ** undo) / penalties[i][kind]);
      const usual = shares.toSorted((a, b) => a - b)[shares.length >> 1];
      // Where the penalty is slight, rounding swamps it.
      const alike = shares.filter((share) => Math.abs(share / usual - 1) < NEAR).length;
      return usual > 1e-4 && alike >= Math.max(4, 0.6 * shares.length);
    }),
  );
}

/** Another curve over the same values of λ, beside this one. */
export const companionOf = ({ trace }: Sweep, traces: Trace[]): Trace | undefined =>
  traces.find((other) => other !== trace && sharePanel(other, trace) && `${other.x}` === `${trace.x}`);
