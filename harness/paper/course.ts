import type { GivenFile } from "../sandbox/contract.ts";
import type { Value } from "../values/shape.ts";
import type { Figure } from "./figure.ts";
import type { Interview, Ruling, Solution } from "./interview.ts";
import type { FigurePlan, Paper, Question } from "./paper.ts";

/** Rules on one kind of question, which is the kind that it is listed under. */
export type Judge = (question: never, interview: Interview) => Promise<Ruling>;

export interface FigureContext {
  /** The lab's steps. */
  steps: string[];
  /** Those with a check that did not pass. */
  astray: string[];
  /** The student's outputs in the step's return shape, with undefined where a call failed. */
  ask(step: string, calls: Value[][]): Promise<Array<Value | undefined>>;
  studentNumber?: string;
}

/** What reads a course's papers. It holds no solution, so it can go into a students' kit. */
export interface Panel {
  judges: Record<string, Judge>;
  drawFigures?(plans: FigurePlan[], context: FigureContext): Promise<Figure[]>;
  /** The modules and data files in every program's working folder. */
  given?: GivenFile[];
  /** Ends any process that it has started. */
  close?(): Promise<void>;
}

/** All that the engine knows of one lab's subject, whether that is built in or an instructor's folder. */
export interface Course extends Panel {
  /** Throws `UsageError` for a mistake in the lab. */
  setPaper(seed: string): Promise<Paper>;
  solution: Solution;
}

export function rule({ judges }: Panel, question: Question, interview: Interview): Promise<Ruling> {
  return judges[question.judge](question as never, interview);
}
