import {
  askAndRepeat,
  finiteValues,
  type Interview,
  type Ruling,
  UNREPEATABLE,
  UNRESPONSIVE,
  UNUSABLE,
} from "../../harness/paper/interview.ts";
import {
  agrees,
  lowestAt,
  numbersIn,
  type Path,
  REPEAT_TOLERANCE,
  valueAt,
} from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";

/**
 * Two inputs of the same size that any real attempt tells apart. A stub does not, nor does a curve
 * that is written out and then scaled or shifted by the data.
 */
export interface Control {
  calls: [Value[], Value[]];
  /** Each of these parts of the result differs between the calls. */
  changing: Path[];
  /** This curve is lowest at different places in the two. */
  turning?: Path;
  /**
   * For a step that fits: the first call with its training targets dealt to other rows. Every part in
   * `changing` moves with that, unless the step sees only their mean or spread.
   */
  redealt?: Value[];
  /**
   * The first call with its training targets mirrored. A step whose part at `keeps` stays the same fits them,
   * even if its other parts ignore that fit.
   */
  mirrored?: { args: Value[]; keeps: Path };
  /** The first result holds a zero, as it does once something has been dropped. */
  hasZero?: true;
}

/** Just above rounding, so that wrong work which does follow its inputs is seldom taken for a stub by chance. */
const NOTICEABLE = 1e-5;

export const callsOf = ({ calls, redealt }: Control): Value[][] => (redealt ? [...calls, redealt] : calls);

/** Takes the results of `callsOf`. */
export function tellsApart(
  { changing, turning, hasZero }: Control,
  [first, ...others]: Value[],
  noticeable = NOTICEABLE,
): boolean {
  if (hasZero && !numbersIn(first).some((number) => number === 0)) return false;
  const changes = others.every((other) =>
    changing.every((path) => !agrees(valueAt(first, path), valueAt(other, path), noticeable)),
  );
  if (!turning) return changes;
  const [before, after] = [first, others[0]].map((value) => lowestAt(numbersIn(valueAt(value, turning))));
  return changes && before !== after;
}

/** Why a lesson cannot be judged, unless the step's output follows its inputs. */
export async function objectionTo(control: Control, interview: Interview): Promise<Ruling | undefined> {
  const values = finiteValues(await askAndRepeat(interview, callsOf(control)));
  if (!values) return UNUSABLE;
  if (!agrees(values[values.length - 1], values[0], REPEAT_TOLERANCE)) return UNREPEATABLE;
  const results = values.slice(0, -1);
  if (tellsApart(control, results)) return undefined;
  if (!control.mirrored || !tellsApart(control, results.slice(0, 2))) return UNRESPONSIVE;
  const { args, keeps } = control.mirrored;
  const [mirrored] = finiteValues(await interview.ask([args])) ?? [null];
  const isKeptIn = (result: Value): boolean =>
    agrees(valueAt(result, keeps), valueAt(results[0], keeps), NOTICEABLE);
  return isKeptIn(mirrored) && !isKeptIn(results[2]) ? undefined : UNRESPONSIVE;
}
