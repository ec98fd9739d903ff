import type { Change, Column } from "./data-table.ts";
import type { Evaluation } from "./evaluation.ts";
import { UNKNOWN } from "./matching.ts";
import { type Move, Moves } from "./moves.ts";
import type { Bench, Observation } from "./observation.ts";
import { siteOf, type Trace, type Use } from "./trace.ts";

/** What changing test rows did. With `lost`, the program failed or split the rows another way. */
export type Effect = "none" | "lost" | "fit" | "other-rows" | "settings" | "threshold";

export interface Influence {
  effect: Effect | "unreached";
  /** What was changed. */
  cause: "values" | "categories" | "targets" | "classes";
  /** Only slight changes left the split in place. */
  isFaint: boolean;
}

/** Far above rounding, as when a scaler undoes another, and far below what the slightest move does. */
const TOLERANCE = 1e-8;

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE;

/** Changes test rows, and watches what else moves. */
export class Experiments {
  readonly #moves: Moves;
  #hasReached = false;

  constructor(
    private readonly bench: Bench,
    private readonly base: Observation,
    private readonly test: Evaluation,
  ) {
    this.#moves = new Moves(base.table, test);
  }

  async run(): Promise<Influence> {
    const moves = this.#moves;
    const { columns } = this.base.table;
    const features = (kind: Column["kind"]): Column[] =>
      columns.filter((each) => each.kind === kind && !each.isTarget);
    const target = columns.find(({ isTarget }) => isTarget) as Column;
    let [rung, isLost] = [0, false];
    const found = (effect: Influence["effect"], cause: Influence["cause"]): Influence => ({
      effect,
      cause,
      isFaint: rung > 0,
    });

    for (const [parity, direction] of [
      [0, 1],
      [1, -1],
    ] as const) {
      const ladder = moves.ladder(features("measure"), moves.half(parity), direction);
      const { effect, tries } = await this.#climb(ladder.slice(rung), new Set(moves.half(parity ? 0 : 1)));
      if (effect === "lost") isLost = true;
      else if (effect !== "none") return found(effect, "values");
      else rung += tries;
    }
    const labels = [...moves.relabelled(features("category")), ...moves.reworded(features("prose"))];
    const effect = await this.#try(labels);
    if (effect !== "none" && effect !== "lost") return found(effect, "categories");
    isLost ||= effect === "lost" && features("measure").length === 0;

    const isMeasure = target.kind === "measure";
    const bold = isMeasure
      ? moves.ladder([target], [...this.test.rows], 1)
      : [() => moves.relabelled([target])];
    const shuffles = Array.from({ length: isMeasure && rung === 0 ? 1 : 2 }, () => [
      () => moves.shuffled(target),
    ]);
    const effects: Effect[] = [];
    for (const ladder of [bold, ...shuffles]) {
      const { effect } = await this.#climb(ladder);
      if (effect !== "none" && effect !== "lost") return found(effect, isMeasure ? "targets" : "classes");
      effects.push(effect);
    }
    if (isLost || !effects.includes("none")) return found("lost", isLost ? "values" : "targets");
    return found(this.#hasReached ? "none" : "unreached", "values");
  }

  /** Whether a run gave the final model just what the first did, and left these test rows as they were. */
  isUnmoved({ trace }: Observation, use: Use, steady?: Set<number>): boolean {
    const before = this.base.trace;
    const isSame = (a: string, b: string, matters: (i: number) => boolean = () => true): boolean => {
      const [old, now] = [before.sketch(a).prints, trace.sketch(b).prints];
      if (a === b || !old || !now) return a === b;
      return old.length === now.length && old.every((print, i) => isNear(print, now[i]) || !matters(i));
    };
    const fits = trace.fitsOf(use);
    const origins = this.base.originsOf(this.test.use.table) ?? [];
    return (
      fits.length === this.test.fits.length &&
      this.test.fits.every(
        ({ settings, table, targets }, i) =>
          settings === fits[i].settings && isSame(table, fits[i].table) && isSame(targets, fits[i].targets),
      ) &&
      (!steady || isSame(this.test.use.table, use.table, (i) => steady.has(origins[i])))
    );
  }

  async #climb(ladder: Move[], steady?: Set<number>): Promise<{ effect: Effect; tries: number }> {
    for (const [tries, move] of ladder.entries()) {
      const effect = await this.#try(move(), steady);
      if (effect !== "lost") return { effect, tries };
    }
    return { effect: "lost", tries: 0 };
  }

  async #try(changes: Change[], steady?: Set<number>): Promise<Effect> {
    if (changes.length === 0) return "none";
    const run = await this.bench.observe(this.base.table.with(changes));
    if (!run) return "lost";
    const { use: own } = this.test;
    const rows = this.base.trace.sketch(own.table).rows;
    // A loop over models may take them in the order of their scores.
    const uses = run.trace.uses.filter(
      (use) => siteOf(use) === siteOf(own) && run.trace.sketch(use.table).rows === rows,
    );
    const unmoved = uses.findLast((use) => this.isUnmoved(run, use, steady));
    if (unmoved) {
      this.#hasReached ||= unmoved.table !== own.table;
      return unmoved.table === own.table && this.#movesThreshold(run.trace) ? "threshold" : "none";
    }
    const use = uses.find(({ key }) => key === own.key);
    return use ? this.#whatMoved(run, use, steady) : "lost";
  }

  /** The same probabilities were turned into other labels for the last score. */
  #movesThreshold(trace: Trace): boolean {
    const { use } = this.test;
    const [before, after] = [this.base.trace, trace].map((run) =>
      run.events
        .filter((event) => event.kind === "score")
        .findLast((event) => run.useIn(event)?.key === use.key),
    );
    if (use.method === "predict" || before?.labels.length !== 2 || after?.labels.length !== 2) return false;
    const isAlike = siteOf(before) === siteOf(after) && before.rows === after.rows;
    return isAlike && after.labels.every((labels) => !before.labels.includes(labels));
  }

  /** Nothing counts as moved until the same rows are known to have been fitted on, and held out. */
  async #whatMoved(run: Observation, use: Use, steady?: Set<number>): Promise<Effect> {
    const { base, test } = this;
    const [[old], [fit]] = [test.fits, run.trace.fitsOf(use)];
    if (!fit || run.trace.sketch(fit.table).rows !== base.trace.sketch(old.table).rows) return "lost";
    const isSameFit = fit.table === old.table && fit.targets === old.targets;
    const isSameModel = fit.settings === old.settings && run.trace.fitsOf(use).length === test.fits.length;
    if (isSameFit && !isSameModel) return "settings";

    await run.identify([fit.table, use.table]);
    const [fitted, refitted] = [base.originsOf(old.table), run.originsOf(fit.table)];
    const [held, heldAgain] = [base.originsOf(test.use.table), run.originsOf(use.table)];
    if (!fitted || !refitted || !held || !heldAgain) return "lost";
    const isKept = fitted.every(
      (row, i) => row === refitted[i] || row === UNKNOWN || refitted[i] === UNKNOWN,
    );
    if (
      !isKept ||
      heldAgain.some((row) => test.fitted.has(row)) ||
      refitted.some((row) => test.rows.has(row))
    )
      return "lost";

    const moved = (a: string, b: string, pairs: number[][]): boolean => {
      const [before, after] = [base.trace.sketch(a).prints, run.trace.sketch(b).prints];
      return Boolean(before && after && pairs.some(([i, j]) => !isNear(before[i], after[j])));
    };
    const inPlace = [...fitted.keys()]
      .filter((i) => fitted[i] !== UNKNOWN && fitted[i] === refitted[i])
      .map((i) => [i, i]);
    if (moved(old.table, fit.table, inPlace) || moved(old.targets, fit.targets, inPlace)) return "fit";
    const places = new Map(Array.from(heldAgain, (row, j) => [row, j]));
    const others = [...held].flatMap((row, i) =>
      steady?.has(row) && places.has(row) ? [[i, Number(places.get(row))]] : [],
    );
    if (moved(test.use.table, use.table, others)) return "other-rows";
    this.#hasReached ||= use.table !== test.use.table;
    return isSameModel ? "none" : "settings";
  }
}
