import { argmin, columns, range, type Split, type Vector } from "../../reference/arrays.ts";
import type { Data } from "../../reference/sampling.ts";
import { heldOutError } from "../../reference/selection.ts";
import type { Check } from "../checks/check.ts";
import { LEAK_MODEL, scalerBehindErrors } from "../checks/leaks.ts";
import { controlFor } from "../checks/lessons.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import {
  LAMBDAS,
  lambdasFrom,
  SCALED_CORNERS,
  SCALED_SIZES,
  type ScaledSize,
  scaledProblem,
  scaledTolerance,
} from "../datasets/problems.ts";
import {
  cleanParabola,
  inLargeUnits,
  lowestOfEach,
  needsEveryPair,
  ordersToSearch,
} from "../datasets/searches.ts";
import { hasClearWinner, split } from "../datasets/tables.ts";
import { certified, type Random } from "../random.ts";
import {
  CPU_SECONDS,
  DATA,
  INTEGER,
  listOf,
  NUMBER,
  parameters,
  record,
  SCALED_MODEL,
  type Step,
  TIED,
  TIES,
} from "./step.ts";

const errorsOn = (train: Split, heldOut: Split, degrees: number[], lambdas: number[]): Vector =>
  degrees.flatMap((degree) => lambdas.map((lam) => heldOutError(train, heldOut, degree, lam)));

function drawSelection(
  size: ScaledSize & { candidates: number },
  random: Random,
): (DrawnCase & { args: [Data, number[], number[]] }) | undefined {
  const lower = random.shuffled(range(size.degree).slice(1)).slice(0, size.candidates - 1);
  const degrees = random.shuffled([size.degree, ...lower]);
  const lambdas = lambdasFrom(size.penalty, size.candidates, random);
  const problem = scaledProblem(size, lambdas, random);
  if (!problem || !hasClearWinner(errorsOn(problem.train, problem.heldOut, degrees, lambdas), 1.02))
    return undefined;
  const data = { train: problem.train, val: problem.heldOut, test: split(random, 3, size.columns) };
  return { ...problem, args: [data, degrees, lambdas] };
}

function smallSelection(random: Random): [Data, number[], number[]] {
  const size = {
    columns: 1,
    degree: 2,
    spareRows: 5,
    heldOutRows: 4,
    penalty: 2,
    constant: 0,
    candidates: 2,
  };
  return certified("selection", () => drawSelection(size, random)).args;
}

/** One grid in three orders, so that a search that skips an end or takes a shortcut misses the winner. */
function fullSearches(random: Random): DrawnCase[] {
  const size = { columns: 1, degree: 3, spareRows: 2, heldOutRows: 3, penalty: 0, constant: 0 };
  const [degrees, lambdas] = [
    [1, 2, 3],
    [0.1, 1, 10],
  ];
  return certified("grid that needs a full search", () => {
    const problem = scaledProblem(size, lambdas, random);
    if (!problem) return undefined;
    const errors = degrees.map((degree) => errorsOn(problem.train, problem.heldOut, [degree], lambdas));
    if (!needsEveryPair(errors)) return undefined;
    const data = { train: problem.train, val: problem.heldOut, test: split(random, 3, 1) };
    const lambdaOrders = ordersToSearch(lambdas, lowestOfEach(columns(errors)));
    return ordersToSearch(degrees, lowestOfEach(errors)).map((order, i) => ({
      ...problem,
      args: [data, order, lambdaOrders[[0, 2, 1][i]]],
    }));
  });
}

/** λ = 0 wins from either end of the list, and the errors are large. */
function unpenalisedWinners(random: Random): DrawnCase[] {
  const lambdas = [0, 1];
  return certified("selection that λ = 0 wins", () => {
    const splits = [7, 4, 2].map((rows) => cleanParabola(random, rows));
    const tolerance = scaledTolerance([splits[0].X], 2, lambdas);
    if (tolerance === undefined) return undefined;
    const [plain, penalised] = errorsOn(splits[0], splits[1], [2], lambdas);
    if (penalised < 2 * plain) return undefined;
    const [train, val, test] = splits.map(({ X, y }) => ({ X, y: inLargeUnits(y, plain) }));
    return [lambdas, lambdas.toReversed()].map((order) => ({
      args: [{ train, val, test }, [2], order],
      tolerance,
    }));
  });
}

/** Targets of zero give weights of exactly zero in every solver, so all candidates tie. */
function tiedSelections(random: Random): DrawnCase[] {
  const [data] = smallSelection(random);
  const train = { X: data.train.X, y: data.train.y.map(() => 0) };
  const [degrees, lambdas] = [
    [2, 1],
    [1, 0.3],
  ];
  return [
    [degrees, lambdas],
    [degrees.toReversed(), lambdas.toReversed()],
  ].map((grid) => ({ args: [{ ...data, train }, ...grid], traits: { [TIED]: true }, isDelicate: true }));
}

const testSetUntouched: Check = {
  id: "test-set-untouched",
  title: "The test set is never read, and the answer does not depend on it.",
  hint: "Choose with data.train and data.val alone. The test rows are for one final measurement, after the choice is made.",
  set(setting) {
    const random = setting.random("decoy");
    const [data, degrees, lambdas] = smallSelection(random);
    const favourite = (rows: Split): number => argmin(errorsOn(data.train, rows, degrees, lambdas));
    const disagreeing = certified("test set with another favourite", () => {
      const test = split(random, 4, 1);
      return favourite(test) === favourite(data.val) ? undefined : test;
    });
    const far = { X: disagreeing.X.map(([x]) => [x + 4]), y: disagreeing.y.map((target) => -20 * target) };
    const control = controlFor(
      setting,
      { changing: [["valError"]], targets: [0, "train", "y"] },
      (source) => [
        [data, degrees, lambdas],
        [smallSelection(source)[0], degrees, lambdas],
      ],
    );
    const calls = [data.val, disagreeing, far].map((test) => [{ ...data, test }, degrees, lambdas]);
    return { judge: "decoy", calls, control };
  },
};

export const selectModel: Step = {
  name: "selectModel",
  parameters: [
    { name: "data", shape: DATA, decoyField: "test" },
    ...parameters({ degrees: listOf(INTEGER), lambdas: listOf(NUMBER) }),
  ],
  returns: record("Choice", { degree: INTEGER, lam: NUMBER, valError: NUMBER }),
  summary: "The degree and λ of the scaled model with the lowest validation MSE, and that MSE.",
  details: [
    SCALED_MODEL,
    `Fit on \`data.train\` and score on \`data.val\`, with degrees in the outer loop. ${TIES}`,
    "Do not read the numbers in `data.test`, even to print one or to convert them to another container.",
  ],
  cpuSeconds: CPU_SECONDS.search,
  checks: [
    valuesCheck({
      title: "The result is the scaled model with the lowest validation MSE.",
      hint: "Try every pair of a degree and a λ, and keep one only when it is strictly better than the best so far.",
      sizes: { ...SCALED_SIZES, degree: [1, 3], candidates: [1, 3] },
      corners: [
        ...SCALED_CORNERS.slice(0, 4).map((corner) => ({ ...corner, candidates: 2 })),
        { degree: 4, candidates: 3 },
      ],
      count: 1,
      draw: drawSelection,
      extra: ({ random }) => [
        ...fullSearches(random("grid")),
        ...unpenalisedWinners(random("zero")),
        ...tiedSelections(random("tie")),
      ],
    }),
    scalerBehindErrors({
      error: ["valError"],
      probe: (train, val, row, lam) => ({
        args: [{ train, val, test: val }, [LEAK_MODEL.degree], [lam]],
        target: [0, "val", "y", row],
      }),
    }),
    testSetUntouched,
  ],
};

export const finalCheck: Step = {
  name: "finalCheck",
  parameters: parameters({ data: DATA, degree: INTEGER, lam: NUMBER }),
  returns: NUMBER,
  summary: "The test MSE of the scaled model, fitted on `data.train` only.",
  details: [SCALED_MODEL],
  cpuSeconds: CPU_SECONDS.manyFits,
  seesTestRows: true,
  checks: [
    valuesCheck({
      title: "The result is the test MSE of the scaled model fitted on the training rows.",
      hint: "Scale and fit with data.train, score on data.test, and leave data.val out of it.",
      sizes: SCALED_SIZES,
      corners: SCALED_CORNERS,
      count: 3,
      draw(size, random) {
        const lam = LAMBDAS[size.penalty];
        const problem = scaledProblem(size, [lam], random);
        if (!problem) return undefined;
        const data = { train: problem.train, val: split(random, 3, size.columns), test: problem.heldOut };
        return { ...problem, args: [data, size.degree, lam] };
      },
    }),
    scalerBehindErrors({
      error: [],
      probe: (train, test, row, lam) => ({
        args: [{ train, val: test, test }, LEAK_MODEL.degree, lam],
        target: [0, "test", "y", row],
      }),
    }),
  ],
};
