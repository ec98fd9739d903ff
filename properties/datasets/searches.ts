import { argmin, columns, type Rows, range, type Split, type Vector } from "../../reference/arrays.ts";
import { highest } from "../../reference/cross-validation.ts";
import { type Random, rounded } from "../random.ts";
import { hasClearWinner, table } from "./tables.ts";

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

export const lowestOfEach = (errors: Rows): Vector => errors.map((row) => Math.min(...row));

/** Whether the runner-up among the rows has its lowest error in another column than the winner. */
function runnerUpMisleads(errors: Rows): boolean {
  const [best, second] = errors.toSorted((a, b) => Math.min(...a) - Math.min(...b));
  return argmin(best) !== argmin(second);
}

const highestAt = (errors: Vector): number => highest(errors, 1)[0];

/** Whether the winner is clear, and is missed by tuning one setting at a time from the runners-up. */
export function needsEveryPair(errors: Rows): boolean {
  // Then an order that suits the columns also makes the error rise and fall along the winner's row.
  const winningRow = errors[argmin(lowestOfEach(errors))];
  const agrees = highestAt(winningRow) === highestAt(lowestOfEach(columns(errors)));
  return agrees && hasClearWinner(errors.flat(), 1.02) && [errors, columns(errors)].every(runnerUpMisleads);
}

/** Above a made-up starting value such as 9999, and below the million that passes for infinity. */
export const LARGE_ERROR = 20_000;

/** Targets in other units, so that an error of this size becomes about `LARGE_ERROR`. */
export const inLargeUnits = (y: Vector, error: number): Vector =>
  y.map((target) => Math.round(target * Math.sqrt(LARGE_ERROR / error)));

/** A parabola with so little noise that no penalty beats any penalty. */
export function cleanParabola(random: Random, rows: number): Split {
  const X = table(random, rows, 1);
  return { X, y: X.map(([x]) => rounded(1 + x + 2 * x ** 2 + random.normal(0.2), 2)) };
}
