import { describeDifference, describePattern } from "../values/difference.ts";
import {
  agrees,
  allowance,
  finiteValues,
  firstDifference,
  REPEAT_TOLERANCE,
  valueAt,
} from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import { type Answer, askAndRepeat, type Failure, type Interview, type Recipe } from "./interview.ts";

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
  outputs: Value[];
}

export interface Cases<Mistake extends string = string> {
  /** The smallest come first. */
  cases: Case[];
  mistakes: MistakeOutputs<Mistake>[];
}

export interface Flaw<Mistake extends string = string> {
  symptom: string;
  mistake?: Mistake;
  expected?: Value;
  tolerance?: number;
}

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

/** Holds each case's answer to the rule, and says as much as can be told of those that break it. */
export async function failureOn<Mistake extends string>(
  question: Cases<Mistake>,
  interview: Interview,
  rule: Rule<Mistake>,
  explanations: Partial<Record<Mistake, string>>,
): Promise<Failure | undefined> {
  const { cases } = question;
  const answers = await interview.ask(cases.map(({ args }) => args));
  const flaws = answers.map((answer, i): Flaw<Mistake> | undefined =>
    answer.ok ? rule.flawIn(answer.value, cases[i]) : { symptom: answer.problem },
  );
  const first = flaws.findIndex(Boolean);
  const flaw = flaws[first];
  if (!flaw) return undefined;

  const answer = answers[first];
  const isCompared = rule === equality;
  const mistake = flaws.find((other) => other?.mistake)?.mistake ?? recognise(question, answers);
  const memory = !mistake && isCompared ? await describeMemory(cases, first, interview) : undefined;
  return {
    status: "failed",
    mistake,
    diagnosis: mistake
      ? explanations[mistake]
      : (memory ?? describeFailures(cases, isCompared, answers, flaws)),
    symptom: flaw.symptom,
    location: answer.ok ? undefined : answer.location,
    evidence: {
      args: cases[first].args,
      recipe: cases[first].recipe,
      expected: flaw.expected ?? (isCompared ? cases[first].expected : undefined),
      actual: answer.ok ? answer.value : answer.actual,
      tolerance: flaw.tolerance,
    },
  };
}

/** The one known mistake that explains every answer. Two that fit are a guess, so neither is named. */
export function recognise<Mistake extends string>(
  { cases, mistakes }: Cases<Mistake>,
  answers: Answer[],
): Mistake | undefined {
  const fitting = mistakes.filter(({ outputs }) =>
    outputs.every((output, i) => {
      const answer = answers[i];
      return output === null || (answer.ok && agrees(answer.value, output, cases[i].tolerance));
    }),
  );
  return new Set(fitting.map(({ id }) => id)).size === 1 ? fitting[0].id : undefined;
}

/** A counterexample of a step that keeps something between calls would not repeat for the student. */
async function describeMemory(
  cases: Case[],
  failing: number,
  interview: Interview,
): Promise<string | undefined> {
  if (cases.length === 1) return undefined;
  const twice = finiteValues(await askAndRepeat(interview, [cases[failing].args]));
  if (!twice || agrees(twice[1], twice[0], REPEAT_TOLERANCE)) return undefined;
  return "The same input gives different results, so something is random or is kept from one call to the next.";
}

function describeFailures(
  cases: Case[],
  isCompared: boolean,
  answers: Answer[],
  flaws: Array<Flaw | undefined>,
): string | undefined {
  const values = answers.flatMap((answer) => (answer.ok ? [answer.value] : []));
  const expected = cases.map((testCase) => testCase.expected);
  const pattern = isCompared && values.length === cases.length && describePattern(values, expected);
  if (pattern) return pattern;
  const [trait, rival] = [...new Set(cases.flatMap(({ traits }) => traits ?? []))].filter((candidate) =>
    cases.every(({ traits }, i) => Boolean(flaws[i]) === Boolean(traits?.includes(candidate))),
  );
  return trait && !rival && flaws.includes(undefined) ? `It goes wrong only when ${trait}.` : undefined;
}
