import { columns, variance } from "../../reference/arrays.ts";
import { scalerInRows } from "../checks/leaks.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import { CONSTANT_COLUMN, SEVERAL_COLUMNS } from "../datasets/problems.ts";
import { column, table, withConstantColumn } from "../datasets/tables.ts";
import { rounded } from "../random.ts";
import { CPU_SECONDS, INTEGER, MATRIX, parameters, record, type Step } from "./step.ts";

export const polynomialFeatures: Step = {
  name: "polynomialFeatures",
  parameters: parameters({ X: MATRIX, degree: INTEGER }),
  returns: MATRIX,
  summary: "The blocks X, X², …, X^degree side by side, with no bias column.",
  details: [
    "Powers are taken entry by entry, and there are no products of different columns. The degree is at least 1.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The features are the powers 1 to degree of X, in blocks.",
      hint: "A matrix with c columns gives c·degree columns, and the first c of them are X itself.",
      sizes: { rows: [1, 6], columns: [1, 3], degree: [1, 6] },
      corners: [
        { rows: 1, columns: 2, degree: 1 },
        { rows: 4, columns: 1, degree: 3 },
        { rows: 3, columns: 3, degree: 2 },
        { rows: 14, columns: 1, degree: 11 },
      ],
      draw: (size, random) => ({
        args: [table(random, size.rows, size.columns), size.degree],
        traits: { [SEVERAL_COLUMNS]: size.columns > 1 },
      }),
    }),
  ],
};

export const addBiasColumn: Step = {
  name: "addBiasColumn",
  parameters: parameters({ X: MATRIX }),
  returns: MATRIX,
  summary: "X with a column of ones in front.",
  details: ["The column is added whatever X already holds."],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The result is X with a column of ones in front.",
      hint: "Every row gains one entry, and keeps the others in their order.",
      sizes: { rows: [1, 6], columns: [1, 4] },
      corners: [
        { rows: 1, columns: 3 },
        { rows: 5, columns: 1 },
        { rows: 3, columns: 2 },
      ],
      count: 2,
      draw: (size, random) => ({
        args: [table(random, size.rows, size.columns)],
        traits: { [SEVERAL_COLUMNS]: size.columns > 1 },
      }),
      extra: () => [{ args: [column(1, 1, 1)], traits: { "X already has a column of ones": true } }],
    }),
  ],
};

/** Columns in very different units, so that nothing can pass by being roughly standard already. */
const UNITS = [1, 30, 0.1];

export const standardize: Step = {
  name: "standardize",
  parameters: parameters({ XTrain: MATRIX, XOther: MATRIX }),
  returns: record("Scaled", { train: MATRIX, other: MATRIX }),
  summary: "Both matrices, scaled column by column with the training statistics.",
  details: [
    "Subtract the training mean and divide by the training population deviation (÷ n, not n − 1).",
    "A column that is constant in the training rows is divided by 1.",
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "Both matrices are scaled with the training mean and population deviation.",
      hint: "Each training column should come out with mean 0 and, unless it is constant, a mean square of 1.",
      sizes: { rows: [2, 8], otherRows: [1, 5], columns: [1, 3], constant: [0, 1] },
      corners: [
        { otherRows: 1, columns: 1, constant: 0 },
        { rows: 5, otherRows: 3, columns: 3, constant: 0 },
        { rows: 3, otherRows: 4, columns: 2, constant: 0 },
        { rows: 4, otherRows: 2, columns: 2, constant: 1 },
      ],
      draw(size, random) {
        const [varied, XOther] = [size.rows, size.otherRows].map((rows) =>
          table(random, rows, size.columns).map((row) => row.map((x, j) => rounded(x * UNITS[j], 2))),
        );
        if (columns(varied).some((values, j) => variance(values) < 0.1 * UNITS[j] ** 2)) return undefined;
        const XTrain = size.constant ? withConstantColumn(random, varied) : varied;
        const traits = { [CONSTANT_COLUMN]: size.constant === 1, [SEVERAL_COLUMNS]: size.columns > 1 };
        return { args: [XTrain, XOther], traits };
      },
      extra: (): DrawnCase[] => [
        {
          args: [column(1, 2, 4), column(-30, 50)],
          traits: { "a row lies far outside the training rows": true },
        },
        // Small is not constant. The tolerance admits 1e-8 added to the deviation.
        {
          args: [column(0.001, 0.0015, 0.0025), column(0.002)],
          tolerance: 1e-3,
          traits: { "a column's deviation is very small": true },
        },
      ],
    }),
    scalerInRows((train, XHeldOut) => [train.X, XHeldOut], { heldOut: ["other"], training: ["train"] }),
  ],
};
