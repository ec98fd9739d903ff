import { evidenceBehind } from "../../judging/verdicts/counterexample.ts";
import type { CheckResult } from "../../scoring/result.ts";
import type { Shape, Value } from "../../values/shape.ts";
import type { OpenKit } from "./open-kit.ts";

export interface FailingCase {
  /** The step, in each spelling. */
  names: string[];
  arguments: Array<{ name: string; shape: Shape; value: Value }>;
}

const ANY: Shape = { kind: "any" };

/** The cases that a report shows, with their exact values, however long. */
export function failingCases(checks: CheckResult[], { paper, spell }: OpenKit): FailingCase[] {
  return checks.flatMap(({ step, counterexample }) => {
    const evidence = counterexample && evidenceBehind.get(counterexample);
    if (!evidence) return [];
    const parameters = evidence.scenario ? [] : paper.steps.find(({ name }) => name === step)?.parameters;
    const values = evidence.sent ?? evidence.args;
    return {
      names: [step, spell(step)],
      arguments: counterexample.inputs.map(({ name }, i) => ({
        name,
        shape: parameters?.[i]?.shape ?? ANY,
        value: values[i],
      })),
    };
  });
}
