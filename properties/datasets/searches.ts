import { argmin, type Rows, range, type Vector } from "../../reference/arrays.ts";
import { hasClearWinner } from "./tables.ts";

/**
 * Three orders of three candidates, with the best last, in the middle and first. In the first order the
 * error rises before it falls, so a search that stops at the first rise misses the best.
 */
export function ordersToSearch<Candidate>(candidates: Candidate[], errors: Vector): Candidate[][] {
  const [best, second, worst] = range(3)
    .sort((a, b) => errors[a] - errors[b])
    .map((i) => candidates[i]);
  return [
    [second, worst, best],
    [worst, best, second],
    [best, worst, second],
  ];
}

export const columnsOf = (table: Rows): Rows => range(table[0].length).map((j) => table.map((row) => row[j]));

export const lowestOfEach = (table: Rows): Vector => table.map((row) => Math.min(...row));

/** Whether the runner-up among the rows has its lowest error in another column than the winner. */
function runnerUpMisleads(table: Rows): boolean {
  const [best, second] = table.toSorted((a, b) => Math.min(...a) - Math.min(...b));
  return argmin(best) !== argmin(second);
}

/** Whether the winner is clear, and is missed by tuning one setting at a time from the runners-up. */
export const needsEveryPair = (errors: Rows): boolean =>
  hasClearWinner(errors.flat(), 1.02) && [errors, columnsOf(errors)].every(runnerUpMisleads);
