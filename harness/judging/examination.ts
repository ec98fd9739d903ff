import type { Panel } from "../paper/course.ts";
import type { Examiner } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { Session } from "../sandbox/contract.ts";
import type { Value } from "../values/shape.ts";
import { type Attempt, attemptStep, passedAll, wasLost } from "./attempt.ts";
import { isNotStarted, returnsNothing } from "./stubs.ts";

/** What is known about one step of a submission. A step that is not defined has neither attempt. */
export interface StepRecord {
  step: StepPaper;
  /** With the student's own helpers. Absent where one of them is known to hang. */
  own?: Attempt;
  /** With right answers in place of faulty helpers. */
  assisted?: Attempt;
  /** It always returns nothing, yet works on its arguments, which a stub does not. */
  lacksReturn?: boolean;
}

export type Records = Map<string, StepRecord>;

export const isRight = (record: StepRecord | undefined): boolean =>
  record?.own !== undefined && passedAll(record.own);

const hasDecoy = ({ parameters }: StepPaper): boolean => parameters.some(({ decoyField }) => decoyField);

/** The stand-ins that an attempt really used. */
export const standInsUsed = ({ called, standIns }: Attempt): string[] =>
  called.filter((name) => standIns.includes(name));

/** Runs a submission's steps, and runs again those that may have failed only because of a helper. */
export class Examination {
  readonly #records: Records = new Map();
  #hasSeenTestRows = false;

  constructor(
    private readonly session: Session,
    private readonly steps: StepPaper[],
    private readonly panel: Panel,
    private readonly examiner?: Examiner,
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
    return this.#records;
  }

  async #examine(step: StepPaper): Promise<StepRecord> {
    // Each call of a helper that hangs would cost its whole time limit again.
    const hanging = this.#namesWhere(({ own }) => own !== undefined && wasLost(own));
    const first = await this.#attempt(step, hanging);
    const record: StepRecord =
      standInsUsed(first).length > 0 ? { step, assisted: first } : { step, own: first };
    this.#records.set(step.name, record);
    if (passedAll(first) || wasLost(first)) return record;
    if (returnsNothing(first.outcomes) && !hasDecoy(step))
      record.lacksReturn = await this.#needsArguments(step);

    const suspects = this.#otherThan(step).filter((name) => !isRight(this.#records.get(name)));
    if (first.called.some((name) => suspects.includes(name) && !first.standIns.includes(name))) {
      await this.#assist(record, suspects);
    }
    await this.#shrink(step, record.assisted ?? first);
    return record;
  }

  async #needsArguments({ name, parameters, cpuSeconds }: StepPaper): Promise<boolean> {
    const [outcome] = await this.session.run({ step: name, calls: [parameters.map(() => null)], cpuSeconds });
    return outcome.kind === "threw";
  }

  /** A lost process leaves no word of the helpers that it used, so any faulty one may be the cause. */
  async #retryLost(): Promise<void> {
    for (const record of this.#records.values()) {
      const attempt = record.own ?? record.assisted;
      if (!attempt || !wasLost(attempt)) continue;
      const faulty = this.#namesWhere(
        (other) => other !== record && other.own !== undefined && !isRight(other),
      );
      if (faulty.some((name) => !attempt.standIns.includes(name))) await this.#assist(record, faulty);
    }
  }

  async #assist(record: StepRecord, standIns: string[]): Promise<void> {
    if (!this.examiner) return;
    record.assisted = await this.#attempt(record.step, standIns);
    const used = standInsUsed(record.assisted);
    if (passedAll(record.assisted) || wasLost(record.assisted) || used.length < 2) return;
    // The step may be built around one helper's quirk, and fail only because of another.
    for (const quirky of used.filter((name) => this.#hasAnswered(name))) {
      const others = standIns.filter((name) => name !== quirky);
      const attempt = await this.#attempt(record.step, others);
      if (!passedAll(attempt)) continue;
      record.assisted = attempt;
      return;
    }
  }

  async #shrink(step: StepPaper, attempt: Attempt): Promise<void> {
    if (!this.examiner || wasLost(attempt) || isNotStarted(attempt.outcomes)) return;
    for (const [i, ruling] of attempt.rulings.entries()) {
      if (ruling.status !== "failed" || !ruling.evidence?.recipe) continue;
      const check = { step: step.name, id: step.checks[i].id };
      const smaller = await this.examiner.shrink(check, ruling.evidence.recipe, attempt.interview);
      if (!smaller) continue;
      attempt.rulings[i] = {
        ...ruling,
        symptom: smaller.symptom,
        evidence: smaller.evidence,
        location: smaller.location,
      };
    }
  }

  async #attempt(step: StepPaper, standIns: string[]): Promise<Attempt> {
    const { session } = this;
    const answer: Examiner["answer"] = (helper, args) => this.#standInFor(helper, args);
    return attemptStep(
      step,
      this.panel,
      async (calls, scenario) => {
        if (hasDecoy(step) && this.#hasSeenTestRows) await session.forget();
        this.#hasSeenTestRows = step.seesTestRows ?? (this.#hasSeenTestRows && !hasDecoy(step));
        const batch = { step: step.name, scenario, calls, cpuSeconds: step.cpuSeconds };
        return session.run(standIns.length > 0 ? { ...batch, standIns: { steps: standIns, answer } } : batch);
      },
      standIns,
    );
  }

  async #standInFor(helper: string, args: Value[]): Promise<Value | undefined> {
    // Without the reference, a helper that hangs is answered with nothing, which fails its caller at once.
    return this.examiner ? this.examiner.answer(helper, args) : null;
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
