import type { Result } from "../scoring/result.ts";
import { earnsPoints } from "../scoring/score.ts";
import {
  checkName,
  checksRun,
  explainCheck,
  explainFailure,
  explainGraderError,
  graderFault,
  plainText,
  scoreLine,
} from "./describe.ts";
import type { HiddenVisibility } from "./visibility.ts";

export interface GradescopeResults {
  score: number;
  output: string;
  /** The default would render the student's text as HTML. */
  output_format: "text";
  stdout_visibility: "hidden";
  tests: Array<{
    name: string;
    status: "passed" | "failed";
    score: number;
    max_score?: number;
    output: string;
    visibility: "visible" | HiddenVisibility;
  }>;
}

const SETTINGS = { output_format: "text", stdout_visibility: "hidden" } as const;

/** Gradescope discards a file that has no score, and the explanation with it. So there is a 0, said to be no mark. */
export function gradescopeError(cause: string | undefined): GradescopeResults {
  const output = explainGraderError(cause);
  const advice = "This 0 is not a mark. Tell the course staff, who can run the autograder again.";
  return {
    ...SETTINGS,
    score: 0,
    output: `${output}\n${advice}`,
    tests: [{ name: "The grader failed", status: "failed", score: 0, output: advice, visibility: "visible" }],
  };
}

/** The top-level text is always visible, so it counts visible checks only. */
export function gradescopeResults(
  result: Result,
  hiddenVisibility: HiddenVisibility = "after_published",
): GradescopeResults {
  const fault = graderFault(result);
  if (fault !== undefined || result.finalScore === null) return gradescopeError(fault);
  const checks = checksRun(result);
  const visible = checks.filter((check) => !check.hidden);
  // What the code printed may hold the inputs of hidden checks.
  const printed = result.printed?.text && visible.length === checks.length ? result.printed.text : undefined;
  const paragraphs = [
    scoreLine(result, visible),
    explainFailure(result),
    result.late?.message,
    ...result.notes.slice(0, 10).map((note) => plainText(note.message)),
    printed && `Your code printed:\n${plainText(printed)}`,
  ];
  return {
    ...SETTINGS,
    score: result.finalScore,
    output: paragraphs.filter(Boolean).join("\n\n"),
    tests: checks.map((check) => ({
      name: checkName(check),
      status: earnsPoints(check) ? "passed" : "failed",
      score: check.points,
      max_score: check.maxPoints,
      output: explainCheck(check, result),
      visibility: check.hidden ? hiddenVisibility : "visible",
    })),
  };
}
