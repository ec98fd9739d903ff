import type { Scenario } from "../sandbox/contract.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { plain } from "../values/boxes.ts";
import { describeDifference } from "../values/difference.ts";
import { agrees, allowance, firstDifference, REPEAT_TOLERANCE, valueAt } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import {
  actualIn,
  askAndRepeat,
  breakdownOf,
  type Evidence,
  type Failure,
  finiteValues,
  type Interview,
  type Recipe,
} from "./interview.ts";
import { recognise } from "./recognise.ts";
import type { Variations } from "./variations.ts";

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
export type Flaw<Mistake extends string = string> = Pick<Failure, "symptom"> &
  Pick<Evidence, "expected" | "tolerance"> & { mistake?: Mistake };

/** What makes one answer right. A rule solves nothing, so it can ship to students. */
export interface Rule<Mistake extends string = string> {
  flawIn(answer: Value, testCase: Case): Flaw<Mistake> | undefined;
}

export const equality: Rule<never> = {
  flawIn(answer, { expected, tolerance }) {
    const path = firstDifference(answer, expected, tolerance);
    if (!path) return undefined;
    const wanted = valueAt(expected, path);
    return {
      symptom: describeDifference(answer, expected, path),
      expected,
      tolerance:
        typeof wanted === "number" && !Number.isInteger(expected) ? allowance(wanted, tolerance) : undefined,
    };
  },
};

/** Holds each case's answer to the rule, and names a known mistake that explains them all. */
export async function failureOn<Mistake extends string>(
  question: Cases<Mistake>,
  interview: Interview,
  rule: Rule<Mistake>,
  explanations: Partial<Record<Mistake, string>>,
): Promise<Failure | undefined> {
  const { cases } = question;
  const answers = await interview.ask(cases.map(({ args }) => args));
  const trials = answers.map((answer, i): Trial => {
    const flaw = answer.kind === "returned" ? rule.flawIn(answer.value, cases[i]) : breakdownOf(answer);
    return { testCase: cases[i], answer, flaw };
  });
  const shown = trials.find(({ flaw }) => flaw);
  if (!shown) return undefined;
  const sheet = { known: question, trials, shown, isCompared: rule === equality, explanations };
  const failure = failureFrom(sheet);
  if (
    failure.mistake ||
    !sheet.isCompared ||
    cases.length === 1 ||
    (await repeats(shown.testCase, interview))
  )
    return failure;
  return {
    ...failure,
    diagnosis:
      "The same input gives different results, so something is random or is kept from one call to the next.",
    sheet: { ...sheet, isRandom: true },
  };
}

export function failureFrom(sheet: Sheet): Failure {
  const { known, trials, shown, explanations } = sheet;
  const answers = trials.map(({ answer }) => answer);
  const mistake = trials.find(({ flaw }) => flaw?.mistake)?.flaw?.mistake ?? recognise(known, answers);
  return {
    status: "failed",
    mistake,
    diagnosis: mistake && explanations[mistake],
    ...shownBy(shown, sheet),
    sheet,
  };
}

export function shownBy(
  { testCase: { args, expected }, answer, flaw }: Trial,
  { known: { names, scenario }, isCompared }: Sheet,
): Pick<Failure, "symptom" | "location" | "evidence"> {
  return {
    symptom: flaw?.symptom ?? "",
    location: answer.kind === "threw" ? answer.location : undefined,
    evidence: {
      ...(names ? { names, scenario, args: args.map(plain), sent: args } : { args }),
      expected: flaw?.expected ?? (isCompared ? expected : undefined),
      actual: actualIn(answer),
      tolerance: flaw?.tolerance,
    },
  };
}

/** A counterexample of a step that keeps something between calls would not repeat for the student. */
async function repeats({ args }: Case, interview: Interview): Promise<boolean> {
  const twice = finiteValues(await askAndRepeat(interview, [args]));
  return !twice || agrees(twice[1], twice[0], REPEAT_TOLERANCE);
}
