import { type Lab, stepNames } from "../lab/lab.ts";
import { HOW_TO_RELEASE } from "../marks/holds.ts";
import type { Result } from "../scoring/result.ts";
import { addPoints } from "../scoring/score.ts";
import { forSpreadsheet } from "../store/disk.ts";
import { type Cell, formatCsv } from "../tables/csv.ts";

/** grades.csv. What is not known is empty, never 0. */
export function formatGrades(lab: Lab, results: Result[]): string {
  const steps = stepNames(lab);
  const hasDeductions = results.some(({ mended }) => mended);
  const header = [
    ...["id", "name", "status", "score", "maxScore", "finalScore", "maxFinalScore", "latePercent"],
    ...steps,
    ...lab.manual.map(({ id }) => id),
    ...(hasDeductions ? ["deduction"] : []),
    "flags",
    "held",
  ];
  const rows = results.map((result): Cell[] => [
    ...[result.id, result.name, result.status, result.score, result.maxScore],
    ...[result.finalScore, result.maxFinalScore, result.late?.percent],
    ...steps.map((step) => (result.score === null ? null : stepPoints(result, step))),
    ...result.manual.map(({ points }) => points ?? (result.overridden ? null : "owed")),
    ...(hasDeductions ? [result.mended?.deduction] : []),
    result.flags?.join(" "),
    result.held?.length ? [...result.held, HOW_TO_RELEASE].join(" ") : null,
  ]);
  return forSpreadsheet(formatCsv([header, ...rows]));
}

function stepPoints({ checks }: Result, step: string): number {
  return addPoints(checks.filter((check) => check.step === step).map(({ points }) => points));
}
