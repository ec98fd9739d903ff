import type { Evidence } from "../../paper/interview.ts";
import type { Question } from "../../paper/paper.ts";
import type { CheckResult } from "../../scoring/result.ts";
import type { Shape, Value } from "../../values/shape.ts";
import type { OpenKit } from "../open-kit.ts";

export interface FailingCase {
  /** The step, in each spelling. */
  names: string[];
  arguments: Array<{ name: string; shape: Shape; value: Value }>;
}

/** A result holds a case only as text. The function that this returns gives the exact values behind it. */
export function watchFailures({ panel, paper, spell }: OpenKit): (checks: CheckResult[]) => FailingCase[] {
  const latest = new Map<Question, Evidence | undefined>();
  for (const [kind, judge] of Object.entries(panel.judges)) {
    panel.judges[kind] = async (question, interview) => {
      const ruling = await judge(question, interview);
      if (ruling.status === "failed") latest.set(question, ruling.evidence);
      return ruling;
    };
  }
  return (checks) =>
    paper.steps.flatMap(({ name: step, parameters, checks: papers }) =>
      papers.flatMap(({ id, question }) => {
        const isShown = checks.some(
          (check) => check.step === step && check.id === id && check.counterexample,
        );
        const evidence = isShown && latest.get(question);
        if (!evidence) return [];
        const { names, args } = evidence;
        const described = names?.map((name) => ({ name, shape: { kind: "any" } as Shape })) ?? parameters;
        return {
          names: [step, spell(step)],
          arguments: described.map(({ name, shape }, i) => ({ name: spell(name), shape, value: args[i] })),
        };
      }),
    );
}
