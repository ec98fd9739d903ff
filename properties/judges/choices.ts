import { blocked, type Interview, PASSED, type Ruling } from "../../harness/paper/interview.ts";
import { recognise } from "../../harness/paper/recognise.ts";
import { agrees } from "../../harness/values/numbers.ts";
import type { MistakeId } from "../explanations.ts";
import { leak } from "./held-out-rows.ts";
import type { ValuesQuestion } from "./values.ts";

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
  // How a tie is broken says nothing of a leak.
  const wrong = answers.filter(
    (answer, i) =>
      answer.kind !== "returned" ||
      !(cases[i].isDelicate || agrees(answer.value, cases[i].expected, cases[i].tolerance)),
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
