import {
  askAndRepeat,
  finiteValues,
  type Interview,
  PASSED,
  type Ruling,
  UNREPEATABLE,
  UNRESPONSIVE,
  UNUSABLE,
} from "../../harness/paper/interview.ts";
import {
  agrees,
  brief,
  type Path,
  REPEAT_TOLERANCE,
  valueAt,
  withValueAt,
} from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { MistakeId } from "../explanations.ts";
import { LEAK_THRESHOLD, leak, NOT_THE_SCALER } from "./held-out-rows.ts";

/** An input, and the place in it of one held-out row's target. */
export interface Probe {
  args: Value[];
  target: Path;
}

/**
 * The leak experiment for a step that returns only errors. A held-out row's prediction is the target
 * that minimises the error, whichever measure of error the student wrote.
 */
export interface HiddenFitQuestion {
  judge: "hidden-fit";
  /** Where the held-out error is in the result. */
  error: Path;
  base: Probe;
  /** The other held-out rows have changed. Only a leak, or a muddled error, moves the prediction. */
  moved: Probe;
  /** The training targets are dealt to other rows, which moves it unless nothing is fitted. */
  retrained: Probe;
  /** `moved` with the rows in another order, and with other targets beside the probe's. A leak ignores both. */
  unchanged: Probe[];
  /** `moved`, probing another row. Broadcasting, or a constant model, gives every row the same prediction. */
  neighbour: Probe;
  mistake: MistakeId;
  /** Another leak, which moves the prediction between these two as well. */
  rival?: { base: Probe; moved: Probe; mistake: MistakeId };
}

/** How far to each side of a guess the error is sampled. */
export const REACH = 4;
const SETTLED = 1e-4;
const MAX_REFINEMENTS = 20;

const callWith = ({ args, target }: Probe, value: number): Value[] =>
  withValueAt(args, target, value) as Value[];

export const samplesOf = (probe: Probe): Value[][] =>
  [-REACH, 0, REACH].map((target) => callWith(probe, target));

/** The lowest point of the parabola through the three samples, which is exact for a squared error. */
export function vertexOf([left, middle, right]: number[]): number {
  const curvature = left - 2 * middle + right;
  return curvature > 1e-9 * Math.abs(middle) ? (REACH * (left - right)) / (2 * curvature) : Number.NaN;
}

const same = (a: number, b: number): boolean => Math.abs(a - b) <= LEAK_THRESHOLD;
/** Not the opposite of `same`: NaN is neither. */
const apart = (a: number, b: number): boolean => Math.abs(a - b) > LEAK_THRESHOLD;

export async function judgeHiddenFit(question: HiddenFitQuestion, interview: Interview): Promise<Ruling> {
  const errorsOf = async (calls: Value[][]): Promise<number[]> =>
    (await interview.ask(calls)).map((answer) => {
      const error = answer.kind === "returned" ? valueAt(answer.value, question.error) : null;
      return typeof error === "number" ? error : Number.NaN;
    });
  const recover = (probe: Probe): Promise<number> => balancePoint(probe, errorsOf);

  const calls = [question.base, question.moved, question.retrained, question.neighbour].flatMap(samplesOf);
  const errors = await errorsOf(calls);
  const twice = finiteValues(await askAndRepeat(interview, [calls[0]]));
  if (!twice || !errors.every(Number.isFinite)) return UNUSABLE;
  if (!agrees(twice[1], twice[0], REPEAT_TOLERANCE)) return UNREPEATABLE;

  // Nearly every error is squared, and for those the first samples settle it.
  const [base, moved, ...others] = [0, 3, 6, 9].map((start) => vertexOf(errors.slice(start, start + 3)));
  if (Math.abs(base - moved) < SETTLED && others.every((other) => apart(base, other))) return PASSED;

  const [before, after] = [await recover(question.base), await recover(question.moved)];
  if (Number.isNaN(before + after)) return UNRESPONSIVE;
  if (same(before, after)) {
    const controls = [await recover(question.retrained), await recover(question.neighbour)];
    return controls.every((other) => apart(before, other)) ? PASSED : UNRESPONSIVE;
  }

  for (const probe of question.unchanged) {
    if (!same(after, await recover(probe))) return NOT_THE_SCALER;
  }
  if (!apart(after, await recover(question.neighbour))) return NOT_THE_SCALER;

  const symptom = `When only the other held-out rows changed, the prediction for one held-out row moved from ${brief(before, 4)} to ${brief(after, 4)}.`;
  const { rival } = question;
  if (!rival) return leak(symptom, question.mistake);
  const [rivalBefore, rivalAfter] = [await recover(rival.base), await recover(rival.moved)];
  if (same(rivalBefore, rivalAfter)) return leak(symptom, question.mistake);
  return leak(symptom, apart(rivalBefore, rivalAfter) ? rival.mistake : undefined);
}

/**
 * The target about which the error is symmetric, by the secant method, or NaN if there is none.
 * That is the minimum of a squared, rooted or absolute error alike.
 */
async function balancePoint(
  probe: Probe,
  errorsOf: (calls: Value[][]) => Promise<number[]>,
): Promise<number> {
  const samples = await errorsOf(samplesOf(probe));
  let [previous, previousTilt] = [0, samples[2] - samples[0]];
  let guess = vertexOf(samples);
  for (let round = 0; round < MAX_REFINEMENTS && Number.isFinite(guess); round++) {
    if (Math.abs(guess - previous) < SETTLED) return guess;
    const [left, right] = await errorsOf([callWith(probe, guess - REACH), callWith(probe, guess + REACH)]);
    const tilt = right - left;
    const next = guess - (tilt * (guess - previous)) / (tilt - previousTilt);
    [previous, previousTilt, guess] = [guess, tilt, next];
  }
  return Number.NaN;
}
