import type { Case, Variations } from "../paper/cases.ts";
import type { Scenario } from "../sandbox/contract.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { viewOf } from "../values/align.ts";
import { plain } from "../values/boxes.ts";
import { gapBetween } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";

/** Its arguments and expected result are boxed. */
export interface OwnCase extends Case {
  /** The inputs that a judge takes, by name. */
  forJudge?: Record<string, Value>;
  /** `args` with only the ignored inputs drawn again. */
  moved?: Value[];
  /** `args` with every input drawn again, where that moves the solution's result. */
  redrawn?: Value[];
}

export const argsOf = (cases: Case[]): Value[][] => cases.map(({ args }) => args);

/** The least tolerance at which a call agrees with the solution's result, in whatever containers. */
export const gapOf = (outcome: Outcome, expected: Value): number =>
  outcome.kind === "returned"
    ? gapBetween(viewOf(outcome.value, expected), plain(expected))
    : Number.POSITIVE_INFINITY;

export interface KnownMistake {
  id: string;
  says: string;
  /** A second mistake, laid over the solution with it. */
  beside?: string;
  /** For each case: a list that holds its boxed result, or is empty where it throws. */
  results: Value[][];
}

interface Asked {
  /** Of the arguments. */
  names: string[];
  scenario?: Scenario;
  /** The smallest come first. */
  cases: OwnCase[];
  mistakes: KnownMistake[];
  variations?: Variations;
}

/** The judge's code is part of the paper, so a kit holds just the functions that its checks use. */
export interface JudgeCall {
  takes: string[];
  scenario: Scenario;
}

export type ComparedQuestion = Asked & { judge: "compared" };
export type JudgedQuestion = Asked & { judge: "judged"; by: JudgeCall; solutionVaries: boolean };
export type IgnoresQuestion = Asked & { judge: "ignores"; ignores: string[] };
export type OwnQuestion = ComparedQuestion | JudgedQuestion | IgnoresQuestion;

/** `file` is a path in given/. */
export type LeaksQuestion = { judge: "leaks"; file: string; target: string };
