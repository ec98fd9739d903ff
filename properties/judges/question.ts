import type { Judge } from "../../harness/paper/course.ts";
import { judgePlots, type PlotsQuestion } from "../curve-fitting/judge.ts";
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
  | LeakyChoicesQuestion
  | PlotsQuestion;

export const JUDGES: Record<Question["judge"], Judge> = {
  values: judgeValues,
  lesson: judgeLesson,
  "held-out-rows": judgeHeldOutRows,
  "hidden-fit": judgeHiddenFit,
  decoy: judgeDecoy,
  "leaky-choices": judgeLeakyChoices,
  plots: judgePlots,
};
