import type { ProgramRun } from "../../harness/paper/program-run.ts";
import type { MistakeId } from "../explanations.ts";
import { CHECK_IDS, type CheckId } from "./brief.ts";
import { type Conclusion, type Fault, NO_VALIDATION_SET, RIGHT, undecided } from "./checks/conclusion.ts";
import { judgeData } from "./checks/data.ts";
import { judgeErrorCurves } from "./checks/error-curves.ts";
import { judgeFits } from "./checks/fits.ts";
import { judgeLambdaCurve, type LambdaCurve } from "./checks/lambda-curve.ts";
import { judgeNoiseFloor } from "./checks/noise-floor.ts";
import {
  isLeaky,
  isSound,
  isTelling,
  judgeRidgeFits,
  type RidgeFit,
  ridgeFault,
  ridgeFitsIn,
} from "./checks/ridge-fits.ts";
import { curvesAmong } from "./plots/curves.ts";
import { type Experiment, ROLES } from "./plots/experiment.ts";
import { SCALER_MISTAKES } from "./plots/methods.ts";
import { experimentsIn, isTrueFunction } from "./plots/points.ts";
import { tracesOf } from "./plots/traces.ts";
import type { Settings } from "./settings.ts";

/** The assignment takes about 30. Past this many, the first and the last are read. */
const MAX_TRACES = 600;

export type ConclusionByCheck = Record<CheckId, Conclusion>;

const forEachCheck = (find: (id: CheckId) => Conclusion): ConclusionByCheck =>
  Object.fromEntries(CHECK_IDS.map((id) => [id, find(id)])) as ConclusionByCheck;

const isFault = (conclusion: Conclusion): conclusion is Fault => conclusion.status === "wrong";

const isUnnamed = (conclusion: Conclusion): conclusion is Fault =>
  isFault(conclusion) && conclusion.mistakes.length === 0 && !conclusion.follows;

const names = (conclusion: Conclusion, mistake: MistakeId): conclusion is Fault =>
  isFault(conclusion) && conclusion.mistakes.includes(mistake);

function judgeScaler(
  experiment: Experiment,
  fits: RidgeFit[],
  lambda: LambdaCurve,
  others: Conclusion[],
): Conclusion {
  const onlyLeaks = (fault: Fault): Fault => ({
    ...fault,
    mistakes: fault.mistakes.filter((id) => SCALER_MISTAKES.includes(id)),
  });
  const leak = others
    .filter(isFault)
    .map(onlyLeaks)
    .find(({ mistakes }) => mistakes.length > 0);
  if (leak) return leak;

  const telling = fits.filter((fit) => isTelling(experiment, fit));
  const leaky = fits.find(isLeaky);
  if (leaky && telling.filter(isSound).length < 2) return onlyLeaks(ridgeFault(experiment, leaky));
  if (leaky)
    return undecided("Ridge fits are drawn both with the training set's statistics and with others.");

  const seen = [...telling, ...lambda.sweeps.filter(({ role }) => role === "validation")];
  if (seen.some(({ method }) => method.scaling === "standard")) return RIGHT;
  const unscaled = fits.find(({ method }) => method.scaling !== "standard");
  if (unscaled) return ridgeFault(experiment, unscaled);
  if (seen.length > 0 && isFault(lambda.conclusion)) return { ...lambda.conclusion, follows: "lambda-curve" };
  return undecided(
    "No ridge fit or error was recognised away from the training points, where the scaling would show.",
  );
}

function conclusionsOn(experiment: Experiment): ConclusionByCheck {
  const { drawing, train, validation } = experiment;
  const data = judgeData(experiment);
  const ridges = ridgeFitsIn(experiment);
  const ridgeCurves = ridges.map(({ curve }) => curve);
  const taken = drawing.curves.filter(
    (curve) =>
      [train, validation, ...ridgeCurves].includes(curve) ||
      isTrueFunction(drawing.settings, curve) ||
      // A sweep over part of [0, 1] may pass for a polynomial, but not one from λ = 0.
      (curve.degree !== undefined && curve.sample.x[0] < 1e-9 && curve.x.length > 20) ||
      curve.places.some((place) => train.places.includes(place) || validation?.places.includes(place)),
  );
  const errors = validation && judgeErrorCurves(experiment, taken);
  const shown = errors?.shown ?? [];
  const lambda = validation
    ? judgeLambdaCurve(
        experiment,
        [...taken, ...shown.map(({ trace }) => trace)],
        ridges,
        shown.map(({ measure }) => measure),
      )
    : { conclusion: NO_VALIDATION_SET, sweeps: [] };
  const marks = ridges.flatMap(({ order, method, lambda }) =>
    ROLES.map((role) => experiment.scores(role, order, method)(lambda)),
  );
  const swept = lambda.sweeps.map(({ trace }) => trace);
  // Errors over the numbers 0, 1, 2, … may have turned out to be over λ.
  const overOrder =
    errors && isUnnamed(errors.conclusion) ? judgeErrorCurves(experiment, [...taken, ...swept]) : errors;

  const found = {
    data,
    fits: judgeFits(
      experiment,
      ridges.filter(({ order }) => order >= experiment.orders.length - 1).map(({ curve }) => curve),
    ),
    "error-curves": overOrder?.conclusion ?? NO_VALIDATION_SET,
    "noise-floor": validation
      ? judgeNoiseFloor(experiment, [...shown, ...lambda.sweeps], marks, data)
      : NO_VALIDATION_SET,
    "ridge-fits": judgeRidgeFits(experiment, ridges),
    "lambda-curve": lambda.conclusion,
  };
  const scaler = judgeScaler(experiment, ridges, lambda, Object.values(found));
  return withCauses({ ...found, "scaler-fit-on-train-only": scaler }, ridges);
}

/** A fault with no name may be an earlier one over again, and must not be charged twice. */
function withCauses(found: ConclusionByCheck, ridges: RidgeFit[]): ConclusionByCheck {
  const linked = { ...found };
  const { fits, "error-curves": errors, "noise-floor": floor, "ridge-fits": ridge } = found;
  if (fits.status === "undecided" && names(errors, "powers-off-by-one")) {
    linked.fits = { ...errors, symptom: fits.reason, mistakes: ["powers-off-by-one"] };
  }
  // The two sets have changed places.
  if (names(fits, "fits-on-held-out-rows") && names(floor, "scores-wrong-rows")) {
    linked["noise-floor"] = { ...floor, mistakes: [], follows: "fits" };
  }
  if (isUnnamed(ridge) && ridges.length > 0) {
    // The choice of λ rests on the data, and on errors that a wrong scaler distorts.
    const follows = (["data", "scaler-fit-on-train-only"] as const).find((id) => isFault(found[id]));
    linked["ridge-fits"] = { ...ridge, follows };
  }
  const suspects: Array<[CheckId, CheckId[]]> = [
    ["error-curves", ["fits"]],
    ["ridge-fits", ridges.length > 0 ? ["lambda-curve"] : ["fits"]],
    ["noise-floor", ["error-curves"]],
    ["lambda-curve", ["error-curves"]],
  ];
  for (const [id, causes] of suspects) {
    const [conclusion, cause] = [linked[id], causes.find((each) => isFault(found[each]))];
    if (cause && isUnnamed(conclusion)) {
      linked[id] = undecided(
        `${conclusion.symptom} That may come from the mistake that is charged under ${cause}.`,
      );
    }
  }
  return linked;
}

/** Reads a program's plots, and says what they show about each check. */
export function conclusionsFrom(run: ProgramRun, settings: Settings): ConclusionByCheck {
  const drawn = tracesOf(run, [settings.train, settings.validation]);
  const traces = drawn.filter((_, i) => i < MAX_TRACES / 2 || i >= drawn.length - MAX_TRACES / 2);
  const experiments = experimentsIn({ settings, traces, curves: curvesAmong(traces, settings.maxOrder) });
  if (experiments.length === 0) {
    const reason =
      traces.length > 0 ? "The training points were not found in the plots." : "The program plots nothing.";
    return forEachCheck(() => undecided(reason));
  }
  const all = experiments.map(conclusionsOn);
  const isPartial =
    run.plotsLeftOut || traces.length < drawn.length || run.stopped !== undefined || run.failures.length > 0;
  const excuse =
    (all.length > 1 && "The plots hold several sets of points, so it may rest on another.") ||
    (isPartial && "Part of the program failed or was left out, which may be the cause.");
  return forEachCheck((id) => {
    const conclusions = (id === "data" ? all.slice(0, 1) : all).map((each) => each[id]);
    const conclusion =
      conclusions.find(({ status }) => status === "right") ??
      conclusions.find((each) => isFault(each) && !isUnnamed(each)) ??
      conclusions[0];
    return excuse && isUnnamed(conclusion) ? undecided(`${conclusion.symptom} ${excuse}`) : conclusion;
  });
}
