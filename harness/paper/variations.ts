import { boxOf, leavesOf, lengthsOf, plain } from "../values/boxes.ts";
import { entriesIn, mapNumbers, numbersIn, valueAt, withValueAt } from "../values/numbers.ts";
import { inputsIn } from "../values/parts.ts";
import type { Value } from "../values/shape.ts";
import type { Case } from "./cases.ts";

/** A case with one thing changed. It never decides a check, so it need not be certified. */
export interface Variation {
  input: string;
  /** Such as "the last row of". Without it, all of the input changed. */
  piece?: string;
  args: Value[];
  expected: Value;
}

export interface Variations {
  /** The case that they start from. */
  base: Pick<Case, "args" | "expected" | "tolerance">;
  varied: Variation[];
}

const MOST_VARIATIONS = 20;
const LARGEST_BASE = 400;

/** Each number a little nearer to zero, and no two by the same factor, so that signs and ranges are kept. */
function shrunk(value: Value): Value {
  let turn = 0;
  return mapNumbers(value, (number) => Number((number * (0.55 + ((turn++ * 0.17) % 0.4))).toPrecision(3)));
}

function changesOf(value: Value): Array<[piece: string | undefined, changed: Value]> {
  const box = boxOf(value);
  if (box) {
    if (box.$ === "float") return [[undefined, box.data ? shrunk(box.data) : 0.5]];
    return box.$ === "array" ? changesOf(box.data).map(([piece, data]) => [piece, { ...box, data }]) : [];
  }
  if (typeof value === "boolean") return [[undefined, !value]];
  if (typeof value === "number") {
    return [[undefined, Number.isInteger(value) ? value + (value > 1 ? -1 : 1) : shrunk(value)]];
  }
  if (!Array.isArray(value)) return [];
  // Indices and labels must stay what they are.
  if (!lengthsOf(value) || leavesOf(value).every(Number.isInteger)) return [[undefined, value.toReversed()]];
  const atEnd = (list: Value, end: number): Value =>
    (list as Value[]).with(end, shrunk((list as Value[]).at(end) ?? null));
  const [item, width] = Array.isArray(value[0]) ? ["row", value[0].length] : ["entry", 1];
  const pieces = Object.entries({ last: -1, first: 0 }).flatMap(([name, end]): Array<[string, Value]> => {
    const column: [string, Value] = [
      `the ${name} column of`,
      width > 1 ? value.map((row) => atEnd(row, end)) : null,
    ];
    return [...(width > 1 ? [column] : []), [`the ${name} ${item} of`, atEnd(value, end)]];
  });
  return [[undefined, shrunk(value)], ...(value.length > 1 ? pieces : [])];
}

/** The calls to put to the solution, starting from the case in which the most can be seen to matter. */
export function variationsFrom<Base extends Case>(
  cases: Base[],
  names: string[],
): { base: Base; calls: Array<Omit<Variation, "expected">> } | undefined {
  const plans = cases
    .filter(({ args, isDelicate }) => !isDelicate && entriesIn(args) <= LARGEST_BASE)
    .map((base) => {
      const inputs = inputsIn(base.args, names);
      const calls = inputs.flatMap(({ name, path }) =>
        changesOf(valueAt(base.args, path)).map(([piece, changed]) => ({
          input: name,
          piece,
          args: withValueAt(base.args, path, changed) as Value[],
        })),
      );
      // A penalty of 0 hides what it multiplies, and a degree of 1 what it repeats.
      const idle = inputs.filter(({ path }) => [0, 1].includes(plain(valueAt(base.args, path)) as number));
      return { base, calls, worth: calls.length - idle.length };
    });
  const [best] = plans.toSorted((a, b) => b.worth - a.worth);
  if (!best) return undefined;
  const wholeFirst = best.calls.toSorted((a, b) => Number(Boolean(a.piece)) - Number(Boolean(b.piece)));
  return { base: best.base, calls: wholeFirst.slice(0, MOST_VARIATIONS) };
}

export const isUsable = (result: Value | undefined): result is Value =>
  result !== undefined && result !== null && numbersIn(result).every(Number.isFinite);
