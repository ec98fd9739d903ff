import type { Case } from "../../paper/cases.ts";
import { plain } from "../../values/boxes.ts";
import { valueAt } from "../../values/numbers.ts";
import { extentsOf, inputsIn } from "../../values/parts.ts";
import type { Value } from "../../values/shape.ts";

/** A case may meet the condition and come out right all the same, as where a weight is 0. */
const CASES_FOR_ONE_LUCKY = 5;

/** A case's plain arguments by name, with the fields of records apart. */
export const inputsOf = ({ args }: Pick<Case, "args">, names: string[]): Record<string, Value> =>
  Object.fromEntries(inputsIn(args, names).map(({ name, path }) => [name, plain(valueAt(args, path))]));

/** What can be said of any input, each completing "only when …", by the number that it is said of. */
function measuresOf(
  name: string,
  value: Value,
  isFirstMatrix: boolean,
): Array<[measure: Value, traits: string[]]> {
  if (typeof value === "boolean") return [[value, [`${name} is ${value}`]]];
  if (typeof value === "number") {
    const above = Number.isInteger(value) && value > 1 ? [`${name} is above 1`] : [];
    return [
      [
        value,
        [value === 0 ? `${name} is 0` : `${name} is not 0`, ...(value === 1 ? [`${name} is 1`] : above)],
      ],
    ];
  }
  const extents = extentsOf(value);
  const counts = extents.map(({ count, one, several }): [Value, string[]] => [
    count,
    [`${name} has ${count === 1 ? `one ${one}` : `${count === 0 ? "no" : "several"} ${several}`}`],
  ]);
  if (!isFirstMatrix) return counts;
  const excess = extents[0].count - extents[1].count;
  const wide = excess < 0 ? [`${name} has more columns than rows`] : [];
  return [...counts, [excess, [`${name} is ${excess === 0 ? "square" : "not square"}`, ...wide]]];
}

/** For each case. A size that is always that of an earlier input, as the length of y is the rows of X, adds nothing. */
function derivedTraits(cases: Case[], names: string[]): string[][] {
  const measures = cases.map((testCase) => {
    const inputs = Object.entries(inputsOf(testCase, names));
    const firstMatrix = inputs.findIndex(([, value]) => extentsOf(value).length === 2);
    return inputs.map(([name, value], i) => measuresOf(name, value, i === firstMatrix));
  });
  const seen = new Set<string>();
  const traits = cases.map((): string[] => []);
  for (const input of measures[0].keys()) {
    for (const position of [0, 1, 2]) {
      const column = measures.map((inputs) => inputs[input]?.[position]);
      const numbers = column.map((measure) => measure?.[0]).join();
      if (!seen.has(numbers))
        for (const [i, measure] of column.entries()) traits[i].push(...(measure?.[1] ?? []));
      seen.add(numbers);
    }
  }
  return traits;
}

/** What the `marked` cases have and the `others` lack, completing "only when …". The lab's own words come first. */
export function conditionOf(marked: Case[], others: Case[], names: string[]): string | undefined {
  if (marked.length === 0 || others.length === 0) return undefined;
  const cases = [...marked, ...others];
  const [stated, derived] = [cases.map(({ traits }) => traits ?? []), derivedTraits(cases, names)];
  for (const lucky of [0, Math.min(others.length - 1, Math.floor(marked.length / CASES_FOR_ONE_LUCKY))]) {
    const separating = (traits: string[][]): string[] =>
      [...new Set(traits[0])].filter((trait) => {
        const has = traits.map((some) => some.includes(trait));
        return (
          has.slice(0, marked.length).every(Boolean) && has.filter(Boolean).length <= marked.length + lucky
        );
      });
    const [words, found] = [stated, derived].map(separating);
    if (words.length === 1) return words[0];
    // More than two are a coincidence of few cases.
    if (found.length > 0) return found.length > 2 ? undefined : found.join(" and ");
  }
  return undefined;
}
