import { type Rows, range, type Split } from "../../reference/arrays.ts";
import { polynomialDesign } from "../../reference/linear.ts";
import type { Random } from "../random.ts";
import { conditionOf, scaledCondition, toleranceFor } from "./conditioning.ts";
import { split, withConstantColumn } from "./tables.ts";

/** A recipe's `penalty` indexes these, so that it shrinks toward no penalty. */
export const LAMBDAS = [0, 1, 0.3, 2.5, 10];

/** Powers of a held-out row magnify what an optimiser at its defaults leaves in the weights, to 4e-4. */
const MAGNIFIED = 1e-3;

export const SEVERAL_COLUMNS = "X has more than one column";
export const CONSTANT_COLUMN = "a column is constant";
export const PENALISED = "a λ is above 0";

type Range = [number, number];

export const SCALED_SIZES = {
  columns: [1, 2] as Range,
  degree: [1, 4] as Range,
  /** Training rows beyond the number of weights. */
  spareRows: [2, 8] as Range,
  heldOutRows: [1, 6] as Range,
  penalty: [0, LAMBDAS.length - 1] as Range,
  constant: [0, 1] as Range,
};

export type ScaledSize = Record<keyof typeof SCALED_SIZES, number>;

export const SCALED_CORNERS: Array<Partial<ScaledSize>> = [
  { columns: 1, degree: 1, heldOutRows: 1, penalty: 1, constant: 0 },
  { columns: 1, degree: 3, heldOutRows: 4, penalty: 0, constant: 0 },
  { columns: 2, degree: 2, heldOutRows: 3, penalty: 3, constant: 0 },
  { columns: 2, degree: 2, heldOutRows: 4, penalty: 2, constant: 1 },
  // More weights than rows, which only the penalty makes solvable.
  { columns: 1, degree: 6, spareRows: -2, heldOutRows: 5, penalty: 4, constant: 0 },
];

export interface ScaledProblem {
  train: Split;
  heldOut: Split;
  tolerance: number;
  traits: Record<string, boolean>;
}

/** The tolerance for the scaled model on these training sets, if all are well conditioned. */
export function scaledTolerance(trainingSets: Rows[], degree: number, lambdas: number[]): number | undefined {
  const extremes = new Set([Math.min(...lambdas), Math.max(...lambdas)]);
  const conditions = trainingSets.flatMap((X) => [...extremes].map((lam) => scaledCondition(X, degree, lam)));
  const tolerance = toleranceFor(Math.max(...conditions));
  return tolerance !== undefined && degree > 1 ? Math.max(tolerance, MAGNIFIED) : tolerance;
}

/** A constant column needs a penalty to be solvable, and another column to leave something to fit. */
export const hasConstant = (size: Pick<ScaledSize, "constant" | "columns">, lambdas: number[]): boolean =>
  size.constant === 1 && size.columns > 1 && !lambdas.includes(0);

export function scaledProblem(
  size: ScaledSize,
  lambdas: number[],
  random: Random,
): ScaledProblem | undefined {
  const constant = hasConstant(size, lambdas);
  const drawn = split(random, size.columns * size.degree + 1 + size.spareRows, size.columns);
  const train = constant ? { ...drawn, X: withConstantColumn(random, drawn.X) } : drawn;
  const tolerance = scaledTolerance([train.X], size.degree, lambdas);
  if (tolerance === undefined) return undefined;
  const traits = {
    [CONSTANT_COLUMN]: constant,
    [SEVERAL_COLUMNS]: size.columns > 1,
    [PENALISED]: lambdas.some((lam) => lam > 0),
    "there is one held-out row": size.heldOutRows === 1,
  };
  return { train, heldOut: split(random, size.heldOutRows, size.columns), tolerance, traits };
}

/** A penalty followed by others in no particular order, so that a result cannot rely on one. */
export function lambdasFrom(penalty: number, count: number, random: Random): number[] {
  const others = random.shuffled(LAMBDAS.slice(1).filter((lam) => lam !== LAMBDAS[penalty]));
  return random.shuffled([LAMBDAS[penalty], ...others.slice(0, count - 1)]);
}

/** Training sets of different sizes for unregularised polynomial fits, if all are well conditioned. */
export function plainProblem(
  size: { columns: number; degree: number; spareRows: number },
  sets: number,
  random: Random,
): { trainingSets: Split[]; tolerance: number } | undefined {
  const rows = size.columns * size.degree + 1 + size.spareRows;
  const trainingSets = range(sets).map((i) => split(random, rows + (i % 2), size.columns));
  const condition = Math.max(...trainingSets.map(({ X }) => conditionOf(polynomialDesign(X, size.degree))));
  const tolerance = toleranceFor(condition, 1000);
  return tolerance === undefined ? undefined : { trainingSets, tolerance };
}
