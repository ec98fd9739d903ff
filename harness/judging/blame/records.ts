import type { Case } from "../../paper/cases.ts";
import type { Failure, Ruling } from "../../paper/interview.ts";
import type { CheckPaper, StepPaper } from "../../paper/paper.ts";
import { type Attempt, passedAll } from "../attempt.ts";

/** What is known about one step of a submission. A step that is not defined has neither attempt. */
export interface StepRecord {
  step: StepPaper;
  /** With the student's own helpers, apart from inexact ones. Absent where one of them is known to hang. */
  own?: Attempt;
  /** With right answers in place of faulty helpers. */
  assisted?: Attempt;
  /** With a private helper repaired, whose mistake is charged to another step. */
  mended?: { attempt: Attempt; chargedTo: string };
}

export type Records = Map<string, StepRecord>;

export const isUndefined = ({ own, assisted }: StepRecord): boolean => !own && !assisted;

export const passesItsChecks = (record: StepRecord | undefined): boolean =>
  record?.own !== undefined && passedAll(record.own);

/** Passing proves nothing of a step whose values are checked only in secret. */
export const isRight = (record: StepRecord | undefined): boolean =>
  passesItsChecks(record) && !record?.step.unchecked;

/** The stand-ins that an attempt really used. */
export const standInsUsed = ({ called, standIns }: Attempt): string[] =>
  called.filter((name) => standIns.includes(name));

export const everThrew = (attempt: Attempt | undefined): boolean =>
  attempt?.outcomes.some(({ kind }) => kind === "threw") ?? false;

const placesOfErrors = (attempt: Attempt | undefined): string[] =>
  (attempt?.outcomes ?? []).flatMap((outcome) =>
    outcome.kind === "threw" ? JSON.stringify(outcome.location ?? outcome.message) : [],
  );

/**
 * Where a lab fixes no containers, a stand-in's may be unlike what the student's own steps pass each other.
 * The faulty helper may throw as well, but at another place.
 */
export function throwsOnlyWithHelp({ step, own, assisted }: StepRecord): boolean {
  const unaided = new Set(placesOfErrors(own));
  const helped = placesOfErrors(assisted);
  return step.returns.kind === "any" && helped.length > 0 && !helped.some((place) => unaided.has(place));
}

/** The attempt that shows the step's own faults. */
export function fairAttempt({ own, assisted }: StepRecord, records: Records): Attempt | undefined {
  const neededHelp = assisted && standInsUsed(assisted).some((name) => !isRight(records.get(name)));
  return neededHelp ? assisted : (own ?? assisted);
}

/** The attempt that the step's verdicts tell of. */
export const shownAttempt = (record: StepRecord, records: Records): Attempt | undefined =>
  record.mended?.attempt ?? fairAttempt(record, records);

export const valuesPosition = ({ checks }: StepPaper): number =>
  checks.findIndex(({ kind }) => kind === "values");

export function valuesFailure(step: StepPaper, attempt: Attempt | undefined): Failure | undefined {
  const ruling = attempt?.rulings[valuesPosition(step)];
  return ruling?.status === "failed" ? ruling : undefined;
}

export const mistakeOf = (ruling: Ruling | undefined): string | undefined =>
  ruling?.status === "failed" ? ruling.mistake : undefined;

/** More checks hold, or as many hold and a mistake has come to light. */
export function improvesOn(after: Attempt, before: Attempt): boolean {
  const [now, then] = [after, before].map(({ rulings }) => ({
    held: rulings.filter(({ status }) => status === "passed").length,
    isNamed: rulings.some(mistakeOf),
  }));
  return now.held > then.held || (now.held === then.held && now.isNamed && !then.isNamed);
}

export const casesOf = (check: Pick<CheckPaper, "question"> | undefined): Case[] =>
  (check?.question as { cases?: Case[] } | undefined)?.cases ?? [];

/** The same check on other cases, where no mistake is named. */
export function onCases(check: CheckPaper, cases: Case[]): CheckPaper {
  const question = { ...check.question, cases, mistakes: [], pairs: [] };
  return { ...check, question };
}

/** For a step that was cut short: the functions that it was inside, the one that hangs last. */
export const stuckIn = ({ outcomes }: Attempt): string[] | undefined =>
  outcomes.find((outcome) => outcome.stuckIn)?.stuckIn;
