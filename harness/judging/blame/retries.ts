import type { StepPaper } from "../../paper/paper.ts";
import { canonicalName } from "../../values/shape.ts";
import { passedAll, wasLost } from "../attempt.ts";
import type { Sitting } from "../sitting.ts";
import type { StepRunner } from "../step-runner.ts";
import { isConstant } from "../stubs.ts";
import { allowForInexactHelpers, InexactHelpers } from "./inexact.ts";
import { PrivateHelpers } from "./private-helpers.ts";
import {
  isRight,
  type Records,
  type StepRecord,
  standInsUsed,
  stuckIn,
  throwsOnlyWithHelp,
} from "./records.ts";

/** Runs a submission's steps, and runs again those that may have failed only because of a helper. */
export class Retries {
  readonly #records: Records = new Map();

  /** `defined` names the steps that the submission has. */
  constructor(
    private readonly runner: StepRunner,
    private readonly defined: string[],
    private readonly sitting: Sitting,
  ) {}

  /** Attempts these steps, and the helpers of any that fail. */
  async run(names: string[]): Promise<Records> {
    const { runner, defined } = this;
    const { paper, panel, solution } = this.sitting;
    for (const step of paper.steps) if (!defined.includes(step.name)) this.#records.set(step.name, { step });

    const wanted = new Set(names);
    // A decoy needs a new process once test rows have been seen, so the steps that see them go last.
    const inOrder = paper.steps.toSorted((a, b) => Number(a.seesTestRows ?? 0) - Number(b.seesTestRows ?? 0));
    const next = (): StepPaper | undefined =>
      inOrder.find(({ name }) => wanted.has(name) && !this.#records.has(name));
    for (let step = next(); step; step = next()) {
      const { own } = await this.#firstAttempts(step);
      if (own && !passedAll(own)) for (const name of wasLost(own) ? defined : own.called) wanted.add(name);
    }
    await this.#retryLost();

    if (solution) await new InexactHelpers(this.#records, runner, solution).settle();
    else await allowForInexactHelpers(this.#records, panel);
    if (!this.sitting.isTerse) await new PrivateHelpers(this.#records, runner).settle();
    return this.#records;
  }

  async #firstAttempts(step: StepPaper): Promise<StepRecord> {
    // Each call of a helper that hangs would cost its whole time limit again.
    const hanging = this.#namesWhere(({ own }) => own !== undefined && wasLost(own));
    const first = await this.runner.attempt(step, { standIns: hanging });
    const record: StepRecord =
      standInsUsed(first).length > 0 ? { step, assisted: first } : { step, own: first };
    this.#records.set(step.name, record);
    if (passedAll(first) || wasLost(first)) return record;

    const suspects = this.#otherThan(step).filter((name) => !isRight(this.#records.get(name)));
    if (first.called.some((name) => suspects.includes(name) && !first.standIns.includes(name))) {
      await this.#assist(record, suspects);
    }
    return record;
  }

  /** A lost process leaves no word of the helpers that it used, so any faulty one may be the cause. */
  async #retryLost(): Promise<void> {
    for (const record of this.#records.values()) {
      const attempt = record.own ?? record.assisted;
      if (!attempt || !wasLost(attempt)) continue;
      const faulty = this.#namesWhere(
        (other) => other !== record && other.own !== undefined && !isRight(other),
      );
      const inside = stuckIn(attempt)?.map(canonicalName);
      const mayBeCause = (name: string): boolean =>
        !attempt.standIns.includes(name) && (inside?.includes(canonicalName(name)) ?? true);
      if (faulty.some(mayBeCause)) await this.#assist(record, faulty);
    }
  }

  async #assist(record: StepRecord, standIns: string[]): Promise<void> {
    if (!this.sitting.solution) return;
    record.assisted = await this.runner.attempt(record.step, { standIns });
    // A private value, such as a cache, may have gone from a stand-in to a right step that expects its own.
    if (throwsOnlyWithHelp(record) && standIns.length < this.#otherThan(record.step).length) {
      const assisted = await this.runner.attempt(record.step, { standIns: this.#otherThan(record.step) });
      if (!throwsOnlyWithHelp({ ...record, assisted })) record.assisted = assisted;
    }
    if (passedAll(record.assisted) || wasLost(record.assisted)) return;
    const used = standInsUsed(record.assisted);
    // The container of a placeholder's result need not be the one that its caller was written for.
    const unlike = used.filter((name) => isConstant(this.#records.get(name)?.own?.outcomes ?? []));
    // The step may be built around one helper's quirk, and fail only because of another.
    const quirky = used.length < 2 ? [] : used.filter((name) => this.#hasAnswered(name));
    for (const conditions of [
      ...(unlike.length > 0 ? [{ standIns, unlike }] : []),
      ...quirky.map((kept) => ({ standIns: standIns.filter((name) => name !== kept) })),
    ]) {
      const attempt = await this.runner.attempt(record.step, conditions);
      if (!passedAll(attempt)) continue;
      record.assisted = attempt;
      return;
    }
  }

  #namesWhere(holds: (record: StepRecord) => boolean): string[] {
    return [...this.#records.values()].filter(holds).map(({ step }) => step.name);
  }

  #otherThan(step: StepPaper): string[] {
    return this.defined.filter((name) => name !== step.name);
  }

  #hasAnswered(name: string): boolean {
    const own = this.#records.get(name)?.own;
    return own !== undefined && !wasLost(own);
  }
}
