/**
 * A helper can pass its own checks and still fail its caller: an iterative solver is less exact, or slower, on
 * the caller's harder problems. That costs nobody anything. A helper that is plainly wrong there pays itself.
 */

import { equality } from "../paper/cases.ts";
import { type Panel, rule } from "../paper/course.ts";
import type { Examiner, Failure } from "../paper/interview.ts";
import { conform } from "../values/conform.ts";
import { agrees, distance, mapNumbers, REPEAT_TOLERANCE } from "../values/numbers.ts";
import { canonicalName, type Value } from "../values/shape.ts";
import { type Attempt, passedAll, wasLost } from "./attempt.ts";
import {
  casesOf,
  fairAttempt,
  improvesOn,
  isRight,
  onCases,
  type Records,
  type Retry,
  type StepRecord,
  standInsUsed,
  stuckIn,
  valuesFailure,
  valuesPosition,
} from "./records.ts";
import { isNotStarted } from "./stubs.ts";

/** How far a caller's problems may magnify what its helper's own tolerance allows. */
const MAGNIFICATION = 100;
/** A direct solver is closer than this on its own cases. */
const ROUNDING = 1e-12;
const REPLAYED_CALLS = 200;
/** With the reference doing its helpers' work, a step that was only slow is done in this time. */
const PATIENCE_SECONDS = 1.5;

type Call = { args: Value[]; expected: Value };

/** Helpers come before their callers, which call all that they do and more. */
const deepestFirst = (records: StepRecord[]): StepRecord[] =>
  records.toSorted((a, b) => (a.own?.called.length ?? 0) - (b.own?.called.length ?? 0));

/** How exact a right step is on its own cases. Undefined for one whose results are open-ended. */
async function exactnessOf({
  step,
  own,
}: StepRecord): Promise<{ tolerance: number; error: number } | undefined> {
  const cases = casesOf(step.checks[valuesPosition(step)]);
  const answers = (await own?.interview.ask(cases.map(({ args }) => args))) ?? [];
  const values = answers.flatMap((answer) => (answer.ok ? [answer.value] : []));
  const isCompared = cases.every(
    ({ expected, tolerance }, i) => expected !== null && agrees(values[i], expected, tolerance),
  );
  if (cases.length === 0 || !isCompared) return undefined;
  return {
    tolerance: Math.min(...cases.map(({ tolerance }) => tolerance)),
    error: distance(
      values,
      cases.map(({ expected }) => expected),
    ),
  };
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

/** Without the reference, a step that builds on a measurably inexact helper gets a wider tolerance. */
export async function allowForInexactHelpers(records: Records, panel: Panel): Promise<void> {
  for (const [record, attempt] of unexplained(records)) {
    const position = valuesPosition(record.step);
    const check = record.step.checks[position];
    if (wasLost(attempt) || !valuesFailure(record.step, attempt) || casesOf(check).length === 0) continue;
    const measures = [];
    for (const helper of rightHelpersOf(record, attempt, records)) measures.push(await exactnessOf(helper));
    if (!measures.some((measure) => measure && measure.error > ROUNDING)) continue;
    const wider = casesOf(check).map((each) => ({ ...each, tolerance: MAGNIFICATION * each.tolerance }));
    const ruling = await rule(panel, onCases(check, wider).question, attempt.interview);
    if (ruling.status === "passed") attempt.rulings[position] = ruling;
  }
}

/** Judges again, with the reference answering for them, the steps that right helpers may have let down. */
export class InexactHelpers {
  constructor(
    private readonly records: Records,
    private readonly retry: Retry,
    private readonly examiner: Examiner,
  ) {}

  async settle(): Promise<void> {
    // A step that hung may now be found right, so those that were spared calling it need no excuse.
    for (const [record, attempt] of unexplained(this.records)) {
      const better = await this.#betterAttempt(record, attempt);
      if (better) this.#adopt(record, better);
    }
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
    const withAll = await this.retry(step, {
      standIns: [...standIns, ...helpers.map((helper) => helper.step.name)],
      patienceSeconds: isSlow ? PATIENCE_SECONDS : undefined,
    });
    if (wasLost(withAll)) return undefined;
    if (isSlow) return standInsUsed(withAll).length > 0 ? withAll : undefined;
    if (!improvesOn(withAll, failing)) return undefined;

    // A stand-in also forgives a caller that misuses a helper, so each must be shown to be off by itself.
    let best: Attempt | undefined;
    for (const helper of helpers) {
      const calls = new Map<string, Call>();
      const attempt = await this.retry(step, {
        standIns: [...standIns, helper.step.name],
        hear(name, args, expected) {
          if (name === helper.step.name && calls.size < REPLAYED_CALLS)
            calls.set(JSON.stringify(args), { args, expected });
        },
      });
      const finding = await this.#replay(helper, [...calls.values()], standIns);
      const helps = improvesOn(attempt, best ?? failing);
      if (finding === "exact" || (finding !== "inexact" && !helps)) continue;
      if (finding !== "inexact" && helper.own) helper.own.rulings[valuesPosition(helper.step)] = finding;
      standIns.push(helper.step.name);
      if (helps) best = attempt;
      if (passedAll(attempt)) break;
    }
    return best;
  }

  /** Puts a caller's questions to the helper itself, in the containers that its own checks use. */
  async #replay(
    helper: StepRecord,
    heard: Call[],
    standIns: string[],
  ): Promise<"exact" | "inexact" | Failure> {
    const { step } = helper;
    const exactness = await exactnessOf(helper);
    if (!exactness) return "exact";
    const calls = heard.flatMap(({ args, expected }) => {
      const fitted = step.parameters.map(({ shape }, i) => conform(args[i], shape));
      const plain = fitted.flatMap((each) => ("value" in each ? [each.value] : []));
      // Right solutions differ on empty input, so a step that relies on one's answer is itself at fault.
      return plain.length < fitted.length || holdsEmptyList([plain, expected])
        ? []
        : [{ args: plain, expected }];
    });
    const { interview } = await this.retry({ ...step, checks: [] }, { standIns });
    const answers = await interview.ask(calls.map(({ args }) => args));
    let finding: "exact" | "inexact" = "exact";
    for (const [i, { args, expected }] of calls.entries()) {
      const answer = answers[i];
      if (answer.ok && agrees(answer.value, expected, REPEAT_TOLERANCE)) continue;
      finding = "inexact";
      const tolerance = await this.#allowance(step.name, calls[i], exactness.tolerance);
      const flaw = answer.ok
        ? equality.flawIn(answer.value, { args, expected, tolerance })
        : { symptom: answer.problem };
      if (!flaw) continue;
      return {
        status: "failed",
        diagnosis: "It goes wrong on an input that another of your steps gives it.",
        symptom: flaw.symptom,
        location: answer.ok ? undefined : answer.location,
        evidence: { args, expected, actual: answer.ok ? answer.value : answer.actual },
      };
    }
    return finding;
  }

  /** A problem whose answer moves far when its input is nudged is hard for any solver. */
  async #allowance(name: string, { args, expected }: Call, tolerance: number): Promise<number> {
    const nudge = (x: number): number => (Number.isInteger(x) ? x : x * (1 + tolerance * Math.sin(1e4 * x)));
    const moved = await this.examiner.answer(name, mapNumbers(args, nudge) as Value[]);
    return MAGNIFICATION * Math.max(tolerance, moved === undefined ? 0 : distance(moved, expected));
  }
}

function holdsEmptyList(value: Value): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (Array.isArray(value) && value.length === 0) || Object.values(value).some(holdsEmptyList);
}
