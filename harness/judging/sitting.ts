import type { Panel } from "../paper/course.ts";
import type { Figure } from "../paper/figure.ts";
import type { Solution } from "../paper/interview.ts";
import type { Paper, StepPaper } from "../paper/paper.ts";
import type { Findings } from "../scoring/result.ts";

export interface ExamineOptions {
  studentNumber?: string;
  /** False saves the further calls that figures take. */
  figures?: boolean;
  /** How long to look for a small edit that mends a failed step. Without it, none is tried. */
  search?: "brief" | "full";
  /** Give verdicts for this step alone. */
  step?: string;
}

/** What a submission is examined with. */
export interface Sitting extends ExamineOptions {
  paper: Paper;
  panel: Panel;
  /** Without it, no helper is answered for and no counterexample is shrunk. */
  solution?: Solution;
  /** The paper's inputs are secret, so what calls print is shown only beside a counterexample. */
  isPrivate?: boolean;
  /** It matters only which checks pass, so no failure is explained or traced to a private helper. */
  isTerse?: boolean;
}

export interface Examined {
  findings: Findings;
  figures: Figure[];
}

export const stepsToReport = ({ paper, step }: Sitting): StepPaper[] =>
  paper.steps.filter(({ name }) => name === (step ?? name));
