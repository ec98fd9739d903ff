import type { Solution } from "../harness/paper/interview.ts";
import { conform } from "../harness/values/conform.ts";
import type { Value } from "../harness/values/shape.ts";
import { isAffordable } from "./affordable.ts";
import { solve } from "./solve.ts";
import { BASIC_STEPS, SPARES } from "./spares.ts";
import { STEPS } from "./steps/index.ts";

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

export const solution: Solution = {
  answer: async (name, args) => answer(name, args),
  solve: async (name, args) => answer(name, args),
  spares: async () => [...Object.keys(SPARES), ...BASIC_STEPS],

  async *simpler({ step, id }, { recipe }) {
    const check = STEPS.find(({ name }) => name === step)?.checks.find((each) => each.id === id);
    if (recipe) yield* check?.simpler?.(step, recipe) ?? [];
  },
};
