import { type Paper, PROGRAM_STEP } from "../paper/paper.ts";
import type { CheckResult } from "../scoring/result.ts";
import { earnsPoints } from "../scoring/score.ts";
import type { Expectation } from "./fixtures.ts";

export type Judgement = Pick<
  CheckResult,
  "id" | "step" | "status" | "mistake" | "message" | "waived" | "credit"
> & {
  /** The work has no such step, or could not be loaded. */
  isAbsent?: boolean;
};

/** How many chances a grader had to go wrong in one way, and each time that it did. */
export interface Measure {
  chances: number;
  misses: string[];
}

export const MEASURES = {
  papersRefused: "Seeds on which the lab is refused",
  rightFailed: "Right work failed",
  rightStepsCharged: "Right steps of wrong work charged",
  wrongPassed: "Wrong work passed",
  falseAccusations: "False leak accusations",
  leaksMissed: "Leaks missed",
  wrongDiagnoses: "Wrong diagnoses",
  mistakesUnnamed: "Known mistakes not named",
  mutantsSurvived: "Mutants passed",
};

const keyOf = ({ step, id }: Pick<Judgement, "step" | "id">): string => `${step}/${id}`;

/** What one mistake is charged to. */
const partOf = ({ step, id }: Judgement): string => (step === PROGRAM_STEP ? id : step);

/** Compares verdicts with what each submission deserves. */
export class Tally {
  readonly measures = Object.fromEntries(
    Object.keys(MEASURES).map((name): [string, Measure] => [name, { chances: 0, misses: [] }]),
  ) as Record<keyof typeof MEASURES, Measure>;

  readonly #untripped: Set<string>;
  readonly #leakChecks: Set<string>;

  constructor({ steps }: Paper) {
    const checks = steps.flatMap(({ name, checks }) => checks.map((check) => ({ ...check, step: name })));
    this.#untripped = new Set(checks.map(keyOf));
    this.#leakChecks = new Set(checks.filter(({ kind }) => kind === "leak").map(keyOf));
  }

  /** The checks that no wrong submission has failed. */
  get untripped(): string[] {
    return [...this.#untripped];
  }

  hasUntripped(step: string): boolean {
    return this.untripped.some((key) => key.startsWith(`${step}/`));
  }

  count(measure: keyof typeof MEASURES, miss: string | false | undefined): void {
    this.measures[measure].chances++;
    if (miss) this.measures[measure].misses.push(miss);
  }

  /** Says whether it passed. */
  addMutant(name: string, verdicts: Judgement[]): boolean {
    const hasPassed = verdicts.every(({ status }) => status === "passed");
    this.count("mutantsSurvived", hasPassed && name);
    this.#trip(verdicts);
    return hasPassed;
  }

  add(subject: string, expected: Expectation, verdicts: Judgement[]): void {
    const failed = verdicts.filter(({ status }) => status === "failed");
    // A mistake in a helper may be charged to any one step.
    const charged = failed.find(({ mistake }) => mistake === expected.mistake) ?? failed[0];
    const faults = expected.faults ?? (expected.mistake && charged ? [partOf(charged)] : undefined);
    if (faults) this.#addKnown(subject, { ...expected, faults }, verdicts);
    else this.count("wrongPassed", verdicts.every(earnsPoints) && `${subject}: it gets full marks`);
    if (faults?.length !== 0) this.#trip(verdicts);
  }

  #trip(verdicts: Judgement[]): void {
    for (const verdict of verdicts)
      if (verdict.status === "failed" && !verdict.isAbsent) this.#untripped.delete(keyOf(verdict));
  }

  #addKnown(
    subject: string,
    { faults, mistake, leaks }: Expectation & { faults: string[] },
    verdicts: Judgement[],
  ): void {
    const blame = (verdict: Judgement | undefined): string | undefined =>
      verdict &&
      `${subject}: ${keyOf(verdict)} ${verdict.status}${verdict.message ? `: ${verdict.message}` : ""}`;
    const failed = verdicts.filter(({ status }) => status === "failed");
    const elsewhere = verdicts.filter((verdict) => !faults.includes(partOf(verdict)));

    if (faults.length === 0)
      this.count("rightFailed", blame(verdicts.find((verdict) => !earnsPoints(verdict))));
    else if (elsewhere.length > 0)
      this.count("rightStepsCharged", blame(elsewhere.find((verdict) => !earnsPoints(verdict))));
    for (const fault of faults) {
      this.count(
        "wrongPassed",
        !failed.some((verdict) => partOf(verdict) === fault) && `${subject}: nothing failed in ${fault}`,
      );
    }

    const leakVerdicts = verdicts.filter((verdict) => leaks && this.#leakChecks.has(keyOf(verdict)));
    const mayFail = (verdict: Judgement): boolean =>
      Boolean(leaks?.includes(verdict.id)) && faults.includes(partOf(verdict));
    for (const verdict of leakVerdicts.filter((each) => !mayFail(each))) {
      this.count("falseAccusations", verdict.status === "failed" && blame(verdict));
    }
    for (const leak of leaks ?? []) {
      const suspects = leakVerdicts.filter((verdict) => verdict.id === leak && mayFail(verdict));
      if (suspects.length > 0)
        this.count("leaksMissed", !suspects.some(({ status }) => status === "failed") && blame(suspects[0]));
    }

    const atFault = failed.filter((verdict) => partOf(verdict) === faults[0]);
    const names = new Set(atFault.flatMap((verdict) => verdict.mistake ?? []));
    for (const name of names) this.count("wrongDiagnoses", name !== mistake && `${subject}: named ${name}`);
    if (mistake) this.count("mistakesUnnamed", !names.has(mistake) && (blame(atFault[0]) ?? subject));
  }
}
