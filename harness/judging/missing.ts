import type { Loaded } from "../sandbox/contract.ts";
import { canonicalName } from "../values/shape.ts";

const RESEMBLANCE = 0.35;

const pairsIn = (name: string): Set<string> =>
  new Set([...name].slice(1).map((letter, i) => name[i] + letter));

/** The share of letter pairs in common. Unlike an edit distance, it sees that fitLine resembles lineFit. */
function resemblance(a: string, b: string): number {
  const [left, right] = [a, b].map((name) => pairsIn(canonicalName(name).slice(0, 80)));
  return (2 * [...left].filter((pair) => right.has(pair)).length) / (left.size + right.size);
}

const nearestTo = (name: string, candidates: string[]): string | undefined =>
  candidates.toSorted((a, b) => resemblance(name, b) - resemblance(name, a))[0];

/** The student's function that was most likely meant as this missing step. */
export function nearestFunction(step: string, labSteps: string[], loaded: Loaded): string | undefined {
  const missing = labSteps.filter((name) => !loaded.steps.includes(name));
  const taken = new Set(loaded.steps.map(canonicalName));
  const nearest = nearestTo(
    step,
    loaded.functionNames.filter((name) => !taken.has(canonicalName(name))),
  );
  if (nearest === undefined || missing.length === 1) return nearest;
  // In unfinished work most spare functions are helpers, and suggesting those would mislead.
  return nearestTo(nearest, missing) === step && resemblance(step, nearest) >= RESEMBLANCE
    ? nearest
    : undefined;
}
