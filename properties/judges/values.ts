import type { Cases } from "../../harness/paper/cases.ts";
import {
  breakdownOf,
  type Failure,
  type Interview,
  PASSED,
  type Ruling,
} from "../../harness/paper/interview.ts";
import { equality, failureOn } from "../../harness/paper/rules.ts";
import { agrees, REPEAT_TOLERANCE } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { EXPLANATIONS, type MistakeId } from "../explanations.ts";
import { freshNetwork, invertedDropout, noisyWave } from "./draws.ts";
import { randomFolds, randomSplit } from "./partitions.ts";
import { lassoOptimum, penaltyPair } from "./penalties.ts";
import type { Rule } from "./rule.ts";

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

export interface ValuesQuestion extends Cases<MistakeId> {
  judge: "values";
  rule: keyof typeof RULES;
  /** Calls that differ only in their seed. */
  seedTrial?: Value[][];
}

export async function judgeValues(question: ValuesQuestion, interview: Interview): Promise<Ruling> {
  const rule: Rule = RULES[question.rule];
  const failure = await failureOn(question, interview, rule, EXPLANATIONS);
  return failure ?? (question.seedTrial ? judgeSeeds(question.seedTrial, rule, interview) : PASSED);
}

async function judgeSeeds(calls: Value[][], rule: Rule, interview: Interview): Promise<Ruling> {
  const answers = [...(await interview.ask(calls)), ...(await interview.askAgain(calls))];
  const values: Value[] = [];
  for (const [i, answer] of answers.entries()) {
    const evidence = { args: calls[i % calls.length] };
    if (answer.kind !== "returned") return { status: "failed", ...breakdownOf(answer), evidence };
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
