import { CATALOGUE, LEAK_CHECKS } from "../../properties/mistakes/catalogue.ts";
import type { Variant } from "../../properties/mistakes/variant.ts";
import { solve } from "../../properties/solve.ts";
import { messageOf } from "../errors.ts";
import { attemptStep } from "../judging/attempt.ts";
import type { Paper, StepPaper } from "../paper/paper.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import type { Judgement, Tally } from "./tally.ts";

/** Our own variants need no sandbox. */
export async function judgeVariant(step: StepPaper, solution: Variant["steps"]): Promise<Judgement[]> {
  const { rulings } = await attemptStep(
    step,
    async (calls) =>
      calls.map((args): Outcome => {
        try {
          return { kind: "returned", value: solve(step.name, args, solution) ?? null };
        } catch (error) {
          return { kind: "threw", message: messageOf(error) };
        }
      }),
    [],
  );
  return rulings.map((ruling, i) => ({
    id: step.checks[i].id,
    step: step.name,
    status: ruling.status,
    ...(ruling.status === "failed" && { mistake: ruling.mistake, message: ruling.symptom }),
  }));
}

/** Makes every catalogued mistake in every step of the paper where it can be made. */
export async function auditCatalogue(paper: Paper, seed: string, tally: Tally): Promise<void> {
  for (const step of paper.steps) {
    for (const [position, variant] of CATALOGUE.entries()) {
      if (!(step.name in variant.steps)) continue;
      const expected = { faults: [step.name], mistake: variant.id, leaks: LEAK_CHECKS[variant.id] ?? [] };
      tally.add(
        `variant ${position} (${variant.id}), seed ${seed}`,
        expected,
        await judgeVariant(step, variant.steps),
      );
    }
  }
}
