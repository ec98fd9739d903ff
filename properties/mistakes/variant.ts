import type { MistakeId } from "../explanations.ts";
import type { Reference, StepName } from "../solve.ts";

/** One way of making a known mistake, in every step where it can be made. */
export interface Variant {
  id: MistakeId;
  steps: Partial<Reference>;
}

export const variants = (id: MistakeId, ...ways: Array<Partial<Reference>>): Variant[] =>
  ways.map((steps) => ({ id, steps }));

/** For a mistake that changes the results of these steps alone. */
export const onlyIn = (steps: Partial<Reference>, ...names: StepName[]): Partial<Reference> =>
  Object.fromEntries(names.map((name) => [name, steps[name]]));

export const exceptIn = (steps: Partial<Reference>, ...names: StepName[]): Partial<Reference> =>
  Object.fromEntries(Object.entries(steps).filter(([name]) => !names.includes(name as StepName)));
