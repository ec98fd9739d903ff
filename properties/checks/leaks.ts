import type { Path } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { type Rows, range, type Split } from "../../reference/arrays.ts";
import { predictPolynomial } from "../../reference/linear.ts";
import { scaledCondition, WELL_CONDITIONED } from "../datasets/conditioning.ts";
import { LEAK_THRESHOLD, swapFirstTwo } from "../judges/held-out-rows.ts";
import { type HiddenFitQuestion, type Probe, REACH } from "../judges/hidden-fit.ts";
import { variantsOf } from "../mistakes/catalogue.ts";
import { certified, type Random, rounded } from "../random.ts";
import type { Check } from "./check.ts";

export const SCALER_LEAKS = ["scaler-fit-on-all", "scaler-refit"] as const;

export const SCALER_CHECK = {
  id: "scaler-fit-on-train-only",
  title: "Changing held-out rows changes neither the fit nor what other held-out rows become.",
  hint: "Take the mean and deviation from the training rows alone, then apply those same numbers to every other row.",
};

/** A leak must move a prediction this far for the experiment's data to be used. */
export const CLEAR_MOVE = 10 * LEAK_THRESHOLD;

/** The two held-out sets share their first row, which is the probe. */
export interface LeakData {
  train: Split;
  /** The same rows and targets, paired differently. Only a step that fits them can tell. */
  otherTrain: Split;
  heldOut: Split;
  moved: Split;
}

/** A penalty is needed: without one, the fit is the same whatever statistics scale the training rows. */
export const LEAK_MODEL = { degree: 2, lam: 2 };

function scalerLeakData(random: Random): LeakData {
  const { degree, lam } = LEAK_MODEL;
  const between = (rows: number, low: number, high: number): Rows =>
    range(rows).map(() => [rounded(random.uniform(low, high), 2)]);
  const sample = (X: Rows): Split => ({ X, y: X.map(([x]) => rounded(1.5 * x + random.normal(0.5), 2)) });
  const leaks = variantsOf("predictPolynomial").filter(({ id }) => SCALER_LEAKS.some((leak) => leak === id));

  return certified("scaler experiment", () => {
    const train = sample(between(7, -1, 1));
    const otherTrain = { ...train, y: random.shuffled(train.y) };
    // The probe goes from the middle of its rows to their edge, which moves it under any scaler that sees them.
    const heldOut = sample([...between(1, -0.3, 0.3), ...between(1, -1, -0.6), ...between(1, 0.6, 1)]);
    const moved = { X: [heldOut.X[0], ...between(1, 1.5, 2.2), ...between(1, 2.8, 3.5)], y: heldOut.y };
    const predictions = (
      { X, y }: Split,
      rows: Split,
      predict = predictPolynomial,
      penalty = lam,
    ): number[] => predict(X, y, rows.X, degree, penalty);
    const differ = (a: number, b: number): boolean => Math.abs(a - b) >= CLEAR_MOVE;
    const leaksShow = leaks.every(({ id, steps }) =>
      (id === "scaler-refit" ? [lam, 0] : [lam]).every((penalty) => {
        const [before, after] = [heldOut, moved].map((rows) =>
          predictions(train, rows, steps.predictPolynomial, penalty),
        );
        return differ(before[0], after[0]) && differ(after[0], after[1]);
      }),
    );
    const [probed, neighbour] = predictions(train, moved);
    const fits = differ(probed, predictions(otherTrain, heldOut)[0]) && differ(probed, neighbour);
    const solvable = scaledCondition(train.X, degree, 0) <= WELL_CONDITIONED;
    const unpenalised = predictions(train, heldOut, predictPolynomial, 0)[0];
    const inReach = [unpenalised, neighbour].every((prediction) => Math.abs(prediction) < REACH / 2);
    return leaksShow && fits && solvable && inReach ? { train, otherTrain, heldOut, moved } : undefined;
  });
}

/** How a step that returns only errors takes its rows. */
export interface Layout {
  /** The arguments, and the place in them of the target of held-out row `row`. */
  probe(train: Split, heldOut: Split, row: number, lam: number): Probe;
  error: Path;
}

export function hiddenFitQuestion(
  { train, otherTrain, heldOut, moved }: LeakData,
  { probe, error }: Layout,
  otherTargets: number[][],
): Omit<HiddenFitQuestion, "mistake"> {
  const { lam } = LEAK_MODEL;
  const swapped = { X: swapFirstTwo(moved.X), y: swapFirstTwo(moved.y) };
  return {
    judge: "hidden-fit",
    error,
    base: probe(train, heldOut, 0, lam),
    moved: probe(train, moved, 0, lam),
    retrained: probe(otherTrain, heldOut, 0, lam),
    unchanged: [
      probe(train, swapped, 1, lam),
      ...otherTargets.map((y) => probe(train, { X: moved.X, y }, 0, lam)),
    ],
    neighbour: probe(train, moved, 1, lam),
  };
}

export function scalerBehindErrors(layout: Layout): Check {
  return {
    ...SCALER_CHECK,
    set(setting) {
      const random = setting.random("leak");
      const data = scalerLeakData(random);
      const [base, moved] = [data.heldOut, data.moved].map((rows) => layout.probe(data.train, rows, 0, 0));
      // In a fit on the held-out rows, one way of moving their targets can cancel by chance.
      const otherTargets = [1, -1].map((sign) => data.moved.y.map((target, i) => target + 3 * sign ** i));
      return {
        ...hiddenFitQuestion(data, layout, otherTargets),
        mistake: "scaler-fit-on-all",
        rival: { base, moved, mistake: "scaler-refit" },
      };
    },
  };
}

/** For a step that returns the held-out rows themselves, scaled or predicted. */
export function scalerInRows(
  argsFor: (train: Split, XHeldOut: Rows, lam: number) => Value[],
  paths: { heldOut: Path; training?: Path },
): Check {
  return {
    ...SCALER_CHECK,
    set(setting) {
      const { train, otherTrain, heldOut, moved } = scalerLeakData(setting.random("leak"));
      const { lam } = LEAK_MODEL;
      return {
        judge: "held-out-rows",
        base: argsFor(train, heldOut.X, lam),
        moved: argsFor(train, moved.X, lam),
        swapped: argsFor(train, swapFirstTwo(moved.X), lam),
        // Shifted, so that their statistics differ as well as their fit.
        retrained: argsFor(
          paths.training ? { ...train, X: train.X.map(([x]) => [x + 1]) } : otherTrain,
          heldOut.X,
          lam,
        ),
        heldOut: { path: paths.heldOut, count: heldOut.X.length },
        ...(paths.training
          ? { training: { path: paths.training, count: train.X.length } }
          : { unpenalised: [argsFor(train, heldOut.X, 0), argsFor(train, moved.X, 0)] }),
      };
    },
  };
}

/** Cross-validation over two folds. The second is probed, since it alone shows what the first left behind. */
export function inFolds(modelFor: (lam: number) => Value[]): Layout {
  return {
    error: [1],
    probe(train, heldOut, row, lam) {
      const rows = range(heldOut.y.length + train.y.length);
      const folds = [rows.slice(heldOut.y.length), rows.slice(0, heldOut.y.length)];
      return {
        args: [[...heldOut.X, ...train.X], [...heldOut.y, ...train.y], folds, ...modelFor(lam)],
        target: [1, row],
      };
    },
  };
}
