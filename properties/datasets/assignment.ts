import { argmin, range, type Split } from "../../reference/arrays.ts";
import { sweepLambda, sweepOrders } from "../../reference/linear.ts";
import { generateData, HIGHEST_ORDER, NOISE_VARIANCE } from "../../reference/overfitting.ts";
import type { LambdaRanges } from "../judges/penalties.ts";
import { certified, type Random, rounded } from "../random.ts";
import { isUShaped, rowsOf } from "./curves.ts";

/** The data of the `overfitting` lab. */
export interface Assignment {
  train: Split;
  val: Split;
}

/** A validation error up to this counts as a good fit. A constant scores about 0.56. */
export const GOOD_FIT = 0.3;
/** Underfitting raises the validation error at least this far above its lowest. */
export const UNDERFIT_RISE = 1.25;

export function drawAssignment(random: Random): Assignment {
  const sample = (rows: number): Split => {
    const { X, y } = generateData(rows, random.seed());
    return { X, y: y.map((target) => rounded(target, 3)) };
  };
  return { train: sample(12), val: sample(120) };
}

/**
 * The same fits with x moved to [-1, 1]. On [0, 1], honest solvers disagree from M = 9; here they agree
 * through M = 11.
 */
export function centredAssignment(random: Random): Assignment {
  const centred = ({ X, y }: Split): Split => ({ X: X.map(([x]) => [2 * x - 1]), y });
  return certified("U over order", () => {
    const { train, val } = drawAssignment(random);
    const data = { train: centred(train), val: centred(val) };
    return isUShaped(sweepOrders(...rowsOf(data), HIGHEST_ORDER).valErrors, 1.5) ? data : undefined;
  });
}

/** From 1e-14 to 100, four to a decade. */
const LAMBDA_GRID = range(65).map((i) => 10 ** (i / 4 - 14));
/** Solvers that drop small singular values act like a penalty of up to 1e-10, even at λ = 0. */
const HIDDEN_PENALTIES = [1e-14, 1e-12, 1e-11, 1e-10];

/** Data that overfit badly with no penalty, in every solver, and the λs that do what the lab asks. */
export function penaltyLesson(random: Random): Assignment & { ranges: LambdaRanges } {
  return certified("overfitted assignment", () => {
    const data = drawAssignment(random);
    const [plain, usual, ...hidden] = sweepLambda(...rowsOf(data), HIGHEST_ORDER, [
      0,
      1e-6,
      ...HIDDEN_PENALTIES,
    ]).valErrors;
    // A penalty too small to do anything must fail on every seed.
    if (Math.min(plain / 2, hidden[0]) <= GOOD_FIT || Math.min(...hidden) < 1.1 * usual) return undefined;

    const { trainErrors, valErrors } = sweepLambda(...rowsOf(data), HIGHEST_ORDER, LAMBDA_GRID);
    const best = argmin(valErrors);
    const fits = valErrors.map((error) => error <= GOOD_FIT);
    const underfits = valErrors.findIndex(
      (error, i) => i > best && error >= UNDERFIT_RISE * valErrors[best] && trainErrors[i] >= NOISE_VARIANCE,
    );
    const [first, last] = [fits.indexOf(true), fits.lastIndexOf(true)];
    // Any search of the usual range must find a good fit.
    const inOnePiece = fits.slice(first, last).every(Boolean) && LAMBDA_GRID[last] >= 1e-3;
    if (!inOnePiece || valErrors[best] > GOOD_FIT / 2) return undefined;
    // Each range is widened by one step of the grid, in the student's favour.
    const ranges = {
      fitsFrom: LAMBDA_GRID[first - 1],
      fitsUpTo: LAMBDA_GRID[last + 1],
      underfitsFrom: LAMBDA_GRID[underfits - 1],
    };
    return { ...data, ranges };
  });
}
