import type { Panel } from "../../paper/course.ts";
import type { Solution } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import type { Round, Session } from "../../sandbox/contract.ts";
import { LIMITS } from "../../sandbox/limits.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { OUT_OF_TIME } from "../../sandbox/session.ts";
import { canonicalName, type Value } from "../../values/shape.ts";
import { type Attempt, attemptStep, passedAll, wasLost } from "../attempt.ts";
import { diagnosed } from "../diagnosis/diagnose.ts";
import { isConstant, isNotStarted } from "../stubs.ts";
import { allowForInexactHelpers, InexactHelpers } from "./inexact.ts";
import { PrivateHelpers } from "./private-helpers.ts";
import {
  type Conditions,
  fairAttempt,
  isRight,
  type Records,
  type Retry,
  type StepRecord,
  standInsUsed,
  stuckIn,
  throwsOnlyWithHelp,
} from "./records.ts";

const hasDecoy = ({ parameters }: StepPaper): boolean => parameters.some(({ decoyField }) => decoyField);

/** Runs a submission's steps, and runs again those that may have failed only because of a helper. */
export class Retries {
  /** The submission passed its limit for all steps together. */
  ranOutOfTime = false;
  readonly #records: Records = new Map();
  /** The student's functions, as spelt. */
  readonly #hanging = new Set<string>();
  #hasSeenTestRows = false;

  constructor(
    private readonly session: Session,
    private readonly steps: StepPaper[],
    private readonly panel: Panel,
    private readonly solution?: Solution,
  ) {}

  /** Examines these steps, and the helpers of any that fail. */
  async run(names: string[]): Promise<Records> {
    const defined = this.session.loaded.steps;
    for (const step of this.steps) if (!defined.includes(step.name)) this.#records.set(step.name, { step });

    const wanted = new Set(names);
    // A decoy needs a new process once test rows have been seen, so the steps that see them go last.
    const inOrder = this.steps.toSorted((a, b) => Number(a.seesTestRows ?? 0) - Number(b.seesTestRows ?? 0));
    const next = (): StepPaper | undefined =>
      inOrder.find(({ name }) => wanted.has(name) && !this.#records.has(name));
    for (let step = next(); step; step = next()) {
      const { own } = await this.#examine(step);
      if (own && !passedAll(own)) for (const name of wasLost(own) ? defined : own.called) wanted.add(name);
    }
    await this.#retryLost();

    const records = this.#records;
    const retry: Retry = (step, conditions) => this.#attempt(step, conditions);
    if (this.solution) await new InexactHelpers(records, retry, this.solution).settle();
    else await allowForInexactHelpers(records, this.panel);
    await new PrivateHelpers(records, retry, this.solution).settle();
    const { ranOutOfTime } = this;
    for (const record of records.values()) {
      const attempt = record.mended?.attempt ?? fairAttempt(record, records);
      if (attempt && names.includes(record.step.name)) await this.#diagnose(record.step, attempt);
    }
    // Time that runs out during diagnosis leaves no check undone.
    this.ranOutOfTime = ranOutOfTime;
    return records;
  }

  async #examine(step: StepPaper): Promise<StepRecord> {
    // Each call of a helper that hangs would cost its whole time limit again.
    const hanging = this.#namesWhere(({ own }) => own !== undefined && wasLost(own));
    const first = await this.#attempt(step, { standIns: hanging });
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
    if (!this.solution) return;
    record.assisted = await this.#attempt(record.step, { standIns });
    // A private value, such as a cache, may have gone from a stand-in to a right step that expects its own.
    if (throwsOnlyWithHelp(record) && standIns.length < this.#otherThan(record.step).length) {
      const assisted = await this.#attempt(record.step, { standIns: this.#otherThan(record.step) });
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
      const attempt = await this.#attempt(record.step, conditions);
      if (!passedAll(attempt)) continue;
      record.assisted = attempt;
      return;
    }
  }

  async #diagnose(step: StepPaper, attempt: Attempt): Promise<void> {
    if (wasLost(attempt) || isNotStarted(attempt.outcomes)) return;
    const { panel, solution } = this;
    for (const [i, ruling] of attempt.rulings.entries()) {
      if (ruling.status !== "failed") continue;
      attempt.rulings[i] = await diagnosed(ruling, {
        step,
        checkId: step.checks[i].id,
        attempt,
        hasPrinted: this.session.printed().text !== "",
        panel,
        solution,
      });
    }
  }

  async #attempt(step: StepPaper, conditions: Conditions): Promise<Attempt> {
    const { standIns, unlike, hear, traced, mend, patienceSeconds } = conditions;
    const answer: Solution["answer"] = async (helper, args) => {
      const value = await this.#standInFor(helper, args);
      if (value !== undefined) hear?.(helper, args, value);
      return value;
    };
    return attemptStep(
      step,
      this.panel,
      async (calls, scenario, manner) => {
        if (hasDecoy(step) && this.#hasSeenTestRows) await this.session.forget();
        this.#hasSeenTestRows = step.seesTestRows ?? (this.#hasSeenTestRows && !hasDecoy(step));
        const hanging = [...this.#hanging];
        return this.#run({
          step: step.name,
          ...manner,
          scenario,
          calls,
          cpuSeconds: step.cpuSeconds,
          patienceSeconds,
          totalSeconds: LIMITS.submissionSeconds,
          standIns: standIns.length > 0 ? { steps: standIns, answer, unlike } : undefined,
          tracing: traced || mend || hanging.length > 0 ? { hanging, mend } : undefined,
        });
      },
      standIns,
    );
  }

  /** After a timeout it looks for the function that hangs, so that no later step waits as long for it. */
  async #run(round: Round): Promise<Outcome[]> {
    const outcomes = await this.session.run(round);
    const first = outcomes.findIndex(({ kind }) => kind === "timeout");
    if (first < 0) return outcomes;
    const loss = outcomes[first];
    this.ranOutOfTime ||= "message" in loss && loss.message === OUT_OF_TIME.message;
    if (this.ranOutOfTime || round.patienceSeconds) return outcomes;
    const tracing = { ...round.tracing, hanging: [...this.#hanging] };
    const patienceSeconds = LIMITS.stuckSeconds + LIMITS.hangingHelperSeconds;
    const [{ stuckIn: inside }] = loss.stuckIn
      ? [loss]
      : await this.session.run({ ...round, calls: [round.calls[first]], tracing, patienceSeconds });
    if (!inside) return outcomes;
    this.#hanging.add(inside[inside.length - 1]);
    return outcomes.map((outcome, i) => (i < first ? outcome : { ...outcome, stuckIn: inside }));
  }

  async #standInFor(helper: string, args: Value[]): Promise<Value | undefined> {
    // Without the reference, a helper that hangs is answered with nothing, which fails its caller at once.
    return this.solution ? this.solution.answer(helper, args) : null;
  }

  #namesWhere(holds: (record: StepRecord) => boolean): string[] {
    return [...this.#records.values()].filter(holds).map(({ step }) => step.name);
  }

  #otherThan(step: StepPaper): string[] {
    return this.session.loaded.steps.filter((name) => name !== step.name);
  }

  #hasAnswered(name: string): boolean {
    const own = this.#records.get(name)?.own;
    return own !== undefined && !wasLost(own);
  }
}
