import { asOwnCase, type Call, holdsEmptyList, isLikeOwnCases } from "./callers-questions.ts";
/**
 * A helper can pass its own checks and still fail its caller: an iterative solver is less exact, or slower, on
 * the caller's harder problems. That costs nobody anything. A helper that is plainly wrong there pays itself.
 */

import { type Panel, rule } from "../../paper/course.ts";
import { actualIn, blocked, breakdownOf, type Failure, type Solution } from "../../paper/interview.ts";
import { equality } from "../../paper/rules.ts";
import { viewOf } from "../../values/align.ts";
import { lenient, plain } from "../../values/boxes.ts";
import { NUDGES, nudged } from "../../values/nudges.ts";
import { agrees, gapBetween, REPEAT_TOLERANCE } from "../../values/numbers.ts";
import { canonicalName } from "../../values/shape.ts";
import { type Attempt, passedAll, wasLost } from "../attempt.ts";
import type { Conditions, StepRunner } from "../step-runner.ts";
import { isNotStarted } from "../stubs.ts";
import {
  casesOf,
  everThrew,
  fairAttempt,
  improvesOn,
  isRight,
  onCases,
  type Records,
  type StepRecord,
  standInsUsed,
  stuckIn,
  valuesFailure,
  valuesPosition,
} from "./records.ts";

/** How far a caller's problems may magnify what its helper's own tolerance allows. */
const MAGNIFICATION = 100;
/** A direct solver is closer than this on its own cases. */
const ROUNDING = 1e-12;
const REPLAYED_CALLS = 200;
/** With the solution doing its helpers' work, a step that was only slow is done in this time. */
const PATIENCE_SECONDS = 1.5;

const MAY_BE_THE_SOLVER =
  "The cause may be here, or in a step that this one calls and that is only roughly right. Make that one more exact to find out.";

/** Helpers come before their callers, which call all that they do and more. */
const deepestFirst = (records: StepRecord[]): StepRecord[] =>
  records.toSorted((a, b) => (a.own?.called.length ?? 0) - (b.own?.called.length ?? 0));

/** How exact a right step is on its own cases. Undefined for one whose results are open-ended. */
async function exactnessOf({
  step,
  own,
}: StepRecord): Promise<{ tolerance: number; error: number } | undefined> {
  const check = step.checks[valuesPosition(step)];
  const cases = casesOf(check);
  // A scenario's cases are not the step's own.
  if (cases.length === 0 || !own || Object(check.question).scenario) return undefined;
  const answers = await own.interview.ask(cases.map(({ args }) => args));
  const errors = cases.map(({ expected }, i) => {
    const answer = answers[i];
    return answer.kind === "returned"
      ? gapBetween(viewOf(answer.value, expected), plain(expected))
      : Number.POSITIVE_INFINITY;
  });
  if (cases.some(({ tolerance }, i) => errors[i] > tolerance)) return undefined;
  return { tolerance: Math.min(...cases.map(({ tolerance }) => tolerance)), error: Math.max(...errors) };
}

function rightHelpersOf(record: StepRecord, attempt: Attempt, records: Records): StepRecord[] {
  // A lost process leaves no word of the steps that it called.
  const names = wasLost(attempt) ? (stuckIn(attempt) ?? [...records.keys()]) : attempt.called;
  const used = new Set(names.map(canonicalName));
  return [...records.values()].filter(
    (helper) => helper !== record && isRight(helper) && used.has(canonicalName(helper.step.name)),
  );
}

/** The failing steps, with the attempt in which they fail, unless a known mistake already accounts for it. */
function* unexplained(records: Records): Generator<[StepRecord, Attempt]> {
  for (const record of deepestFirst([...records.values()])) {
    const attempt = fairAttempt(record, records);
    if (!attempt || passedAll(attempt) || isNotStarted(attempt.outcomes)) continue;
    if (!valuesFailure(record.step, attempt)?.mistake) yield [record, attempt];
  }
}

/** Without the solution, a step that builds on a measurably inexact helper gets a wider tolerance. */
export async function allowForInexactHelpers(records: Records, panel: Panel): Promise<void> {
  for (const [record, attempt] of unexplained(records)) {
    const position = valuesPosition(record.step);
    const check = record.step.checks[position];
    if (wasLost(attempt) || !valuesFailure(record.step, attempt) || casesOf(check).length === 0) continue;
    const tolerances: number[] = [];
    let stopsEarly = false;
    for (const helper of rightHelpersOf(record, attempt, records)) {
      const exactness = await exactnessOf(helper);
      if (exactness && exactness.error > ROUNDING) tolerances.push(exactness.tolerance);
      stopsEarly ||= (exactness?.error ?? 0) > REPEAT_TOLERANCE;
    }
    if (tolerances.length === 0) continue;
    const wider = casesOf(check)
      .filter(({ isDelicate }) => !isDelicate)
      .map((each) => ({
        ...each,
        tolerance: Math.max(each.tolerance, MAGNIFICATION * Math.max(...tolerances)),
      }));
    const ruling = await rule(panel, onCases(check, wider).question, attempt.interview);
    if (ruling.status === "passed") attempt.rulings[position] = ruling;
    else if (stopsEarly && ruling.status === "failed" && !everThrew(attempt))
      attempt.rulings[position] = blocked(`${ruling.symptom} ${MAY_BE_THE_SOLVER}`);
  }
}

/** Judges again, with the solution answering for them, the steps that right helpers may have let down. */
export class InexactHelpers {
  readonly #charged: string[] = [];

  constructor(
    private readonly records: Records,
    private readonly runner: StepRunner,
    private readonly solution: Solution,
  ) {}

  async settle(): Promise<void> {
    for (const [record, failing] of unexplained(this.records)) {
      // A helper that has just been found wrong has not yet been answered for.
      const mayUse = (name: string): boolean => wasLost(failing) || failing.called.includes(name);
      const standIns = [...failing.standIns, ...this.#charged];
      const attempt = this.#charged.some(mayUse)
        ? await this.runner.attempt(record.step, { standIns })
        : failing;
      const better = passedAll(attempt) ? attempt : ((await this.#betterAttempt(record, attempt)) ?? attempt);
      if (better !== failing) this.#adopt(record, better);
    }
    // A step that hung may now be found right, so those that were spared calling it need no excuse.
    for (const record of this.records.values())
      if (!record.own && record.assisted) this.#adopt(record, record.assisted);
  }

  #adopt(record: StepRecord, attempt: Attempt): void {
    const leansOnFault = standInsUsed(attempt).some((name) => !isRight(this.records.get(name)));
    record.assisted = leansOnFault ? attempt : undefined;
    if (!leansOnFault) record.own = attempt;
  }

  async #betterAttempt(record: StepRecord, failing: Attempt): Promise<Attempt | undefined> {
    const { step } = record;
    const helpers = deepestFirst(rightHelpersOf(record, failing, this.records));
    if (helpers.length === 0) return undefined;
    const standIns = failing.standIns.filter((name) => !isRight(this.records.get(name)));
    const isSlow = failing.outcomes.some(({ kind }) => kind === "timeout");
    if (wasLost(failing) && !isSlow) return undefined;
    const patienceSeconds = isSlow ? PATIENCE_SECONDS : undefined;
    const withAll = await this.runner.attempt(step, {
      standIns: [...standIns, ...helpers.map((helper) => helper.step.name)],
      patienceSeconds,
    });
    if (wasLost(withAll)) return undefined;
    if (isSlow && !stuckIn(failing)) return standInsUsed(withAll).length > 0 ? withAll : undefined;
    if (!isSlow && !improvesOn(withAll, failing)) return undefined;

    // A stand-in also forgives a caller that misuses a helper, so each must be shown to be off by itself.
    let best: Attempt | undefined;
    for (const helper of helpers) {
      const calls = new Map<string, Call>();
      const attempt = await this.runner.attempt(step, {
        standIns: [...standIns, helper.step.name],
        hear(name, question, answer) {
          if (name !== helper.step.name || calls.size >= REPLAYED_CALLS) return;
          const call = lenient(() => asOwnCase(helper.step, question, answer));
          // Right solutions differ on empty input, so a step that relies on one's answer is itself at fault.
          if (call && !holdsEmptyList([call.args, call.expected])) calls.set(JSON.stringify(call.args), call);
        },
      });
      const finding = await this.#replay(helper, [...calls.values()], { standIns, patienceSeconds });
      const helps = improvesOn(attempt, best ?? failing) || (isSlow && !best && !wasLost(attempt));
      if (finding === "exact" || (finding !== "inexact" && !helps)) continue;
      if (finding !== "inexact" && helper.own) {
        helper.own.rulings[valuesPosition(helper.step)] = finding;
        this.#charged.push(helper.step.name);
      }
      standIns.push(helper.step.name);
      if (helps) best = attempt;
      if (passedAll(attempt)) break;
    }
    return best;
  }

  /** Puts a caller's questions to the helper itself. */
  async #replay(
    helper: StepRecord,
    calls: Call[],
    { standIns, patienceSeconds }: Conditions,
  ): Promise<"exact" | "inexact" | Failure> {
    const { step } = helper;
    const exactness = await exactnessOf(helper);
    if (!exactness) return "exact";
    const { interview } = await this.runner.attempt({ ...step, checks: [] }, { standIns, patienceSeconds });
    const answers = await interview.ask(calls.map(({ args }) => args));
    // A solver that stops at some accuracy may take very long to reach it. Nothing else has that excuse.
    const isSlow = patienceSeconds !== undefined && answers.some(({ kind }) => kind !== "returned");
    if (isSlow && exactness.error > ROUNDING) return "inexact";
    let finding: "exact" | "inexact" = "exact";
    for (const [i, call] of calls.entries()) {
      const answer = answers[i];
      const [args, expected] = [call.args.map(plain), plain(call.expected)];
      const actual = answer.kind === "returned" ? viewOf(answer.value, call.expected) : actualIn(answer);
      if (answer.kind === "returned" && agrees(actual ?? null, expected, REPEAT_TOLERANCE)) continue;
      // One that its own checks already show to stop early is trusted to be doing the same here.
      const tolerance =
        exactness.error > REPEAT_TOLERANCE
          ? Number.MAX_SAFE_INTEGER
          : await this.#allowance(step.name, call, exactness.tolerance);
      const flaw =
        answer.kind === "returned"
          ? equality.flawIn(actual ?? null, { args, expected, tolerance })
          : breakdownOf(answer);
      if (!flaw) finding = "inexact";
      if (!flaw || !isLikeOwnCases(call.args, step)) continue;
      return {
        status: "failed",
        diagnosis: "It goes wrong on an input that another of your steps gives it.",
        symptom: flaw.symptom,
        location: answer.kind === "threw" ? answer.location : undefined,
        evidence: { args, expected, actual },
      };
    }
    return finding;
  }

  /** A problem whose answer moves far when its input is nudged is hard for any solver. */
  async #allowance(name: string, { args, expected }: Call, tolerance: number): Promise<number> {
    const moved = await this.solution.solve(
      name,
      args.map((each) => nudged(each, NUDGES[1], tolerance)),
    );
    const movement = moved === undefined ? 0 : gapBetween(plain(moved), plain(expected));
    return MAGNIFICATION * Math.max(tolerance, movement);
  }
}
