import { columns, dot, range, type Split, type Vector } from "../../../reference/arrays.ts";
import { lassoFit, objective } from "../../../reference/bias-variance.ts";
import { ridgeFit } from "../../../reference/linear.ts";
import { type Random, rounded } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { plotted } from "./data.ts";

const ROWS = 40;
const NOISE_DEVIATION = 0.3;
const TRUE_WEIGHTS = [0.5, 1.5, -1, 0.5, -0.2, 0];
const LAMBDAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10];

/** Independent features, on which every lasso solver is quick and all of them agree. */
function sparseData(random: Random): Split {
  const X = range(ROWS).map(() => TRUE_WEIGHTS.map((_, j) => (j === 0 ? 1 : rounded(random.normal(), 2))));
  return { X, y: plotted(X.map((row) => dot(row, TRUE_WEIGHTS) + random.normal(NOISE_DEVIATION))) };
}

/** The lab's ridge weighs λ against the sum of squares, and these figures against their mean. */
function ridgeWeights({ X, y }: Split, lam: number): Vector {
  return ridgeFit(X, y, lam * X.length);
}

export function lassoFigures(random: Random): FigurePlan[] {
  const { X, y } = sparseData(random);
  const probes = LAMBDAS.map((lam) => ({ args: [X, y, lam], expected: plotted(lassoFit(X, y, lam)) }));
  const ridgePaths = columns(LAMBDAS.map((lam) => plotted(ridgeWeights({ X, y }, lam)))).slice(1);
  return [{ kind: "weight-paths", lambdas: LAMBDAS, probes, ridgePaths }];
}

export function objectiveFigures(random: Random): FigurePlan[] {
  const { X, y } = sparseData(random);
  const models = [
    { model: "lasso", norm: 1, weightsAt: (lam: number) => lassoFit(X, y, lam) },
    { model: "ridge", norm: 2, weightsAt: (lam: number) => ridgeWeights({ X, y }, lam) },
  ];
  return models.map(({ model, norm, weightsAt }) => {
    const probes = LAMBDAS.map((lam) => {
      const w = plotted(weightsAt(lam));
      return { args: [X, y, w, lam, norm], expected: objective(X, y, w, lam, norm) };
    });
    return { kind: "objective", model, lambdas: LAMBDAS, probes };
  });
}

export function dropoutFigures(random: Random): FigurePlan[] {
  return [{ kind: "dropout", units: 20, p: 0.3, seeds: range(10).map(() => random.seed()) }];
}
