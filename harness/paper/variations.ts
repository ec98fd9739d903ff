import { boxOf, leavesOf, lengthsOf, plain } from "../values/boxes.ts";
import { entriesIn, mapNumbers, numbersIn, total, valueAt, withValueAt } from "../values/numbers.ts";
import { inputsIn } from "../values/parts.ts";
import type { Value } from "../values/shape.ts";
import type { Case, Variation } from "./cases.ts";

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
  if (!lengthsOf(value) || leavesOf(value).every(Number.isInteger))
    return [["the order of", value.toReversed()]];
  const all = shrunk(value) as Value[];
  const taken = (list: Value, from: Value, end: number): Value =>
    (list as Value[]).with(end, (from as Value[]).at(end) ?? null);
  const [item, width] = Array.isArray(value[0]) ? ["row", value[0].length] : ["entry", 1];
  const pieces = Object.entries({ last: -1, first: 0 }).flatMap(([name, end]) => {
    const row: [string, Value] = [`the ${name} ${item} of`, taken(value, all, end)];
    if (width === 1) return [row];
    const column: [string, Value] = [
      `the ${name} column of`,
      value.map((each, i) => taken(each, all[i], end)),
    ];
    return [column, row];
  });
  return [[undefined, all], ...(value.length > 1 ? pieces : [])];
}

type Slips = Record<string, (number: number) => number>;

const NEGATED: Slips = { "had the opposite sign": (number) => -number };
const OF_A_COUNT: Slips = {
  "were 1 lower": (count) => Math.max(0, count - 1),
  "were 1 higher": (count) => count + 1,
};
const OF_A_NUMBER: Slips = {
  "were twice as large": (number) => 2 * number,
  "were half as large": (number) => number / 2,
  "were squared": (number) => number ** 2,
  "were its own square root": (number) => Math.sqrt(Math.abs(number)),
  ...NEGATED,
};

/** What code with a wrong sign, factor or loop bound makes of an input. */
function slipsOf(value: Value): Array<[asIf: string, changed: Value]> {
  const isData = boxOf(value) ? boxOf(value)?.$ === "array" : Array.isArray(value);
  if (isData ? numbersIn(value).every(Number.isInteger) : typeof plain(value) !== "number") return [];
  const slips = isData ? NEGATED : Number.isInteger(value) ? OF_A_COUNT : OF_A_NUMBER;
  return Object.entries(slips).map(([asIf, slip]) => [asIf, mapNumbers(value, slip)]);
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
      const numbers = inputs
        .map(({ path }) => plain(valueAt(base.args, path)))
        .filter((value) => typeof value === "number");
      // A penalty of 0 hides what it multiplies, and a degree of 1 what it repeats.
      const worths = numbers.map((number) =>
        number === 0 || number === 1 ? -1 : Number(!Number.isInteger(number)),
      );
      return { base, inputs, calls, worth: calls.length + total(worths) };
    });
  const [best] = plans.toSorted((a, b) => b.worth - a.worth);
  if (!best) return undefined;
  const { base, inputs, calls } = best;
  const wholeFirst = calls.toSorted((a, b) => Number(Boolean(a.piece)) - Number(Boolean(b.piece)));
  const slips = inputs.flatMap(({ name, path }) =>
    slipsOf(valueAt(base.args, path)).map(([asIf, changed]) => ({
      input: name,
      asIf,
      args: withValueAt(base.args, path, changed) as Value[],
    })),
  );
  return { base, calls: [...wholeFirst.slice(0, MOST_VARIATIONS), ...slips] };
}

export const isUsable = (result: Value | undefined): result is Value =>
  result !== undefined && result !== null && numbersIn(result).every(Number.isFinite);
