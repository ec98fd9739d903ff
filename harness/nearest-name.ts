import { distance } from "fastest-levenshtein";
import { canonicalName, pythonName } from "./values/shape.ts";

const NEAR = 0.5;
const LONGEST = 80;
const MOST_LISTED = 12;

const pairsIn = (name: string): Set<string> =>
  new Set([...name].slice(1).map((letter, i) => name[i] + letter));

const firstWordOf = (name: string): string => pythonName(name).toLowerCase().split("_")[0];

/** From 0 to 1. The share of letter pairs in common sees that fitLine resembles lineFit, as no edit distance does. */
function resemblance(one: string, other: string): number {
  const [a, b] = [one, other].map((name) => canonicalName(name).slice(0, LONGEST));
  const [left, right] = [pairsIn(a), pairsIn(b)];
  const shared = (2 * [...left].filter((pair) => right.has(pair)).length) / (left.size + right.size || 1);
  const startsAlike = firstWordOf(one).length > 3 && firstWordOf(one) === firstWordOf(other);
  return startsAlike || distance(a, b) <= 1 ? Math.max(shared, NEAR) : shared;
}

/** The name that was most likely meant, unless none is near: a far suggestion only misleads. */
export function nearestName(name: string, candidates: string[]): string | undefined {
  return candidates
    .map((candidate) => ({ candidate, nearness: resemblance(name, candidate) }))
    .filter(({ nearness }) => nearness >= NEAR)
    .sort((a, b) => b.nearness - a.nearness)[0]?.candidate;
}

export function unknownName(
  what: string,
  name: string,
  known: string[],
  meant = nearestName(name, known),
): string {
  const problem = `there is no ${what} "${name}".`;
  if (meant !== undefined) return `${problem} Did you mean "${meant}"?`;
  if (known.length === 0 || known.length > MOST_LISTED) return problem;
  return `${problem} The choices are ${known.map((other) => `"${other}"`).join(", ")}.`;
}
