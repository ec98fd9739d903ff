import { CLOSE, EXACT, type Experiment } from "../plots/experiment.ts";
import {
  MEASURES,
  type Measure,
  meantBy,
  RIGHT_MEASURES,
  SCALES,
  type Score,
  scoreOf,
  standsFor,
  stated,
} from "../plots/measures.ts";
import { LEAST_SQUARES } from "../plots/methods.ts";
import { trueValues } from "../plots/points.ts";
import { isLevel, type Points, roundingOf, shareAxes, type Trace } from "../plots/traces.ts";
import {
  against,
  type Conclusion,
  type Fault,
  figureOf,
  overlayOn,
  RIGHT,
  undecided,
  wrong,
} from "./conclusion.ts";
import type { Shown } from "./error-curves.ts";

/** A smooth curve through the validation points leaves about as much as the student's own true function does. */
const ROUGHLY = 0.25;

/** `errors` are the recognised error curves, and `marks` the scores that another line may fairly point out. */
export function judgeNoiseFloor(
  experiment: Experiment,
  errors: Shown[],
  marks: Score[],
  data: Conclusion,
): Conclusion {
  const { drawing, sets } = experiment;
  const { settings } = drawing;
  const ofTruth = ({ x, y }: Points): Score => scoreOf(trueValues(settings, x), y);
  const floor = ofTruth(sets.validation);
  const variance = { ...floor, squared: settings.noise ** 2 };

  // Where many measures are tried, a loose match could be chance.
  const shows = ({ y }: Trace, score: Score, measures: Measure[], scales = SCALES, tolerance = EXACT) =>
    measures.find((measure) =>
      scales.some((scale) =>
        standsFor(y[0], scale, stated(measure, score, sets), tolerance, y[0] && roundingOf(y)),
      ),
    );
  const levels = drawing.traces.filter(isLevel);
  const beside = (level: Trace): Shown[] => errors.filter(({ trace }) => shareAxes(trace, level));
  const isRight = (level: Trace): boolean =>
    [floor, variance].some((score) => {
      const curves = beside(level);
      if (curves.length > 0)
        return curves.some(({ measure, scale }) => shows(level, score, [meantBy(measure)], [scale], CLOSE));
      return shows(level, score, RIGHT_MEASURES);
    });
  if (levels.some(isRight)) return RIGHT;

  const suspects = levels.flatMap((level) =>
    beside(level)
      .slice(0, 1)
      // Zero is an axis, and lines over λ often mark the handout's rules.
      .filter((curve) => level.y[0] !== 0 && (!("role" in curve) || shows(level, floor, MEASURES)))
      .filter(({ measure, scale }) => !marks.some((score) => shows(level, score, [measure], [scale])))
      .filter(() => !errors.some(({ trace }) => trace.y.includes(level.y[0])))
      .map((curve) => ({ level, ...curve })),
  );
  if (suspects.length === 0)
    return undecided("No horizontal line at the true function's error was found in the plots.");

  const named = suspects.find(({ level }) => shows(level, floor, MEASURES));
  const { level, trace, measure, scale } = named ?? suspects[0];
  const height = scale.show(stated(meantBy(measure), floor, sets));
  const line = `The horizontal line in ${figureOf(level)} is at ${against(level.y[0], height)}`;
  const x = [Math.min(...trace.x), Math.max(...trace.x)];
  const overlay = overlayOn(trace, "The true function's error on your own validation points.", [
    { label: "Expected noise floor", x, y: [height, height] },
  ]);
  const fault = (more: Partial<Fault>, why = ""): Fault => wrong(`${line}${why}.`, { overlay, ...more });

  const slip = shows(level, floor, [measure, ...MEASURES]);
  if (slip)
    return fault(
      { mistakes: slip.mistakes },
      slip.mistakes.length > 0 ? "" : ": it is not in the measure of the curves",
    );
  if (shows(level, variance, RIGHT_MEASURES.slice(0, 1))) {
    return undecided(`${line}. It is the noise's variance, but the curves are in another measure.`);
  }
  const pooled = { x: [...sets.train.x, ...sets.validation.x], y: [...sets.train.y, ...sets.validation.y] };
  if ([sets.train, pooled].some((rows) => shows(level, ofTruth(rows), [measure], [scale]))) {
    return fault({ mistakes: ["scores-wrong-rows"] });
  }
  const scatter = experiment.scores("validation", settings.maxOrder, { ...LEAST_SQUARES, rows: "own" })(0);
  const followsData = data.status === "wrong" && shows(level, scatter, [measure], [scale], ROUGHLY);
  return fault({ follows: followsData ? "data" : undefined });
}
