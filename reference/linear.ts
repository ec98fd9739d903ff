import { Matrix, QrDecomposition } from "ml-matrix";
import {
  columns,
  dot,
  type ErrorCurves,
  errorCurves,
  mean,
  meanSquaredError,
  type Rows,
  range,
  type Vector,
  variance,
} from "./arrays.ts";

export function polynomialFeatures(X: Rows, degree: number): Rows {
  const powers = range(degree).map((i) => i + 1);
  return X.map((row) => powers.flatMap((power) => row.map((x) => x ** power)));
}

export function addBiasColumn(X: Rows): Rows {
  return X.map((row) => [1, ...row]);
}

export const polynomialDesign = (X: Rows, degree: number): Rows =>
  addBiasColumn(polynomialFeatures(X, degree));

export const predictLinear = (X: Rows, w: Vector): Vector => X.map((row) => dot(row, w));

/** By QR, because forming XᵀX would square the condition number. */
export function closedFormFit(X: Rows, y: Vector): Vector {
  return new QrDecomposition(X).solve(Matrix.columnVector(y)).to1DArray();
}

export function mseLoss(X: Rows, y: Vector, w: Vector): number {
  return meanSquaredError(predictLinear(X, w), y);
}

/** One row per weight after the bias, whose squared residual against a target of 0 is λ·w[j]². */
export function penaltyRows(width: number, lam: number): Rows {
  return range(width - 1).map((i) => range(width).map((j) => (j === i + 1 ? Math.sqrt(lam) : 0)));
}

export function ridgeFit(X: Rows, y: Vector, lam: number): Vector {
  const penalty = penaltyRows(X[0].length, lam);
  return closedFormFit([...X, ...penalty], [...y, ...penalty.map(() => 0)]);
}

export function standardize(XTrain: Rows, XOther: Rows): { train: Rows; other: Rows } {
  const features = columns(XTrain);
  const means = features.map(mean);
  const deviations = features.map((feature) => Math.sqrt(variance(feature)) || 1);
  const scale = (X: Rows): Rows => X.map((row) => row.map((x, j) => (x - means[j]) / deviations[j]));
  return { train: scale(XTrain), other: scale(XOther) };
}

export function predictPolynomial(
  XTrain: Rows,
  yTrain: Vector,
  XNew: Rows,
  degree: number,
  lam: number,
): Vector {
  const { train, other } = standardize(polynomialFeatures(XTrain, degree), polynomialFeatures(XNew, degree));
  return predictLinear(addBiasColumn(other), ridgeFit(addBiasColumn(train), yTrain, lam));
}

export function sweepOrders(
  XTrain: Rows,
  yTrain: Vector,
  XVal: Rows,
  yVal: Vector,
  maxOrder: number,
): ErrorCurves {
  return errorCurves(range(maxOrder + 1), (order) => {
    const design = polynomialDesign(XTrain, order);
    const w = closedFormFit(design, yTrain);
    return [mseLoss(design, yTrain, w), mseLoss(polynomialDesign(XVal, order), yVal, w)];
  });
}

export function sweepPolynomialComplexity(
  XTrain: Rows,
  yTrain: Vector,
  XVal: Rows,
  yVal: Vector,
  maxDegree: number,
): ErrorCurves {
  const { trainErrors, valErrors } = sweepOrders(XTrain, yTrain, XVal, yVal, maxDegree);
  return { trainErrors: trainErrors.slice(1), valErrors: valErrors.slice(1) };
}

export function sweepLambda(
  XTrain: Rows,
  yTrain: Vector,
  XVal: Rows,
  yVal: Vector,
  degree: number,
  lambdas: number[],
): ErrorCurves {
  const scaled = standardize(polynomialFeatures(XTrain, degree), polynomialFeatures(XVal, degree));
  const [train, val] = [addBiasColumn(scaled.train), addBiasColumn(scaled.other)];
  return errorCurves(lambdas, (lam) => {
    const w = ridgeFit(train, yTrain, lam);
    return [mseLoss(train, yTrain, w), mseLoss(val, yVal, w)];
  });
}
