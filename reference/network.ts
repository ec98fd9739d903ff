import {
  dot,
  type ErrorCurves,
  errorCurves,
  meanSquaredError,
  type Rows,
  range,
  type Vector,
} from "./arrays.ts";
import { generatorFor, normal } from "./sampling.ts";

export type Network = { W1: Rows; b1: Vector; W2: Vector; b2: number };

export function initSmallNetwork(nFeatures: number, nHidden: number, seed: number): Network {
  const uniform = generatorFor(seed);
  const layer = (fanIn: number): Vector => range(nHidden).map(() => normal(uniform) / Math.sqrt(fanIn));
  return { W1: range(nFeatures).map(() => layer(nFeatures)), b1: layer(1), W2: layer(nHidden), b2: 0 };
}

function hiddenLayer(row: Vector, net: Network): Vector {
  return net.b1.map((bias, unit) =>
    Math.tanh(row.reduce((total, x, j) => total + x * net.W1[j][unit], bias)),
  );
}

export function predictNetwork(X: Rows, net: Network): Vector {
  return X.map((row) => dot(hiddenLayer(row, net), net.W2) + net.b2);
}

export function networkLoss(X: Rows, y: Vector, net: Network): number {
  return meanSquaredError(predictNetwork(X, net), y);
}

export function networkGradients(X: Rows, y: Vector, net: Network): Network {
  const zeros = (): Vector => net.b1.map(() => 0);
  const gradient: Network = { W1: net.W1.map(zeros), b1: zeros(), W2: zeros(), b2: 0 };
  for (const [i, row] of X.entries()) {
    const hidden = hiddenLayer(row, net);
    const outputDelta = (2 * (dot(hidden, net.W2) + net.b2 - y[i])) / X.length;
    gradient.b2 += outputDelta;
    for (let unit = 0; unit < hidden.length; unit++) {
      const hiddenDelta = outputDelta * net.W2[unit] * (1 - hidden[unit] ** 2);
      gradient.W2[unit] += outputDelta * hidden[unit];
      gradient.b1[unit] += hiddenDelta;
      for (let j = 0; j < row.length; j++) gradient.W1[j][unit] += hiddenDelta * row[j];
    }
  }
  return gradient;
}

export function trainNetwork(
  X: Rows,
  y: Vector,
  start: Network,
  steps: number,
  learningRate: number,
): Network {
  const descend = (values: Vector, slopes: Vector): Vector =>
    values.map((value, i) => value - learningRate * slopes[i]);
  let net = start;
  for (let step = 0; step < steps; step++) {
    const gradient = networkGradients(X, y, net);
    net = {
      W1: net.W1.map((row, j) => descend(row, gradient.W1[j])),
      b1: descend(net.b1, gradient.b1),
      W2: descend(net.W2, gradient.W2),
      b2: net.b2 - learningRate * gradient.b2,
    };
  }
  return net;
}

export function sweepNetworkWidth(
  XTrain: Rows,
  yTrain: Vector,
  XVal: Rows,
  yVal: Vector,
  nets: Network[],
  steps: number,
  learningRate: number,
): ErrorCurves {
  return errorCurves(nets, (start) => {
    const net = trainNetwork(XTrain, yTrain, start, steps, learningRate);
    return [networkLoss(XTrain, yTrain, net), networkLoss(XVal, yVal, net)];
  });
}
