import { addBiasColumn } from "../../reference/linear.ts";
import { LEAK_MODEL, scalerInRows } from "../checks/leaks.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import { drawAssignment } from "../datasets/assignment.ts";
import { conditionOf, toleranceFor } from "../datasets/conditioning.ts";
import {
  LAMBDAS,
  PENALISED,
  SCALED_CORNERS,
  SCALED_SIZES,
  scaledProblem,
  scaledTolerance,
} from "../datasets/problems.ts";
import { column, split, table, targets, vector } from "../datasets/tables.ts";
import { fitFigures } from "../figures/plans/polynomials.ts";
import { CPU_SECONDS, INTEGER, MATRIX, NUMBER, parameters, SCALED_MODEL, type Step, VECTOR } from "./step.ts";

export const closedFormFit: Step = {
  name: "closedFormFit",
  parameters: parameters({ X: MATRIX, y: VECTOR }),
  returns: VECTOR,
  summary: "The least-squares weights `w`, one for each column of X.",
  details: [
    "X is used as it is given: add no bias column. Any solver will do, an explicit inverse of XᵀX included.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The weights minimise the squared error of Xw against y.",
      hint: "At the minimum, the residuals Xw − y are orthogonal to every column of X.",
      sizes: { columns: [1, 5], spareRows: [1, 8], bias: [0, 1] },
      corners: [
        { columns: 1, bias: 0 },
        { columns: 3, spareRows: 0 },
        { columns: 2, bias: 1 },
        { columns: 6, spareRows: 20, bias: 0 },
      ],
      draw(size, random) {
        const { X, y } = split(random, size.columns + size.spareRows, size.columns - size.bias);
        const design = size.bias ? addBiasColumn(X) : X;
        const tolerance = toleranceFor(conditionOf(design), 30);
        const traits = { "X has no column of ones": !size.bias, "X is not square": size.spareRows > 0 };
        return tolerance === undefined ? undefined : { args: [design, y], tolerance, traits };
      },
      // As badly scaled as high powers are, so that a solver which drops weak directions fails here.
      extra: ({ random }) => [
        {
          args: [
            addBiasColumn(column(-4000, -1000, 2000, 5000)),
            targets(random("units"), 4).map((y) => y + 5),
          ],
          tolerance: toleranceFor(1),
          traits: { "the columns are in very different units": true, "X is not square": true },
        },
      ],
    }),
  ],
};

export const mseLoss: Step = {
  name: "mseLoss",
  parameters: parameters({ X: MATRIX, y: VECTOR, w: VECTOR }),
  returns: NUMBER,
  summary: "The MSE of the predictions `Xw`.",
  details: ["MSE is the mean of the squared residuals, with no factor ½."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The loss is the mean of the squared residuals.",
      hint: "There is one residual for each row of X.",
      sizes: { rows: [1, 9], columns: [1, 4] },
      corners: [{ rows: 1 }, { rows: 3, columns: 3 }, { rows: 5, columns: 1 }, { rows: 23, columns: 2 }],
      draw: ({ rows, columns }, random) => ({
        args: [table(random, rows, columns), targets(random, rows), vector(random, columns)],
      }),
    }),
  ],
};

/** The further from 0 that the points start, the worse the condition: 7.5 from 1, and 29 from 4. */
const fallingLine = (start: number, tolerance: number | undefined): DrawnCase => ({
  args: [addBiasColumn(column(start, start + 1, start + 2, start + 3)), [5, 3, 2.5, 0.5], 0],
  tolerance,
  traits: { "X is not square": true },
});

export const ridgeFit: Step = {
  name: "ridgeFit",
  parameters: parameters({ X: MATRIX, y: VECTOR, lam: NUMBER }),
  returns: VECTOR,
  summary: "The ridge weights `w`, which minimise `‖Xw − y‖² + λ·Σ w[j]²` over `j ≥ 1`.",
  details: [
    "Column 0 of X is already the bias column, and its weight is never penalised.",
    "λ may be 0. With λ above 0, X may have more columns than rows.",
  ],
  cpuSeconds: CPU_SECONDS.manyFits,
  checks: [
    valuesCheck({
      title: "The weights minimise the squared error plus λ times the squared weights after the bias.",
      hint: "With λ = 0 this is least squares. With a huge λ, only the bias is left, at the mean of y.",
      sizes: { features: [1, 4], spareRows: [1, 8], penalty: [0, LAMBDAS.length - 1] },
      corners: [
        { features: 2, penalty: 0 },
        { features: 1, penalty: 3 },
        { features: 3, spareRows: 0, penalty: 2 },
        { features: 5, spareRows: -2, penalty: 1 },
        { features: 3, spareRows: 15, penalty: 4 },
      ],
      draw(size, random) {
        const { X, y } = split(random, size.features + 1 + size.spareRows, size.features);
        const [design, lam] = [addBiasColumn(X), LAMBDAS[size.penalty]];
        const tolerance = toleranceFor(conditionOf(design, lam), 7);
        const traits = {
          [PENALISED]: lam > 0,
          "X is not square": size.spareRows !== 0,
          "X has more columns than rows": size.spareRows < 0,
        };
        return tolerance === undefined ? undefined : { args: [design, y, lam], tolerance, traits };
      },
      // Both are harder than any drawn case, so the seed does not decide whether a solver has run long enough.
      // The second is as hard as most that its callers meet, and asks for less.
      extra: () => [fallingLine(1, toleranceFor(1)), fallingLine(4, 5e-3)],
    }),
  ],
};

const extrapolatedLine = (lastTarget: number): DrawnCase => ({
  args: [column(0, 1, 3), [1, 2, lastTarget], column(-9, 12), 1, 0.3],
  tolerance: toleranceFor(1),
  traits: { "a new row lies far outside the training rows": true },
});

export const predictPolynomial: Step = {
  name: "predictPolynomial",
  parameters: parameters({ XTrain: MATRIX, yTrain: VECTOR, XNew: MATRIX, degree: INTEGER, lam: NUMBER }),
  returns: VECTOR,
  summary: "The scaled model's prediction for each row of `XNew`.",
  details: [SCALED_MODEL],
  cpuSeconds: CPU_SECONDS.manyFits,
  checks: [
    valuesCheck({
      title: "The predictions are those of the scaled model.",
      hint: "New rows go through the same powers, the same scaling and the same bias column as the training rows.",
      sizes: SCALED_SIZES,
      corners: SCALED_CORNERS,
      draw(size, random) {
        const lam = LAMBDAS[size.penalty];
        const problem = scaledProblem(size, [lam], random);
        return (
          problem && {
            ...problem,
            args: [problem.train.X, problem.train.y, problem.heldOut.X, size.degree, lam],
          }
        );
      },
      extra({ random }) {
        const { train, val } = drawAssignment(random("assignment"));
        const XNew = val.X.filter((_, i) => i % 17 === 0);
        const tolerance = scaledTolerance([train.X], 11, [0.05]);
        return [{ args: [train.X, train.y, XNew, 11, 0.05], tolerance }, ...[6, -3].map(extrapolatedLine)];
      },
    }),
    scalerInRows((train, XNew, lam) => [train.X, train.y, XNew, LEAK_MODEL.degree, lam], { heldOut: [] }),
  ],
  figures: fitFigures,
};
