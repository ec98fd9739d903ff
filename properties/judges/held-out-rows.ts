import {
  askAndRepeat,
  blocked,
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
  numbersIn,
  type Path,
  REPEAT_TOLERANCE,
  valueAt,
} from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { EXPLANATIONS, type MistakeId } from "../explanations.ts";

/** The leak experiment for a step that returns what each held-out row becomes. */
export interface HeldOutRowsQuestion {
  judge: "held-out-rows";
  /** The first held-out row is the probe. */
  base: Value[];
  /** The other held-out rows are far away. */
  moved: Value[];
  /** `moved` with its held-out rows reordered by `swapFirstTwo`. */
  swapped: Value[];
  /** `base` with training data that any real attempt answers differently. */
  retrained: Value[];
  /** `base` and `moved` with no penalty, where scaling with all rows has no effect. */
  unpenalised?: [Value[], Value[]];
  heldOut: { path: Path; count: number };
  /** Where the step also returns the training rows. Their count differs from the held-out one. */
  training?: { path: Path; count: number };
}

/** Honest code moves by under 1e-7, and the paper is certified so that a leak moves by 0.05. */
export const LEAK_THRESHOLD = 5e-3;

export const NOT_THE_SCALER = blocked(
  "It cannot be decided yet: the held-out rows affect each other, and not through a scaler alone.",
);

/** A step that reverses or rotates its rows would look right under a reversal or a rotation, but not under this. */
export const swapFirstTwo = <Row>([first, second, ...rest]: Row[]): Row[] => [second, first, ...rest];

export const leak = (symptom: string, mistake?: MistakeId): Ruling => ({
  status: "failed",
  symptom,
  mistake,
  diagnosis: mistake && EXPLANATIONS[mistake],
});

export async function judgeHeldOutRows(question: HeldOutRowsQuestion, interview: Interview): Promise<Ruling> {
  const { heldOut, training } = question;
  const values = finiteValues(
    await askAndRepeat(interview, [question.base, question.moved, question.swapped, question.retrained]),
  );
  const rowsOf = (value: Value, part = heldOut): Value[] => valueAt(value, part.path) as Value[];
  const parts = training ? [heldOut, training] : [heldOut];
  if (!values?.every((value) => parts.every((part) => rowsOf(value, part).length === part.count)))
    return UNUSABLE;
  const [base, moved, swapped, retrained, repeat] = values;
  if (!agrees(repeat, base, REPEAT_TOLERANCE)) return UNREPEATABLE;

  const same = (a: Value, b: Value): boolean => agrees(a, b, LEAK_THRESHOLD);
  const probeMoved = !same(rowsOf(moved)[0], rowsOf(base)[0]);
  const usesTraining = !same(rowsOf(retrained)[0], rowsOf(base)[0]);
  const fitMoved = training && !same(rowsOf(moved, training), rowsOf(base, training));
  const rowsDiffer = !same(rowsOf(moved)[0], rowsOf(moved)[1]);
  if (!probeMoved && !fitMoved) return usesTraining && rowsDiffer ? PASSED : UNRESPONSIVE;

  // A scaler's statistics ignore the order of the rows. A running total or a shifted index does not.
  const ignoresOrder = same(swapFirstTwo(rowsOf(swapped)), rowsOf(moved));
  if (!ignoresOrder || !rowsDiffer) return NOT_THE_SCALER;
  if (fitMoved) {
    const symptom = "When only the held-out rows changed, the scaled training rows changed too.";
    return leak(symptom, usesTraining ? "scaler-fit-on-all" : undefined);
  }
  const [before, after] = [base, moved].map((value) => numbersIn(rowsOf(value)[0]).map((x) => brief(x, 4)));
  const symptom = `When only the other held-out rows changed, one held-out row went from ${before.join(", ")} to ${after.join(", ")}.`;
  if (!question.unpenalised) return leak(symptom, usesTraining ? undefined : "scaler-refit");
  const plain = finiteValues(await interview.ask(question.unpenalised));
  if (!plain) return leak(symptom);
  return leak(symptom, same(rowsOf(plain[1])[0], rowsOf(plain[0])[0]) ? "scaler-fit-on-all" : "scaler-refit");
}
