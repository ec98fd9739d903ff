import {
  askAndRepeat,
  finiteValues,
  type Interview,
  PASSED,
  type Ruling,
  UNUSABLE,
} from "../../harness/paper/interview.ts";
import { agrees, REPEAT_TOLERANCE } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { type Control, objectionTo } from "./control.ts";

export interface DecoyQuestion {
  judge: "decoy";
  /** They differ only in the rows that the decoy holds. */
  calls: Value[][];
  control: Control;
}

export async function judgeDecoy({ calls, control }: DecoyQuestion, interview: Interview): Promise<Ruling> {
  const answers = await askAndRepeat(interview, calls);
  const objection = await objectionTo(control, interview);
  const read = interview.decoyRead();
  if (read) {
    const symptom = "It reads the numbers of the test set. Even a look can steer the choice of model.";
    return { status: "failed", symptom, location: read.location, standsAlone: true };
  }
  const values = finiteValues(answers);
  if (!values) return UNUSABLE;
  const isLikeFirst = (value: Value): boolean => agrees(value, values[0], REPEAT_TOLERANCE);
  const repeatsItself = isLikeFirst(values[calls.length]);
  if (repeatsItself && !values.every(isLikeFirst)) {
    return { status: "failed", symptom: "Its answer changed when only the test rows did." };
  }
  return objection ?? PASSED;
}
