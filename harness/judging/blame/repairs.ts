/** Guesses at what one of a student's private functions was meant to do. A guess counts only once steps pass with it. */

import type { Evidence, Solution } from "../../paper/interview.ts";
import type { Mend } from "../../sandbox/contract.ts";
import { plain } from "../../values/boxes.ts";
import {
  agrees,
  firstDifference,
  mapNumbers,
  numbersIn,
  REPEAT_TOLERANCE,
  valueAt,
} from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";

export interface Repair {
  answer: Mend["answer"];
  /** The function of the solution that does the work. */
  spare?: string;
}

/** One call of the function, and what it gave. */
export interface Heard {
  args: Value[];
  own?: Value;
}

/** Students order a few arguments as they like. */
const MAX_REORDERED = 3;
const COMPARED_CALLS = 4;

function ordersOf(positions: number[]): number[][] {
  if (positions.length < 2 || positions.length > MAX_REORDERED) return [positions];
  return positions.flatMap((first) =>
    ordersOf(positions.filter((other) => other !== first)).map((rest) => [first, ...rest]),
  );
}

/** The right numbers in the student's own layout, where they are as many. */
function laidOutLike(value: Value, own: Value | undefined): Value {
  const numbers = numbersIn(value);
  if (own === undefined || numbersIn(own).length !== numbers.length) return value;
  let next = 0;
  return mapNumbers(own, () => numbers[next++]);
}

function bySpare(solution: Solution, spare: string, order: number[]): Repair {
  return {
    spare,
    async answer(args, own) {
      if (args.length !== order.length) return undefined;
      const boxed = await solution.solve(
        spare,
        order.map((position) => args[position]),
      );
      const value = boxed === undefined || boxed === null ? undefined : plain(boxed);
      return value === undefined || !numbersIn(value).every(Number.isFinite)
        ? undefined
        : laidOutLike(value, own);
    },
  };
}

/** Slips in the last stroke of a formula. `n` is the length of the function's first list. */
const CORRECTIONS: Array<(own: number, n: number) => number> = [
  (own) => own,
  (own, n) => own / n,
  (own, n) => own * n,
  (own, n) => (own * (n - 1)) / n,
  (own, n) => (own * n) / (n - 1),
  (own) => own ** 2,
  Math.sqrt,
];

const lengthIn = (args: Value[]): number => args.find(Array.isArray)?.length ?? 1;

/** Where a step's wrong number is the very one that the function gave, the expected one shows what it should give. */
function corrections(heard: Heard[], { actual = null, expected = null, tolerance = 0 }: Evidence): Repair[] {
  const path = firstDifference(actual, expected, Math.max(tolerance, REPEAT_TOLERANCE));
  const [got, wanted] = [actual, expected].map((value) => path && valueAt(value, path));
  const call = heard.find(({ own }) => own === got);
  if (!call || typeof got !== "number" || typeof wanted !== "number") return [];
  const scaled = CORRECTIONS.map((correct) => {
    const factor = wanted / correct(got, lengthIn(call.args));
    return (own: number, n: number) => factor * correct(own, n);
  });
  return [...scaled, (own: number) => own + wanted - got].map((correct) => ({
    answer: async (args, own) => (typeof own === "number" ? correct(own, lengthIn(args)) : undefined),
  }));
}

/** The repairs that fit these calls and would change something, from a failing case with this evidence. */
export async function repairsFor(
  heard: Heard[],
  evidence: Evidence,
  solution: Solution | undefined,
  spares: string[],
): Promise<Repair[]> {
  const calls = heard.slice(0, COMPARED_CALLS);
  if (calls.length === 0) return [];
  const orders = ordersOf([...calls[0].args.keys()]);
  const repairs: Repair[] = [];
  let doesAKnownJob = false;
  for (const repair of solution
    ? spares.flatMap((spare) => orders.map((order) => bySpare(solution, spare, order)))
    : []) {
    const changes: boolean[] = [];
    for (const { args, own } of calls) {
      const value = await repair.answer(args, own);
      const isOtherKind = own !== undefined && (typeof own === "number") !== (typeof value === "number");
      if (value === undefined || isOtherKind) break;
      changes.push(own === undefined || !agrees(own, value, REPEAT_TOLERANCE));
    }
    if (changes.length < calls.length) continue;
    if (changes.includes(true)) repairs.push(repair);
    else doesAKnownJob = true;
  }
  // Correcting a function that is right would excuse callers that each make the same mistake.
  return doesAKnownJob ? repairs : [...repairs, ...corrections(heard, evidence)];
}
