import { visibleText } from "../reports/escape.ts";
import { renderProblem } from "../reports/feedback.ts";
import { noteOf, type Problem, problemOf } from "../reports/view/problems.ts";
import { MAX_TEXT_LENGTH, type Wording, wordingFor } from "../reports/view/wording.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { addPoints, maximumOf } from "../scoring/score.ts";

/** Keeps the largest lab's report well under the platforms' limit of 1 MiB. */
const MAX_TEXT = 2500;
/** For each part of a problem, in the order in which they are tried. */
const PART_LENGTHS = [MAX_TEXT_LENGTH, 700, 400, 100];

/** Student text as every platform can take it. */
export function plainText(text: string, limit = MAX_TEXT): string {
  const visible = visibleText(text);
  // The second pass spells out half of a character that the cut left behind.
  return visible.length > limit ? `${visibleText(visible.slice(0, limit))}… (truncated)` : visible;
}

/** Every check, with its step spelt as the student's language spells it. */
export function checksOf(result: Result): CheckResult[] {
  const { name } = wordingFor(result);
  return result.checks.map((check) => ({ ...check, step: name(check.step) }));
}

export function checksRun(result: Result): CheckResult[] {
  return checksOf(result).filter((check) => check.status !== "not-run");
}

export function total<Field extends string>(items: Array<Record<Field, number>>, field: Field): number {
  return addPoints(items.map((item) => item[field]));
}

export function checkName(check: CheckResult): string {
  return `${check.step}: ${check.id}`;
}

/** For platforms that show students everything at once: a hidden check keeps only its points. */
export function withoutHiddenDetail(checks: CheckResult[]): CheckResult[] {
  let count = 0;
  return checks.map((check) => {
    if (!check.hidden) return check;
    const { step, status, points, maxPoints, waived, credit, bonus } = check;
    return {
      step,
      status,
      points,
      maxPoints,
      waived,
      credit,
      bonus,
      hidden: true,
      id: `hidden-${++count}`,
      title: "A hidden check.",
    };
  });
}

/** As the terminal shows it, with its parts cut until all of them fit. A call is of use only whole. */
function fitting(result: Result, tell: (wording: Wording) => Problem): string {
  let text = "";
  for (const length of PART_LENGTHS) {
    const problem = tell({ ...wordingFor(result, length), whole: visibleText });
    text = renderProblem(problem);
    if (text.length <= MAX_TEXT + (problem.call?.length ?? 0)) return text;
  }
  return plainText(text);
}

export function explainCheck(check: CheckResult, result: Result): string {
  return fitting(result, (wording) => problemOf(check, wording));
}

/** Why nothing was graded, when the fault is the submission's. */
export function explainFailure(result: Result): string | undefined {
  const { failure } = result;
  return failure && fitting(result, (wording) => noteOf(failure, wording));
}

/** Why there is no score, when that is not the submission's doing. Platforms would take 0 of 0 for a mark. */
export function graderFault(result: Result): string | undefined {
  if (result.status === "error") return result.error ?? "";
  const ranNothing = !result.failure && result.checks.every(({ status }) => status === "not-run");
  return ranNothing ? "No check was run. If the lab hides them all, give --hidden." : undefined;
}

export function explainGraderError(cause: string | undefined): string {
  return plainText(
    `The grader failed, so there is no mark. This is not a fault in the submission.\n${cause ?? ""}`.trim(),
  );
}

/** The score over `shown`, and how many of the lab's checks that leaves out. */
export function scoreLine(result: Result, shown: CheckResult[]): string {
  const score = `${total(shown, "points")} of ${maximumOf(shown)} points.`;
  const others = result.checks.length - shown.length;
  if (others === 0) return score;
  return `${score} ${others} more ${others === 1 ? "check is" : "checks are"} not counted here.`;
}
