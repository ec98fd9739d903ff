import { columns, dot } from "../../reference/arrays.ts";
import * as reference from "../../reference/index.ts";
import { type Variant, variants } from "./variant.ts";

const { lassoFit, objective } = reference;

const STEP_SIZE = 0.1;

export const PENALISING_MISTAKES: Variant[] = [
  ...variants(
    "lasso-lambda-scaled",
    { lassoFit: (X, y, lam) => lassoFit(X, y, 2 * lam) },
    { lassoFit: (X, y, lam) => lassoFit(X, y, lam / 2) },
    { lassoFit: (X, y, lam) => lassoFit(X, y, lam / y.length) },
    { lassoFit: (X, y, lam) => lassoFit(X, y, (2 * lam) / y.length) },
  ),
  ...variants("penalty-missing", { lassoFit: (X, y) => lassoFit(X, y, 0) }),
  ...variants("stops-after-one-step", {
    lassoFit(X, y, lam) {
      const [bias, ...others] = columns(X).map((column) => (2 * STEP_SIZE * dot(column, y)) / y.length);
      return [bias, ...reference.softThreshold(others, STEP_SIZE * lam)];
    },
  }),
  ...variants("ridge-penalises-bias", {
    // Behind a column of zeros, the bias is penalised like any other weight.
    lassoFit(X, y, lam) {
      const shifted = X.map((row) => [0, ...row]);
      return lassoFit(shifted, y, lam).slice(1);
    },
    objective(X, y, w, lam, norm) {
      const shifted = X.map((row) => [0, ...row]);
      return objective(shifted, y, [0, ...w], lam, norm);
    },
  }),
  ...variants(
    "norm-ignored",
    { objective: (X, y, w, lam) => objective(X, y, w, lam, 1) },
    { objective: (X, y, w, lam) => objective(X, y, w, lam, 2) },
  ),
  ...variants("hard-threshold", {
    softThreshold: (v, t) => v.map((value) => (Math.abs(value) <= t ? 0 : value)),
  }),
];
