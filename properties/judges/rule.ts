import type { Recipe } from "../../harness/paper/interview.ts";
import { describeDifference } from "../../harness/values/difference.ts";
import { allowance, firstDifference, valueAt } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { MistakeId } from "../explanations.ts";

export interface Case {
  args: Value[];
  /** The right answer, or for an open-ended step whatever its rule needs. */
  expected: Value;
  /** Relative to each expected number, or absolute for those below 1. */
  tolerance: number;
  recipe?: Recipe;
  /** What is special about the input, each completing "only when …". */
  traits?: string[];
}

export interface Flaw {
  symptom: string;
  mistake?: MistakeId;
  expected?: Value;
  tolerance?: number;
}

/** What makes one answer right. A rule solves nothing, so it can ship to students. */
export interface Rule {
  flawIn(answer: Value, testCase: Case): Flaw | undefined;
  /** For a seeded step: the parts of an answer that must each change with the seed, by name. */
  randomParts?(answer: Value): Record<string, Value>;
}

export const equality: Rule = {
  flawIn(answer, { expected, tolerance }) {
    const path = firstDifference(answer, expected, tolerance);
    if (!path) return undefined;
    const wanted = valueAt(expected, path);
    return {
      symptom: describeDifference(answer, expected, path),
      expected,
      tolerance:
        typeof wanted === "number" && !Number.isInteger(expected) ? allowance(wanted, tolerance) : undefined,
    };
  },
};
