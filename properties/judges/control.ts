import {
  askAndRepeat,
  type Interview,
  type Ruling,
  UNREPEATABLE,
  UNRESPONSIVE,
  UNUSABLE,
} from "../../harness/paper/interview.ts";
import {
  agrees,
  finiteValues,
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
}

const NOTICEABLE = 1e-3;

export function tellsApart(
  { changing, turning }: Omit<Control, "calls">,
  first: Value,
  second: Value,
): boolean {
  const changes = changing.every((path) => !agrees(valueAt(first, path), valueAt(second, path), NOTICEABLE));
  if (!turning) return changes;
  const [before, after] = [first, second].map((value) => lowestAt(numbersIn(valueAt(value, turning))));
  return changes && before !== after;
}

/** Why a lesson cannot be judged, unless the step's output follows its inputs. */
export async function objectionTo(control: Control, interview: Interview): Promise<Ruling | undefined> {
  const values = finiteValues(await askAndRepeat(interview, control.calls));
  if (!values) return UNUSABLE;
  const [first, second, repeat] = values;
  if (!agrees(repeat, first, REPEAT_TOLERANCE)) return UNREPEATABLE;
  return tellsApart(control, first, second) ? undefined : UNRESPONSIVE;
}
