import { CLOSE, EXACT, type Experiment, ROLE_NAMES } from "../plots/experiment.ts";
import { MEASURES, type Measure, meantBy, RIGHT_MEASURES, stated } from "../plots/measures.ts";
import { RIDGE } from "../plots/methods.ts";
import { MIN_LAMBDA } from "../plots/model.ts";
import { shareAxes, sorted, type Trace, thinned, where } from "../plots/traces.ts";
import { type Conclusion, type Fault, figureOf, overlayOn, undecided, wrong } from "./conclusion.ts";
import { isDrawnAsBoth, labelled } from "./error-curves.ts";
import {
  companionOf,
  pairAmong,
  pairingsAmong,
  type Sweep,
  sweepAlong,
  sweepCandidates,
} from "./lambda-search.ts";
import { type Family, familiesUpTo, isSound } from "./ridge-fits.ts";

export interface LambdaCurve {
  conclusion: Conclusion;
  sweeps: Sweep[];
}

/** Traces that are tried against every known mistake. */
const MAX_DIAGNOSED = 6;

function faultIn(experiment: Experiment, sweeps: Sweep[], symptom: string, more: Partial<Fault> = {}): Fault {
  const { drawing, sets } = experiment;
  const { trace, lambdaAt } = sweeps[sweeps.length - 1];
  if (!lambdaAt) return wrong(symptom, more);
  const { x } = thinned(sorted(where(trace, (each) => lambdaAt(each) >= MIN_LAMBDA)), 60);
  const expected = sweeps
    .filter((sweep) => shareAxes(sweep.trace, trace))
    .map(({ role, scale, method }) => {
      const scores = experiment.scores(
        role,
        drawing.settings.maxOrder,
        isSound({ order: 0, method }) ? method : RIDGE,
      );
      const y = x.map((each) => scale.show(stated(meantBy(sweeps[0].measure), scores(lambdaAt(each)), sets)));
      return { label: `Expected ${ROLE_NAMES[role]} error`, x, y };
    });
  const overlay = overlayOn(
    trace,
    "The errors of ridge fits to your own points, at your values of λ.",
    expected,
  );
  return wrong(symptom, { overlay, ...more });
}

function judgeBoth(experiment: Experiment, sweeps: Sweep[]): Conclusion {
  const mistakes = sweeps.flatMap(({ method, measure, hasPenalty }) => [
    ...(hasPenalty ? (["penalty-in-error"] as const) : []),
    ...method.mistakes,
    ...measure.mistakes,
  ]);
  const figure = figureOf(sweeps[sweeps.length - 1].trace);
  if (mistakes.length > 0) {
    return faultIn(experiment, sweeps, `This shows in the errors over λ in ${figure}.`, { mistakes });
  }
  if (sweeps[0].measure === sweeps[1].measure) return labelled(sweeps);
  const symptom = `The two errors over λ in ${figure} are in different measures.`;
  return shareAxes(sweeps[0].trace, sweeps[1].trace)
    ? faultIn(experiment, sweeps, symptom)
    : undecided(symptom);
}

/** `seen` are the ways in which the ridge fits were made, and `used` the measures of the other errors. */
export function judgeLambdaCurve(
  experiment: Experiment,
  taken: Trace[],
  seen: Family[],
  used: Measure[],
): LambdaCurve {
  const traces = sweepCandidates(experiment, taken);
  const { right, wrong: mistaken } = familiesUpTo(experiment.drawing.settings.maxOrder);
  const pairings = pairingsAmong(traces);
  const pairBy = (families: Family[], measures: Measure[], tolerance = EXACT): Sweep[] | undefined => {
    for (const family of families) {
      const pair = pairAmong(
        experiment,
        families === right ? pairings : pairings.slice(-MAX_DIAGNOSED),
        family,
        [...new Set(measures)],
        tolerance,
      );
      if (pair) return pair;
    }
    return undefined;
  };
  const faulty = mistaken.filter(({ order, method }) =>
    seen.some((fit) => fit.order === order && `${fit.method.mistakes}` === `${method.mistakes}`),
  );
  const pair =
    pairBy(right, RIGHT_MEASURES) ??
    pairBy([...right, ...faulty], MEASURES) ??
    pairBy(mistaken, [...used, ...RIGHT_MEASURES.slice(0, 3)]);
  if (pair) {
    if (isSound(pair[0]) && pair[0].measure.mistakes.length === 0)
      return { sweeps: pair, conclusion: labelled(pair) };
    // The axis is only needed for drawing what was expected.
    const { lambdaAt } = sweepAlong(experiment, pair[0].trace, [pair[0]]) ?? {};
    const sweeps = pair.map((sweep) => ({ ...sweep, lambdaAt }));
    return { sweeps, conclusion: judgeBoth(experiment, sweeps) };
  }

  const likely = [
    ...right,
    ...faulty.slice(0, 8),
    ...mistaken.filter(({ method }) => method.scaling === "none").slice(0, 2),
  ];
  const singles = traces
    .slice(-MAX_DIAGNOSED)
    .flatMap((trace) => sweepAlong(experiment, trace, likely) ?? []);
  const [train, validation] = ["train", "validation"].map((role) =>
    singles.find((sweep) => sweep.role === role),
  );
  if (train && validation)
    return { sweeps: [train, validation], conclusion: judgeBoth(experiment, [train, validation]) };

  const known = train ?? validation;
  const inexact = known?.hasPenalty ? undefined : pairBy(right, RIGHT_MEASURES, CLOSE);
  if (inexact) return { sweeps: inexact, conclusion: labelled(inexact) };
  if (!known) return { sweeps: [], conclusion: undecided("The errors over λ were not found in the plots.") };
  if (known.hasPenalty) return { sweeps: [known], conclusion: judgeBoth(experiment, [known]) };
  const role = train ? "validation" : "train";
  const trace = companionOf(known, traces) ?? (isDrawnAsBoth(known) ? known.trace : undefined);
  const conclusion = trace
    ? faultIn(
        experiment,
        [known, { ...known, role, trace }],
        `The curve beside the ${ROLE_NAMES[known.role]} error in ${figureOf(trace)} is not the ${ROLE_NAMES[role]} error of the same fits.`,
      )
    : undecided(`The ${ROLE_NAMES[role]} error over λ was not found in the plots.`);
  return { sweeps: [known], conclusion };
}
