import type * as cases from "../../harness/paper/cases.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { MistakeId } from "../explanations.ts";

export type Flaw = cases.Flaw<MistakeId>;

export interface Rule extends cases.Rule<MistakeId> {
  /** For a seeded step: the parts of an answer that must each change with the seed, by name. */
  randomParts?(answer: Value): Record<string, Value>;
}
