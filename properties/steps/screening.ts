import { numbersIn } from "../../harness/values/numbers.ts";
import { range, type Split, type Vector } from "../../reference/arrays.ts";
import { correlations, foldSplits, highest, keepColumns } from "../../reference/cross-validation.ts";
import { addBiasColumn } from "../../reference/linear.ts";
import type { Check } from "../checks/check.ts";
import { CLEAR_MOVE, hiddenFitQuestion, inFolds } from "../checks/leaks.ts";
import { valuesCheck } from "../checks/values.ts";
import { conditionOf, toleranceFor } from "../datasets/conditioning.ts";
import { folds, split } from "../datasets/tables.ts";
import { type Probe, samplesOf, vertexOf } from "../judges/hidden-fit.ts";
import { variantsOf } from "../mistakes/catalogue.ts";
import { certified, rounded } from "../random.ts";
import { type Reference, solve } from "../solve.ts";
import { CPU_SECONDS, FOLDS, INTEGER, MATRIX, parameters, type Step, VECTOR } from "./step.ts";

/** The condition of the fit on the kept columns, or infinity if the last of them is not clearly ahead. */
function screenedCondition(train: Split, nKeep: number): number {
  const strengths = correlations(train).map(Math.abs);
  const ranked = highest(strengths, nKeep + 1);
  const gap = strengths[ranked[nKeep - 1]] - (strengths[ranked[nKeep]] ?? -1);
  if (!strengths.every(Number.isFinite) || gap < 0.005) return Number.POSITIVE_INFINITY;
  return conditionOf(addBiasColumn(keepColumns(train.X, ranked.slice(0, nKeep))));
}

/** With fewer held-out rows, a screening of those alone could prefer a column to the bait by chance. */
const NOISE = { rows: 8, heldOutRows: 10, columns: 24 };
/** So large that the column which shares it wins any screening that sees its row. */
const BAIT = 60;

const screeningInsideFolds: Check = {
  id: "screening-inside-folds",
  title: "Held-out rows have no say in which columns are kept, so pure noise does not look predictable.",
  hint: "Rank the columns again in every fold, from that fold's training rows alone.",
  set({ step, random: randomFor }) {
    const random = randomFor("leak");
    const leaks = variantsOf(step).filter(({ id }) => id === "screening-outside-folds");
    const predicted = (probe: Probe, solution?: Partial<Reference>): number =>
      vertexOf(samplesOf(probe).map((args) => numbersIn(solve(step, args, solution))[1]));
    const differ = (a: number, b: number): boolean => Math.abs(a - b) >= CLEAR_MOVE;

    return certified("screening experiment", () => {
      const [train, rows] = [NOISE.rows, NOISE.heldOutRows].map((count) => {
        const { X, y } = split(random, count, NOISE.columns);
        return { X, y: y.map((target) => rounded(target / 2 - 1, 2)) };
      });
      const otherTrain = { ...train, y: random.shuffled(train.y) };
      const last = NOISE.heldOutRows - 1;
      const baited = (column: number): Split => ({
        X: rows.X.with(last, rows.X[last].with(column, BAIT)),
        y: rows.y.with(last, BAIT),
      });
      const data = { train, otherTrain, heldOut: baited(0), moved: baited(1) };
      const otherTargets: Vector[] = [data.moved.y.map((target) => target + 1)];
      const question = hiddenFitQuestion(
        data,
        inFolds(() => [1]),
        otherTargets,
      );
      const exposes = (leaky: Partial<Reference>): boolean => {
        const leaked = predicted(question.moved, leaky);
        return [question.base, question.neighbour].every((probe) => differ(predicted(probe, leaky), leaked));
      };
      const shows =
        [question.retrained, question.neighbour].every((probe) =>
          differ(predicted(question.base), predicted(probe)),
        ) &&
        leaks.every(({ steps }) => exposes(steps)) &&
        [train, otherTrain].every((training) => Number.isFinite(screenedCondition(training, 1)));
      return shows ? { ...question, mistake: "screening-outside-folds" } : undefined;
    });
  },
};

export const screenedCrossValidate: Step = {
  name: "screenedCrossValidate",
  parameters: parameters({ X: MATRIX, y: VECTOR, folds: FOLDS, nKeep: INTEGER }),
  returns: VECTOR,
  summary: "The held-out MSE, one for each fold, of least squares on the columns that best match `y`.",
  details: [
    "Each list in `folds` holds the rows to score on. All other rows are that fold's training rows.",
    "In each fold, keep the `nKeep` columns most correlated with `y` in absolute value on that fold's training rows, and fit them with a bias and no penalty.",
  ],
  cpuSeconds: CPU_SECONDS.manyFits,
  checks: [
    valuesCheck({
      title: "There is one held-out MSE for each fold, from the columns that its training rows select.",
      hint: "Use the correlation, not the covariance, and score the held-out rows on the same columns that were fitted.",
      sizes: { keep: [1, 3], spareColumns: [1, 4], folds: [2, 4], rows: [12, 17] },
      corners: [
        { keep: 2, spareColumns: 0 },
        { keep: 1, rows: 13, folds: 3 },
        // Pure noise, with far more columns than rows.
        { keep: 3, spareColumns: 47, rows: 14, folds: 3 },
      ],
      draw(size, random) {
        const { X: plain, y } = split(random, size.rows, size.keep + size.spareColumns);
        const units = range(plain[0].length).map(() => random.pick([1, 2, 5]));
        const X = plain.map((row) => row.map((x, j) => rounded(x * units[j], 1)));
        const held = folds(random, size.rows, size.folds);
        const conditions = foldSplits(X, y, held).map(({ train }) => screenedCondition(train, size.keep));
        const tolerance = toleranceFor(Math.max(...conditions));
        return tolerance === undefined ? undefined : { args: [X, y, held, size.keep], tolerance };
      },
    }),
    screeningInsideFolds,
  ],
};
