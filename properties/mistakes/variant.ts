import type { MistakeId } from "../explanations.ts";
import type { Solution } from "../solve.ts";

/** One way of making a known mistake, in every step where it can be made. */
export interface Variant {
  id: MistakeId;
  steps: Partial<Solution>;
}

export const variants = (id: MistakeId, ...ways: Array<Partial<Solution>>): Variant[] =>
  ways.map((steps) => ({ id, steps }));
