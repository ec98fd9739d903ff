import { type Rows, range, takeRows } from "../../reference/arrays.ts";
import * as reference from "../../reference/index.ts";
import { NOISE_VARIANCE, trueFunction } from "../../reference/overfitting.ts";
import { type Variant, variants } from "./variant.ts";

const { dropout, generateData, initSmallNetwork, kFoldIndices, splitDataset } = reference;

const times = (X: Rows, factor: number): Rows => X.map((row) => row.map((value) => value * factor));

/** These depend on the student's own generator, so rules recognise them by their effect, not by outputs. */
export const DRAWING_MISTAKES: Variant[] = [
  ...variants("splits-overlap", {
    splitDataset(X, y, nVal, nTest, seed) {
      const data = splitDataset(X, y, nVal, nTest, seed);
      return { ...data, train: splitDataset(X, y, nVal, nTest, seed + 1).train };
    },
  }),
  ...variants("targets-misaligned", {
    splitDataset: (X, y, nVal, nTest, seed) => splitDataset(X, y.toReversed(), nVal, nTest, seed),
  }),
  ...variants("not-shuffled", {
    splitDataset(X, y, nVal, nTest) {
      const part = (from: number, to?: number): ReturnType<typeof takeRows> =>
        takeRows(X, y, range(X.length).slice(from, to));
      return { val: part(0, nVal), test: part(nVal, nVal + nTest), train: part(nVal + nTest) };
    },
    kFoldIndices: (n, k) =>
      range(k).map((fold) => range(n).filter((row) => Math.floor((row * k) / n) === fold)),
  }),
  ...variants("seed-ignored", {
    splitDataset: (X, y, nVal, nTest) => splitDataset(X, y, nVal, nTest, 42),
    kFoldIndices: (n, k) => kFoldIndices(n, k, 42),
    initSmallNetwork: (nFeatures, nHidden) => initSmallNetwork(nFeatures, nHidden, 42),
    generateData: (n) => generateData(n, 42),
    dropout: (activations, p, training) => dropout(activations, p, training, 42),
  }),
  ...variants("folds-drop-leftovers", {
    kFoldIndices: (n, k, seed) => kFoldIndices(n, k, seed).map((fold) => fold.slice(0, Math.floor(n / k))),
  }),
  ...variants("symmetric-initialisation", {
    initSmallNetwork(nFeatures, nHidden) {
      const layer = range(nHidden).map(() => 0.1);
      return { W1: range(nFeatures).map(() => layer), b1: layer, W2: layer, b2: 0 };
    },
  }),
  ...variants("variance-for-deviation", {
    generateData(n, seed) {
      const { X, y } = generateData(n, seed);
      return {
        X,
        y: X.map(([x], i) => trueFunction(x) + Math.sqrt(NOISE_VARIANCE) * (y[i] - trueFunction(x))),
      };
    },
  }),
  ...variants(
    "dropout-not-rescaled",
    {
      dropout: (activations, p, training, seed) =>
        times(dropout(activations, p, training, seed), training ? 1 - p : 1),
    },
    { dropout: (activations, p, training, seed) => times(dropout(activations, p, training, seed), 1 - p) },
  ),
  ...variants("dropout-keeps-with-p", {
    dropout: (activations, p, training, seed) => dropout(activations, 1 - p, training, seed),
  }),
];
