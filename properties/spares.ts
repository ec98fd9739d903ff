import { inverse, Matrix, solve as solveSystem } from "ml-matrix";
import type { Shape, Value } from "../harness/values/shape.ts";
import {
  argmin,
  columns,
  dot,
  mean,
  meanSquaredError,
  type Rows,
  range,
  sum,
  type Vector,
  variance,
} from "../reference/arrays.ts";
import { correlations } from "../reference/cross-validation.ts";
import {
  addBiasColumn,
  polynomialDesign,
  polynomialFeatures,
  predictLinear,
  standardize,
} from "../reference/linear.ts";
import { predictNetwork } from "../reference/network.ts";
import { trueFunction } from "../reference/overfitting.ts";
import { INTEGER, MATRIX, NETWORK, NUMBER, VECTOR } from "./steps/step.ts";

export interface Spare {
  shapes: Shape[];
  run(...args: never[]): Value;
}

const spare = (shapes: Shape[], run: Spare["run"]): Spare => ({ shapes, run });

const deviation = (values: Vector): number => Math.sqrt(variance(values));

function scaledDesigns(XTrain: Rows, XOther: Rows, degree: number): Rows[] {
  const { train, other } = standardize(
    polynomialFeatures(XTrain, degree),
    polynomialFeatures(XOther, degree),
  );
  return [train, other].map(addBiasColumn);
}

/** What students commonly give a private function of its own to do, done rightly. */
export const SPARES: Record<string, Spare> = {
  meanSquaredError: spare([VECTOR, VECTOR], meanSquaredError),
  meanSquare: spare([VECTOR], (residuals: Vector) => dot(residuals, residuals) / residuals.length),
  sum: spare([VECTOR], sum),
  mean: spare([VECTOR], mean),
  variance: spare([VECTOR], variance),
  deviation: spare([VECTOR], deviation),
  safeDeviation: spare([VECTOR], (values: Vector) => deviation(values) || 1),
  centre: spare([VECTOR], (values: Vector) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  }),
  argmin: spare([VECTOR], argmin),
  range: spare([INTEGER], range),
  dot: spare([VECTOR, VECTOR], dot),
  subtract: spare([VECTOR, VECTOR], (a: Vector, b: Vector) => a.map((value, i) => value - b[i])),
  transpose: spare([MATRIX], columns),
  matrixTimesVector: spare([MATRIX, VECTOR], predictLinear),
  matrixProduct: spare([MATRIX, MATRIX], (A: Rows, B: Rows) =>
    columns(columns(B).map((column) => predictLinear(A, column))),
  ),
  gram: spare([MATRIX], (X: Rows) => new Matrix(X).transpose().mmul(X).to2DArray()),
  solveSystem: spare([MATRIX, VECTOR], (A: Rows, b: Vector) =>
    solveSystem(A, Matrix.columnVector(b)).to1DArray(),
  ),
  inverse: spare([MATRIX], (A: Rows) => inverse(A).to2DArray()),
  columnMeans: spare([MATRIX], (X: Rows) => columns(X).map(mean)),
  columnDeviations: spare([MATRIX], (X: Rows) => columns(X).map((column) => deviation(column) || 1)),
  columnStatistics: spare([MATRIX], (X: Rows) => [
    columns(X).map(mean),
    columns(X).map((column) => deviation(column) || 1),
  ]),
  polynomialDesign: spare([MATRIX, INTEGER], polynomialDesign),
  scaledDesigns: spare([MATRIX, MATRIX, INTEGER], scaledDesigns),
  predictNetwork: spare([MATRIX, NETWORK], predictNetwork),
  trueValue: spare([NUMBER], trueFunction),
  trueValues: spare([VECTOR], (xs: Vector) => xs.map(trueFunction)),
  correlations: spare([MATRIX, VECTOR], (X: Rows, y: Vector) => correlations({ X, y })),
};

/** These serve in any lab, whether or not it lists them. */
export const BASIC_STEPS = [
  "polynomialFeatures",
  "addBiasColumn",
  "closedFormFit",
  "mseLoss",
  "ridgeFit",
  "standardize",
  "predictPolynomial",
];
