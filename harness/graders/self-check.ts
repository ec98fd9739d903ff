import { basename, extname, resolve } from "node:path";
import { GraderError, UsageError } from "../errors.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { type Lab, stepNames } from "../lab/lab.ts";
import type { Figure } from "../paper/figure.ts";
import type { Paper } from "../paper/paper.ts";
import type { Result } from "../scoring/result.ts";
import { addPoints, earnsPoints, score, unscored } from "../scoring/score.ts";
import { canonicalName } from "../values/shape.ts";
import type { ExamineOptions, Grader } from "./grader.ts";

/** The paper without the lab's hidden checks. Every step stays, since the others may call it. */
export function visiblePart(paper: Paper, lab: Pick<Lab, "checks">): Paper {
  return {
    ...paper,
    steps: paper.steps.map((step) => {
      const checks = step.checks.filter(({ id }) =>
        lab.checks.some((check) => check.step === step.name && check.id === id && !check.hidden),
      );
      const isUnchecked = checks.length < step.checks.length && checks.every(({ kind }) => kind !== "values");
      return {
        ...step,
        checks,
        figures: checks.length > 0 ? step.figures : [],
        ...(isUnchecked && { unchecked: true }),
      };
    }),
  };
}

/** The lab's own name for a step that the user typed in either spelling, or by its number in the handout. */
export function findStep(lab: Lab, typed: string, spell: (name: string) => string = String): string {
  const names = stepNames(lab);
  const name = names.find((each, i) => [canonicalName(each), `${i + 1}`].includes(canonicalName(typed)));
  if (name) return name;
  throw new UsageError(`There is no step "${typed}" to run. The steps are ${names.map(spell).join(", ")}.`);
}

/** Grades one file, folder or notebook. Checks that the grader's paper lacks are `not-run`. */
export async function checkPath(
  path: string,
  lab: Lab,
  grader: Grader,
  options: ExamineOptions,
): Promise<{ result: Result; figures: Figure[] }> {
  const submission = await readSubmission(path);
  const id = basename(resolve(path), submission.entry && extname(path));
  try {
    const { findings, figures } = await grader.examine(submission, { ...options, search: "full" });
    return { result: score({ id, lab, findings }), figures };
  } catch (error) {
    if (!(error instanceof GraderError)) throw error;
    return { result: unscored({ id, lab, status: "error", message: error.message }), figures: [] };
  }
}

/** Whether the checks that ran earned this share of their points. At 100, even one worth nothing must hold. */
export function meetsGate({ checks, status }: Result, minPercent: number): boolean {
  const ran = checks.filter((check) => check.status !== "not-run");
  if (status !== "graded" || ran.length === 0) return false;
  if (minPercent === 100) return ran.every(earnsPoints);
  const [earned, available] = [ran.map(({ points }) => points), ran.map(({ maxPoints }) => maxPoints)].map(
    addPoints,
  );
  return addPoints([100 * earned]) >= addPoints([minPercent * available]);
}
