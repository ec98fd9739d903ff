import { type Figure, shortNumber, type Tone } from "../../../harness/paper/figure.ts";
import {
  answersTo,
  entryOf,
  type FigureContext,
  fieldOf,
  isBlank,
  isComplete,
  type Probe,
} from "../student.ts";
import { type Compared, comparedAcross, stacked, withExpected } from "./series.ts";
import { LAMBDA_AXIS } from "./sweep.ts";

/** The weights that lasso and ridge give over λ. */
export interface WeightPathsPlan {
  kind: "weight-paths";
  lambdas: number[];
  /** One call of `lassoFit` for each λ. */
  probes: Probe[];
  /** One row for each weight after the bias: its value under ridge at each λ. */
  ridgePaths: number[][];
}

/** Loss and penalty over λ. */
export interface ObjectivePlan {
  kind: "objective";
  model: string;
  lambdas: number[];
  /** One call of `objective` for each λ, at the weights that minimise it. */
  probes: Probe[];
}

const TONES: Tone[] = ["blue", "orange", "green", "purple", "red"];

export async function drawWeightPaths(plan: WeightPathsPlan, context: FigureContext): Promise<Figure[]> {
  const { lambdas, probes, ridgePaths } = plan;
  const answers = await answersTo(context, "lassoFit", probes);
  const lasso = ridgePaths.map((_, j) => comparedAcross(probes, answers, (w) => entryOf(w, j + 1)));
  if (lasso.some(({ actual }) => isBlank(actual))) return [];
  const middle = Math.floor(lambdas.length / 2);
  const zeros = lasso.filter(({ actual }) => actual[middle] === 0).length;
  const ridge = ridgePaths.map((actual) => ({ actual, expected: [] }));
  return [
    {
      title: "Lasso weights over λ",
      caption: `From your lassoFit. At λ = ${shortNumber(lambdas[middle])} it sets ${zeros} of ${lasso.length} weights to exactly zero. Lasso drops the least useful features first.`,
      ...pathsOf(lambdas, lasso),
    },
    {
      title: "Ridge weights over λ",
      caption:
        "For comparison: the weights that minimise MSE + λ·Σw² on the same data. Ridge shrinks them all, and none reaches zero.",
      ...pathsOf(lambdas, ridge),
    },
  ];
}

function pathsOf(x: number[], paths: Compared[]): Pick<Figure, "x" | "y" | "series"> {
  return {
    x: LAMBDA_AXIS,
    y: { label: "Weight" },
    series: paths.flatMap((path, j) =>
      withExpected({ label: `w[${j + 1}]`, mark: "line", tone: TONES[j], x }, path, 1),
    ),
  };
}

export async function drawObjective(plan: ObjectivePlan, context: FigureContext): Promise<Figure[]> {
  const { lambdas: x, probes, model } = plan;
  const answers = await answersTo(context, "objective", probes);
  const [loss, penalty, total] = ["dataLoss", "penalty", "total"].map((field) =>
    comparedAcross(probes, answers, (answer) => fieldOf(answer, field)),
  );
  if (!isComplete(loss.actual) || !isComplete(penalty.actual)) return [];
  const { bands } = stacked(x, [
    { label: "Data loss", tone: "blue", y: loss.actual },
    { label: "Penalty", tone: "orange", y: penalty.actual },
  ]);
  return [
    {
      title: `Loss and penalty: ${model}`,
      caption: `From your objective, at the best ${model} weights for each λ. As λ grows the model accepts a worse fit in return for smaller weights.`,
      x: LAMBDA_AXIS,
      y: { label: "Objective" },
      series: [...bands, ...withExpected({ label: "Total", mark: "line", tone: "purple", x }, total)],
    },
  ];
}
