import type { Interview, Ruling } from "../../harness/paper/interview.ts";
import { judgeLeakyChoices, type LeakyChoicesQuestion } from "./choices.ts";
import { type DecoyQuestion, judgeDecoy } from "./decoy.ts";
import { type HeldOutRowsQuestion, judgeHeldOutRows } from "./held-out-rows.ts";
import { type HiddenFitQuestion, judgeHiddenFit } from "./hidden-fit.ts";
import { judgeLesson, type LessonQuestion } from "./lessons.ts";
import { judgeValues, type ValuesQuestion } from "./values.ts";

/** One check's part of the paper: the calls to make, and what their results are held against. */
export type Question =
  | ValuesQuestion
  | LessonQuestion
  | HeldOutRowsQuestion
  | HiddenFitQuestion
  | DecoyQuestion
  | LeakyChoicesQuestion;

export function judge(question: Question, interview: Interview): Promise<Ruling> {
  switch (question.judge) {
    case "values":
      return judgeValues(question, interview);
    case "lesson":
      return judgeLesson(question, interview);
    case "held-out-rows":
      return judgeHeldOutRows(question, interview);
    case "hidden-fit":
      return judgeHiddenFit(question, interview);
    case "decoy":
      return judgeDecoy(question, interview);
    case "leaky-choices":
      return judgeLeakyChoices(question, interview);
  }
}
