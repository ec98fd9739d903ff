import {
  type Answer,
  askAndRepeat,
  type Failure,
  type Interview,
  PASSED,
  type Ruling,
} from "../../harness/paper/interview.ts";
import { describePattern } from "../../harness/values/difference.ts";
import { agrees, finiteValues, REPEAT_TOLERANCE } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { EXPLANATIONS, type MistakeId } from "../explanations.ts";
import { freshNetwork, invertedDropout, noisyWave } from "./draws.ts";
import { randomFolds, randomSplit } from "./partitions.ts";
import { lassoOptimum, penaltyPair } from "./penalties.ts";
import { type Case, equality, type Flaw, type Rule } from "./rule.ts";

const RULES = {
  equality,
  randomSplit,
  randomFolds,
  freshNetwork,
  noisyWave,
  invertedDropout,
  lassoOptimum,
  penaltyPair,
} satisfies Record<string, Rule>;

/** What a known mistake returns for each case. Null where that is not well defined. */
export interface MistakeOutputs {
  id: MistakeId;
  outputs: Value[];
}

export interface ValuesQuestion {
  judge: "values";
  rule: keyof typeof RULES;
  /** The smallest come first. */
  cases: Case[];
  mistakes: MistakeOutputs[];
  /** Calls that differ only in their seed. */
  seedTrial?: Value[][];
}

export async function judgeValues(question: ValuesQuestion, interview: Interview): Promise<Ruling> {
  const { cases, seedTrial } = question;
  const rule: Rule = RULES[question.rule];
  const answers = await interview.ask(cases.map(({ args }) => args));
  const flaws = answers.map((answer, i): Flaw | undefined =>
    answer.ok ? rule.flawIn(answer.value, cases[i]) : { symptom: answer.problem },
  );
  const first = flaws.findIndex(Boolean);
  const flaw = flaws[first];
  if (!flaw) return seedTrial ? judgeSeeds(seedTrial, rule, interview) : PASSED;

  const answer = answers[first];
  const mistake = flaws.find((other) => other?.mistake)?.mistake ?? recognise(question, answers);
  return {
    status: "failed",
    mistake,
    diagnosis: mistake
      ? EXPLANATIONS[mistake]
      : ((await describeMemory(question, first, interview)) ?? describeFailures(question, answers, flaws)),
    symptom: flaw.symptom,
    location: answer.ok ? undefined : answer.location,
    evidence: {
      args: cases[first].args,
      recipe: cases[first].recipe,
      expected: flaw.expected ?? (rule === equality ? cases[first].expected : undefined),
      actual: answer.ok ? answer.value : answer.actual,
      tolerance: flaw.tolerance,
    },
  };
}

/** The one known mistake that explains every answer. Two that fit are a guess, so neither is named. */
export function recognise(
  { cases, mistakes }: Pick<ValuesQuestion, "cases" | "mistakes">,
  answers: Answer[],
): MistakeId | undefined {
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
  { cases, rule }: ValuesQuestion,
  failing: number,
  interview: Interview,
): Promise<string | undefined> {
  if (rule !== "equality" || cases.length === 1) return undefined;
  const twice = finiteValues(await askAndRepeat(interview, [cases[failing].args]));
  if (!twice || agrees(twice[1], twice[0], REPEAT_TOLERANCE)) return undefined;
  return "The same input gives different results, so something is random or is kept from one call to the next.";
}

function describeFailures(
  { cases, rule }: ValuesQuestion,
  answers: Answer[],
  flaws: Array<Flaw | undefined>,
): string | undefined {
  const values = answers.flatMap((answer) => (answer.ok ? [answer.value] : []));
  const expected = cases.map((testCase) => testCase.expected);
  const pattern = rule === "equality" && values.length === cases.length && describePattern(values, expected);
  if (pattern) return pattern;
  const [trait, rival] = [...new Set(cases.flatMap(({ traits }) => traits ?? []))].filter((candidate) =>
    cases.every(({ traits }, i) => Boolean(flaws[i]) === Boolean(traits?.includes(candidate))),
  );
  return trait && !rival && flaws.includes(undefined) ? `It goes wrong only when ${trait}.` : undefined;
}

async function judgeSeeds(calls: Value[][], rule: Rule, interview: Interview): Promise<Ruling> {
  const answers = [...(await interview.ask(calls)), ...(await interview.askAgain(calls))];
  const values: Value[] = [];
  for (const [i, answer] of answers.entries()) {
    const evidence = { args: calls[i % calls.length] };
    if (!answer.ok) return { status: "failed", symptom: answer.problem, location: answer.location, evidence };
    values.push(answer.value);
  }
  const failure = (symptom: string, args: Value[]): Failure => ({
    status: "failed",
    mistake: "seed-ignored",
    diagnosis: EXPLANATIONS["seed-ignored"],
    hint: "Make a new generator from the seed in every call, and draw from nothing else. 0 is a seed like any other.",
    symptom,
    evidence: { args },
  });

  const unsteady = calls.find((_, i) => !agrees(values[i + calls.length], values[i], REPEAT_TOLERANCE));
  if (unsteady) return failure(`Two calls with seed ${unsteady.at(-1)} gave different results.`, unsteady);
  const [parts, ...others] = values.map((value) => rule.randomParts?.(value) ?? {});
  const fixed = Object.keys(parts).find((name) =>
    others.every((other) => agrees(other[name], parts[name], 0)),
  );
  if (fixed) return failure(`Changing the seed does not change ${fixed}.`, calls[0]);
  return PASSED;
}
