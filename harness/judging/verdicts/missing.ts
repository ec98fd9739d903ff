import { nearestName } from "../../nearest-name.ts";
import type { Loaded } from "../../sandbox/contract.ts";
import { canonicalName } from "../../values/shape.ts";

/** The student's function that was most likely meant as this missing step, and as no other. */
export function nearestFunction(step: string, labSteps: string[], loaded: Loaded): string | undefined {
  const missing = labSteps.filter((name) => !loaded.steps.includes(name));
  const taken = new Set(loaded.steps.map(canonicalName));
  const nearest = nearestName(
    step,
    loaded.functionNames.filter((name) => !taken.has(canonicalName(name))),
  );
  return nearest !== undefined && nearestName(nearest, missing) === step ? nearest : undefined;
}
