import { UNKNOWN } from "./matching.ts";
import type { Observation } from "./observation.ts";
import type { Event, Fit, Use } from "./trace.ts";

/** One model's predictions for one set of the file's rows. */
export interface Evaluation {
  use: Use;
  /** The model's last fit, and then those that it continues. */
  fits: Fit[];
  fitted: Set<number>;
  rows: Set<number>;
  /** Those of `rows` that it was fitted on. */
  shared: number[];
  /** False if it may only have predicted. */
  isScored: boolean;
}

/** The final model on its test set. */
export interface Final extends Evaluation {
  /** Another set that it held out, where the order of the two does not show which is the test set. */
  rival?: Evaluation;
}

/** Why there is no final model, as a sentence. */
export type NoFinal = { reason: string };

/** Fewer rows are an example of a prediction, and no test set. */
const FEWEST_ROWS = 6;
const MOST_SETS = 20;
/** A set that has this share of another is all of it, but for rows that could not be told. */
const NEARLY_ALL = 0.95;

const NO_EVALUATION = "No scikit-learn model was seen to be scored on rows that it was not fitted on.";
const UNTOLD = "The rows on which the last model was fitted or scored could not be told.";

const shareIn = (rows: Set<number>, others: Set<number>): number =>
  [...rows].filter((row) => others.has(row)).length / rows.size;

const isSameSet = (a: Set<number>, b: Set<number>): boolean =>
  Math.min(shareIn(a, b), shareIn(b, a)) >= NEARLY_ALL;

/** A run's evaluations, and which of them is the final one. */
export class Evaluations {
  readonly #scores = new Map<Use, Event[]>();
  readonly #rows = new Map<string, Set<number> | undefined>();
  readonly #evaluations = new Map<Use, Evaluation | undefined>();
  /** In order. A use comes again each time that it is scored. */
  readonly #meetings: Use[];

  private constructor(private readonly observation: Observation) {
    const { trace } = observation;
    this.#meetings = trace.events.flatMap((event) => {
      const use = trace.useIn(event);
      if (!use || trace.sketch(use.table).rows < FEWEST_ROWS) return [];
      if (event.kind === "score" || use.method === "score")
        this.#scores.set(use, [...(this.#scores.get(use) ?? []), event]);
      return [use];
    });
  }

  static async in(observation: Observation): Promise<Evaluations> {
    const evaluations = new Evaluations(observation);
    const { trace } = observation;
    const tables = [...new Set(evaluations.#meetings)].flatMap((use) => {
      const fitted = trace.fitsOf(use).map(({ table }) => table);
      // Unknown rows that a model of known ones only predicts for are made up, as on a grid.
      const isMadeUp = !evaluations.#scores.has(use) && fitted.every((table) => observation.originsOf(table));
      return isMadeUp || fitted.includes(use.table) ? [] : [use.table, ...fitted];
    });
    const searched = trace.events.flatMap((event) => (event.kind === "search" ? [event.table] : []));
    await observation.identify(tables.length > 0 ? [...searched, ...tables] : []);
    return evaluations;
  }

  rowsIn(digest: string): Set<number> | undefined {
    if (!this.#rows.has(digest)) {
      const origins = this.observation.originsOf(digest);
      const single = origins?.filter((row) => row !== UNKNOWN && !this.observation.table.hasDouble[row]);
      this.#rows.set(digest, single && single.length > 0 ? new Set(single) : undefined);
    }
    return this.#rows.get(digest);
  }

  final(): Final | NoFinal {
    const { trace } = this.observation;
    for (const use of this.#meetings.toReversed()) {
      const evaluation = this.#evaluationOf(use);
      if (evaluation && this.#counts(evaluation)) return this.#beforeAfterthoughts(this.#testOf(evaluation));
      const isOwnTable = trace.fitsOf(use).some(({ table }) => table === use.table);
      if (!evaluation && !isOwnTable && this.#scores.has(use)) return { reason: UNTOLD };
    }
    return { reason: NO_EVALUATION };
  }

  #evaluationOf(use: Use): Evaluation | undefined {
    if (!this.#evaluations.has(use)) this.#evaluations.set(use, this.#evaluate(use));
    return this.#evaluations.get(use);
  }

  #evaluate(use: Use): Evaluation | undefined {
    const fits = this.observation.trace.fitsOf(use);
    const rows = this.rowsIn(use.table);
    const parts = [...new Set(fits.map(({ table }) => table))].map((table) => this.rowsIn(table));
    if (!rows || parts.length === 0 || parts.includes(undefined)) return undefined;
    const fitted = new Set(parts.flatMap((part) => [...(part ?? [])]));
    const shared = [...rows].filter((row) => fitted.has(row));
    return { use, fits, fitted, rows, shared, isScored: this.#scores.has(use) };
  }

  /** Held-out rows count even if no score was seen, since it may have been taken in a way that does not show. */
  #counts({ rows, fitted, shared, isScored }: Evaluation): boolean {
    return shared.length === 0 || (isScored && !isSameSet(rows, fitted));
  }

  /** Of all the sets that this model met. */
  #testOf(last: Evaluation): Final {
    const met = this.#meetings
      .filter(({ fit }) => fit === last.use.fit)
      .flatMap((use) => this.#evaluationOf(use) ?? [])
      .filter((evaluation) => this.#counts(evaluation));
    const apart = met.filter(({ shared }) => shared.length === 0);
    const largest = apart.toSorted((a, b) => b.rows.size - a.rows.size).slice(0, MOST_SETS);
    // A part of the test set, such as one district, is no set of its own.
    const isPart = ({ rows }: Evaluation): boolean =>
      largest.some((other) => shareIn(rows, other.rows) === 1 && !isSameSet(rows, other.rows));
    const heldOut = apart.filter((each) => !isPart(each));
    // Beside a held-out set, the whole table, a part of the training rows or a sample is only looked at.
    const isRivalSet = ({ use, rows, fitted, shared }: Evaluation): boolean =>
      shared.length > 0 &&
      shared.length < NEARLY_ALL * Math.min(rows.size, fitted.size) &&
      rows.size >= Math.min(...heldOut.map((other) => other.rows.size)) / 2 &&
      Boolean(this.#scores.get(use)?.some((event) => event.kind !== "score" || !event.byHand));
    const sets = heldOut.length > 0 ? met.filter((each) => heldOut.includes(each) || isRivalSet(each)) : met;
    const firsts = sets.filter((each, i) => sets.findIndex(({ rows }) => isSameSet(rows, each.rows)) === i);
    const latestOf = ({ rows }: Evaluation): Evaluation => {
      const same = sets.filter((other) => isSameSet(other.rows, rows));
      return same.findLast(({ isScored }) => isScored) ?? same[same.length - 1];
    };
    const [test, other] = firsts.toReversed().map(latestOf);
    if (!other || other.shared.length > 0 || shareIn(other.rows, test.rows) > 0) return test;
    const firstMet = ({ rows }: Evaluation): number =>
      this.#meetings.findIndex((use) => isSameSet(this.rowsIn(use.table) ?? new Set(), rows));
    const isPlain = isSameSet(sets[sets.length - 1].rows, test.rows) && firstMet(test) > firstMet(other);
    return isPlain ? test : { ...test, rival: other };
  }

  /** Folds of the training rows, as for a learning curve, may come after the test without being one. */
  #beforeAfterthoughts(last: Final): Final {
    const tested = this.#meetings
      .slice(0, this.#meetings.lastIndexOf(last.use))
      .map((use) => (use.fit === last.use.fit ? undefined : this.#evaluationOf(use)))
      .findLast(
        (earlier) =>
          earlier?.shared.length === 0 &&
          shareIn(last.rows, earlier.fitted) >= NEARLY_ALL &&
          shareIn(earlier.rows, last.fitted) + shareIn(earlier.rows, last.rows) === 0,
      );
    return tested && last.shared.length === 0 ? this.#testOf(tested) : last;
  }
}
