import type { Scenario } from "../sandbox/contract.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import type { Value } from "../values/shape.ts";

/** What a case was generated from, such as its sizes and seed. Shrinking works on this. */
export type Recipe = Record<string, Value>;

export interface Case {
  args: Value[];
  /** The right answer, or for an open-ended step whatever its rule needs. */
  expected: Value;
  /** Relative to each expected number, or absolute for those below 1. */
  tolerance: number;
  recipe?: Recipe;
  /** What is special about the input, each completing "only when …". */
  traits?: string[];
  /** Its answer rests on a tie, which an inexact helper breaks either way. */
  isDelicate?: boolean;
}

/** What a known mistake returns for each case. Null where that is not well defined. */
export interface MistakeOutputs<Mistake extends string = string> {
  id: Mistake;
  /** A second mistake, made in the same code. */
  beside?: Mistake;
  outputs: Value[];
  /** The positions of the cases on which it is known to throw. */
  throwsOn?: number[];
}

/** A case with one thing changed. It never decides a check, so it need not be certified. */
export interface Variation {
  input: string;
  /** Such as "the last row of". Without it, all of the input changed. */
  piece?: string;
  /** Completes "as if the input …". Such a case is not put to the student, whose result is held against it. */
  asIf?: string;
  args: Value[];
  expected: Value;
}

export interface Variations {
  /** The case that they start from. */
  base: Pick<Case, "args" | "expected" | "tolerance">;
  varied: Variation[];
}

export interface Cases<Mistake extends string = string> {
  /** The smallest come first. */
  cases: Case[];
  mistakes: MistakeOutputs<Mistake>[];
  /** These two are read only to explain a failure that no one mistake explains. */
  pairs?: MistakeOutputs<Mistake>[];
  variations?: Variations;
  /** Of the arguments, which are then boxed, in an instructor's lab. */
  names?: string[];
  /** The solution returns several results side by side, which its plain lists no longer show. */
  areTuples?: boolean;
  scenario?: Scenario;
}

export interface Trial {
  testCase: Case;
  answer: Outcome;
  flaw?: Flaw;
}

/** A judge's working, from which its failure is explained later. */
export interface Sheet {
  known: Cases;
  /** One for each case. */
  trials: Trial[];
  /** The one that the failure tells of. */
  shown: Trial;
  /** Each case has one right answer. */
  isCompared: boolean;
  /** The same input gives different results. */
  isRandom?: boolean;
  explanations: Partial<Record<string, string>>;
}

/** The part of a failure that a rule can tell from one answer. */
export interface Flaw<Mistake extends string = string> {
  symptom: string;
  expected?: Value;
  tolerance?: number;
  mistake?: Mistake;
}

/** What makes one answer right. A rule solves nothing, so it can ship to students. */
export interface Rule<Mistake extends string = string> {
  flawIn(answer: Value, testCase: Case): Flaw<Mistake> | undefined;
}
