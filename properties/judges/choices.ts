import type { MistakeId } from "../explanations.ts";
import type { Value } from "../shape.ts";
import { type Control, objectionTo } from "./control.ts";
import { leak } from "./held-out-rows.ts";
import { blocked, type Interview, PASSED, type Ruling, UNUSABLE } from "./interview.ts";
import { agrees, finiteValues, REPEAT_TOLERANCE } from "./numbers.ts";
import { recognise, type ValuesQuestion } from "./values.ts";

export interface DecoyQuestion {
  judge: "decoy";
  /** They differ only in the rows that the decoy holds. */
  calls: Value[][];
  control: Control;
}

export async function judgeDecoy({ calls, control }: DecoyQuestion, interview: Interview): Promise<Ruling> {
  const answers = [...(await interview.ask(calls)), ...(await interview.askAgain([calls[0]]))];
  const objection = await objectionTo(control, interview);
  const read = interview.decoyRead();
  if (read) {
    const symptom = "It reads the numbers of the test set. Even a look can steer the choice of model.";
    return { status: "failed", symptom, location: read.location, standsAlone: true };
  }
  const values = finiteValues(answers);
  if (!values) return UNUSABLE;
  const steady = values.map((value) => agrees(value, values[0], REPEAT_TOLERANCE));
  if (steady.at(-1) && steady.includes(false)) {
    return { status: "failed", symptom: "Its answer changed when only the test rows did." };
  }
  return objection ?? PASSED;
}

/**
 * The leak check for a step that returns only a choice, from which no fit can be recovered. Its cases
 * are certified so that each leak chooses differently from honest code and from other known mistakes.
 */
export interface LeakyChoicesQuestion extends Pick<ValuesQuestion, "cases" | "mistakes"> {
  judge: "leaky-choices";
  leaks: MistakeId[];
}

export async function judgeLeakyChoices(
  question: LeakyChoicesQuestion,
  interview: Interview,
): Promise<Ruling> {
  const { cases, leaks } = question;
  const answers = await interview.ask(cases.map(({ args }) => args));
  const wrong = answers.filter(
    (answer, i) => !answer.ok || !agrees(answer.value, cases[i].expected, cases[i].tolerance),
  );
  if (wrong.length === 0) return PASSED;
  const mistake = recognise(question, answers);
  if (!mistake || !leaks.includes(mistake))
    return blocked("It cannot be decided until the step's choices are right.");
  return leak(
    `On all ${cases.length} inputs it chooses as such a scaler does, and on ${wrong.length} of them that is not the right choice.`,
    mistake,
  );
}
