/**
 * One slip in a function that is no step fails every step that uses it. It is proved to be one slip by repairing
 * that function alone: the first step that then passes is charged, and the others are judged as repaired.
 */

import type { Evidence } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import type { Mend } from "../../sandbox/contract.ts";
import { canonicalName } from "../../values/shape.ts";
import { type Attempt, passedAll, wasLost } from "../attempt.ts";
import type { StepRunner } from "../step-runner.ts";
import { isNotStarted } from "../stubs.ts";
import {
  casesOf,
  fairAttempt,
  improvesOn,
  isRight,
  onCases,
  type Records,
  type StepRecord,
  stuckIn,
  valuesFailure,
  valuesPosition,
} from "./records.ts";
import { type Heard, type Repair, repairsFor } from "./repairs.ts";

/** For one submission, so that work with many separate mistakes stays cheap. */
const MAX_GUESSES = 200;
/** A wrong guess can send the student's code into a loop. */
const GUESS_SECONDS = 0.5;
const HEARD_CALLS = 50;

interface Suspect {
  record: StepRecord;
  failing: Attempt;
  evidence: Evidence;
  /** The step with nothing but the case on which it first fails. */
  probe: StepPaper;
  /** The private functions that it may owe that to. */
  helpers: string[];
}

export class PrivateHelpers {
  #guessesLeft = MAX_GUESSES;

  constructor(
    private readonly records: Records,
    private readonly runner: StepRunner,
  ) {}

  async settle(): Promise<void> {
    let suspects = await this.#suspects();
    const usersOf = (helper: string): Suspect[] => suspects.filter(({ helpers }) => helpers.includes(helper));
    const helpers = [...new Set(suspects.flatMap((suspect) => suspect.helpers))];
    for (const helper of helpers.toSorted((a, b) => usersOf(b).length - usersOf(a).length)) {
      const users = usersOf(helper);
      const settled = users.length > 1 ? await this.#repair(helper, users) : [];
      suspects = suspects.filter((suspect) => !settled.includes(suspect));
    }
  }

  async #suspects(): Promise<Suspect[]> {
    const suspects = [...this.records.values()].flatMap((record): Suspect[] => {
      const { step } = record;
      const failing = fairAttempt(record, this.records);
      const evidence = valuesFailure(step, failing)?.evidence;
      if (!failing || !evidence || isNotStarted(failing.outcomes)) return [];
      const check = step.checks[valuesPosition(step)];
      const cases = casesOf(check).filter(({ args }) => args === evidence.args);
      const probe = { ...step, checks: [cases.length > 0 ? onCases(check, cases) : check] };
      return [{ record, failing, evidence, probe, helpers: [] }];
    });
    if (suspects.length < 2) return [];
    const steps = new Set([...this.records.keys()].map(canonicalName));
    for (const suspect of suspects) {
      const entered = await this.#enteredBy(suspect);
      suspect.helpers = entered.filter((name) => !steps.has(canonicalName(name)));
    }
    return suspects;
  }

  async #enteredBy({ probe, failing }: Suspect): Promise<string[]> {
    if (wasLost(failing)) return stuckIn(failing)?.slice(-1) ?? [];
    const { outcomes } = await this.runner.attempt(probe, { standIns: failing.standIns, traced: true });
    return outcomes.flatMap(({ entered }) => entered ?? []);
  }

  /** Returns the users that a repair of this helper wholly accounts for. */
  async #repair(name: string, users: Suspect[]): Promise<Suspect[]> {
    const spares = [...new Set([...this.records.keys(), ...((await this.runner.solution?.spares()) ?? [])])];
    // A user with a second mistake passes with no repair, so each gets its turn.
    for (const { probe, failing, evidence, record } of users.filter((user) => this.#canBeCharged(user))) {
      const { standIns } = failing;
      const heard: Heard[] = [];
      const listen: Mend["answer"] = async (args, own) => {
        if (heard.length < HEARD_CALLS) heard.push({ args, own });
        return undefined;
      };
      if (this.#guessesLeft-- <= 0) break;
      await this.runner.attempt(probe, { standIns, mend: { name, answer: listen } });
      for (const repair of await repairsFor(heard, evidence, this.runner.solution, spares)) {
        if (this.#guessesLeft-- <= 0) break;
        const conditions = { standIns, mend: { name, answer: repair.answer } };
        const guess = await this.runner.attempt(probe, { ...conditions, patienceSeconds: GUESS_SECONDS });
        if (wasLost(guess)) this.#guessesLeft -= MAX_GUESSES / 10;
        if (!passedAll(guess) || !passedAll(await this.runner.attempt(record.step, conditions))) continue;
        const settled = await this.#apply(name, repair, users);
        if (settled.length > 0) return settled;
      }
    }
    return [];
  }

  async #apply(name: string, { answer, spare }: Repair, users: Suspect[]): Promise<Suspect[]> {
    const mend = { name, answer };
    // What breaks a right step is no repair: the function is sound, and was the wrong one to call.
    for (const { step, own } of [...this.records.values()].filter(isRight)) {
      const attempt = await this.runner.attempt(step, { standIns: own?.standIns ?? [], mend });
      if (!wasLost(attempt) && valuesFailure(step, attempt)) return [];
    }
    const trials = [];
    for (const user of users) {
      trials.push({
        user,
        attempt: await this.runner.attempt(user.record.step, { standIns: user.failing.standIns, mend }),
      });
    }
    const cured = trials.filter(({ attempt }) => passedAll(attempt)).map(({ user }) => user);
    const chargeable = cured.filter((user) => this.#canBeCharged(user)).map(({ record }) => record.step.name);
    // A step whose whole work the repair did is never carried.
    const chargedTo = chargeable.find((step) => step === spare) ?? chargeable.at(0);
    if (chargedTo === undefined) return [];
    for (const { user, attempt } of trials) {
      const { record, failing } = user;
      const failure = valuesFailure(record.step, failing);
      if (record.step.name === chargedTo && failure) {
        const where = `The mistake is in your function ${name.slice(0, 80)}, and is charged here only.`;
        failure.diagnosis = [where, failure.diagnosis].filter(Boolean).join(" ");
      } else if (record.step.name !== spare && improvesOn(attempt, failing))
        record.mended = { attempt, chargedTo };
    }
    return cured;
  }

  /** Not one that only inherits the slip through another step. */
  #canBeCharged({ failing: { called, standIns } }: Suspect): boolean {
    return called.every(
      (name) => isRight(this.records.get(name)) || (this.runner.solution && standIns.includes(name)),
    );
  }
}
