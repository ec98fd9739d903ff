import fc from "fast-check";
import { rule } from "../harness/paper/course.ts";
import type { Examiner, Failure } from "../harness/paper/interview.ts";
import { conform } from "../harness/values/conform.ts";
import type { Value } from "../harness/values/shape.ts";
import { isAffordable } from "./affordable.ts";
import { JUDGES } from "./judges/question.ts";
import { solve } from "./solve.ts";
import { BASIC_STEPS, SPARES } from "./spares.ts";
import { STEPS } from "./steps/index.ts";

/** Sizes are few and small, so this many smaller inputs reach the bottom. */
const MAX_SHRINKS = 16;

export function answer(name: string, args: Value[]): Value | undefined {
  const spare = Object.hasOwn(SPARES, name) ? SPARES[name] : undefined;
  const parameters =
    spare?.shapes.map((shape) => ({ name: "", shape })) ??
    STEPS.find((step) => step.name === name)?.parameters ??
    [];
  if (args.length !== parameters.length) return undefined;
  const fitted = parameters.flatMap(({ shape }, i) => {
    const argument = conform(args[i] ?? null, shape);
    return "value" in argument ? [argument.value] : [];
  });
  if (fitted.length !== parameters.length || !isAffordable(fitted, parameters)) return undefined;
  try {
    return spare ? spare.run(...(fitted as never[])) : solve(name, fitted);
  } catch {
    // The student's step passed something that has no answer, such as a singular matrix.
    return undefined;
  }
}

export const examiner: Examiner = {
  answer: async (name, args) => answer(name, args),
  solve: async (name, args) => answer(name, args),
  spares: async () => [...Object.keys(SPARES), ...BASIC_STEPS],

  async shrink({ step, id }, recipe, interview) {
    const shrinking = STEPS.find(({ name }) => name === step)?.checks.find(
      (check) => check.id === id,
    )?.shrinking;
    if (!shrinking) return undefined;
    let smallest: Failure | undefined;
    let tries = 0;
    const holds = fc.asyncProperty(shrinking.recipes, async (smaller) => {
      if (tries++ > MAX_SHRINKS) return true;
      const ruling = await rule({ judges: JUDGES }, shrinking.questionFor(step, smaller), interview);
      if (ruling.status === "failed") smallest = ruling;
      return ruling.status !== "failed";
    });
    await fc.check(holds, { examples: [[recipe]], numRuns: 1, seed: 0 });
    return smallest;
  },
};
