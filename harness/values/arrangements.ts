import { lengthsOf } from "./boxes.ts";
import { agrees, firstDifference, numbersIn } from "./numbers.ts";
import type { Value } from "./shape.ts";

/** One wrong result beside the right one. */
export interface Comparison {
  got: Value;
  wanted: Value;
  tolerance: number;
  /** The call's plain arguments, by name. */
  inputs: Record<string, Value>;
}

type Same = (a: Value, b: Value) => boolean;
type Test = (got: Value[], wanted: Value[], same: Same) => boolean;

/** Longer lists are not searched for a permutation, which takes time as the square of their length. */
const LONGEST_SEARCH = 200;

/** Whole numbers agree here and there by chance. */
const FEWEST_WITH_LABELS = 5;

const transposed = (rows: Value[][]): Value[][] => (rows[0] ?? []).map((_, j) => rows.map((row) => row[j]));

const isPermuted: Test = (got, wanted, same) => {
  const left = [...wanted];
  const take = (item: Value): boolean => {
    const at = left.findIndex((other) => same(item, other));
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  return got.length === wanted.length && got.length <= LONGEST_SEARCH && got.every(take);
};

function runningTotals(numbers: Value[]): number[] {
  let sum = 0;
  return numbers.map((number) => {
    sum += Number(number);
    return sum;
  });
}

const isLong = (got: Value[], wanted: Value[]): boolean => got.length === wanted.length && got.length > 1;

/** A sentence, given what one item is called and what several are, and when it holds. */
type Arrangement = [(one: string, several: string) => string, Test];

/** The first that holds is told. */
const ALONG_AN_AXIS: Arrangement[] = [
  [
    (_, several) => `The ${several} are in reverse order.`,
    (got, wanted, same) => same(got.toReversed(), wanted),
  ],
  [(one) => `The last ${one} is missing.`, (got, wanted, same) => same(got, wanted.slice(0, -1))],
  [(one) => `The first ${one} is missing.`, (got, wanted, same) => same(got, wanted.slice(1))],
  [(one) => `There is an extra ${one} at the end.`, (got, wanted, same) => same(got.slice(0, -1), wanted)],
  [(one) => `There is an extra ${one} at the start.`, (got, wanted, same) => same(got.slice(1), wanted)],
  [
    (one) => `Only the first ${one} is there. Does it return inside a loop?`,
    (got, wanted, same) => same(got, wanted.slice(0, 1)),
  ],
  [
    (one) =>
      `Only the last ${one} is there. Is it added after the loop, or is the list started again inside it?`,
    (got, wanted, same) => same(got, wanted.slice(-1)),
  ],
  [
    (one) =>
      `Every ${one} is what the last one should be. Do they all share one object, or one loop variable?`,
    (got, wanted, same) => isLong(got, wanted) && got.every((item) => same(item, wanted[wanted.length - 1])),
  ],
  [
    (one) => `Every ${one} is what the first one should be.`,
    (got, wanted, same) => isLong(got, wanted) && got.every((item) => same(item, wanted[0])),
  ],
  [
    (_, several) => `The ${several} are shifted by one: each is what the next should be.`,
    (got, wanted, same) => isLong(got, wanted) && same(got.slice(0, -1), wanted.slice(1)),
  ],
  [
    (_, several) => `The ${several} are shifted by one: each is what the one before should be.`,
    (got, wanted, same) => isLong(got, wanted) && same(got.slice(1), wanted.slice(0, -1)),
  ],
  [(_, several) => `The ${several} are right, but in another order.`, isPermuted],
  [
    () => "Each entry includes those before it. Is a total not reset inside a loop?",
    (got, wanted, same) => same(got, runningTotals(wanted)),
  ],
  [
    (one) => `Only the last ${one} is wrong.`,
    (got, wanted, same) => isLong(got, wanted) && same(got.slice(0, -1), wanted.slice(0, -1)),
  ],
  [
    (one) => `Only the first ${one} is wrong.`,
    (got, wanted, same) => isLong(got, wanted) && same(got.slice(1), wanted.slice(1)),
  ],
];

/** These rest on one item, and one label is often right by chance. */
const BY_ONE_ITEM: Arrangement[] = [
  [
    (one) => `The first ${one} is right, and some later ones are not.`,
    (got, wanted, same) => isLong(got, wanted) && same(got[0], wanted[0]),
  ],
  [
    (one) => `The last ${one} is right, and earlier ones are not.`,
    (got, wanted, same) => isLong(got, wanted) && same(got[got.length - 1], wanted[wanted.length - 1]),
  ],
];

const isMatrix = (value: Value): boolean => lengthsOf(value)?.length === 2;

/** How right numbers came to be in wrong places, or which places are wrong, if that is alike in every comparison. */
export function describeArrangement(comparisons: Comparison[]): string | undefined {
  if (!comparisons.every(({ got, wanted }) => Array.isArray(got) && Array.isArray(wanted))) return undefined;
  const areLabels = comparisons.every(({ wanted }) => numbersIn(wanted).every(Number.isInteger));
  if (areLabels && comparisons.length < FEWEST_WITH_LABELS) return undefined;
  const holds = (test: Test, turn: (value: Value[][]) => Value[] = (value) => value): boolean =>
    comparisons.every(({ got, wanted, tolerance }) =>
      test(turn(got as Value[][]), turn(wanted as Value[][]), (a, b) => agrees(a, b, tolerance)),
    );
  const areMatrices = comparisons.every(({ got, wanted }) => isMatrix(got) && isMatrix(wanted));
  if (areMatrices && holds((got, wanted, same) => same(transposed(got as Value[][]), wanted)))
    return "Rows and columns are transposed.";
  for (const [says, test] of areLabels ? ALONG_AN_AXIS : [...ALONG_AN_AXIS, ...BY_ONE_ITEM]) {
    if (holds(test)) return areMatrices ? says("row", "rows") : says("entry", "entries");
    if (areMatrices && holds(test, transposed)) return says("column", "columns");
  }
  const isReshaped = ({ got, wanted, tolerance }: Comparison): boolean =>
    !firstDifference(numbersIn(got), numbersIn(wanted), tolerance);
  return comparisons.every(isReshaped) ? "The numbers are right, but are grouped wrongly." : undefined;
}
