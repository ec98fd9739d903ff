import { messageOf } from "../errors.ts";
import { attemptStep } from "../judging/attempt.ts";
import type { Variant } from "../paper/built-in.ts";
import type { Panel } from "../paper/course.ts";
import type { Paper, StepPaper } from "../paper/paper.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import type { Judgement, Tally } from "./tally.ts";

/** Our own variants need no sandbox. */
export async function judgeVariant(
  step: StepPaper,
  panel: Panel,
  call: Variant["call"],
): Promise<Judgement[]> {
  const { rulings } = await attemptStep(
    step,
    panel,
    async (calls) =>
      calls.map((args): Outcome => {
        try {
          return { kind: "returned", value: call(step.name, args) ?? null };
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
export async function auditCatalogue(
  variants: Variant[],
  { paper, panel }: { paper: Paper; panel: Panel },
  seed: string,
  tally: Tally,
): Promise<void> {
  for (const step of paper.steps) {
    for (const [position, variant] of variants.entries()) {
      if (!variant.steps.includes(step.name)) continue;
      const expected = { faults: [step.name], mistake: variant.id, leaks: variant.leaks };
      tally.add(
        `variant ${position} (${variant.id}), seed ${seed}`,
        expected,
        await judgeVariant(step, panel, variant.call),
      );
    }
  }
}
