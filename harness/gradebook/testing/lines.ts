import { join } from "node:path";
import type { HandIn } from "../../intake/student.ts";
import { opened, scratch } from "../../intake/testing/scratch.ts";
import { checkOf, resultOf } from "../../reports/testing/results.ts";
import type { Result } from "../../scoring/result.ts";
import type { Line } from "../target.ts";

/** Work earns `mark` of 10 and missing work 0, unless `results` says otherwise. */
export function resultFor(
  { student: { id, name }, work }: HandIn,
  mark: number,
  results: Record<string, Partial<Result>>,
): Result {
  const outcome: Partial<Result> = work ? { finalScore: mark } : { status: "missing", finalScore: 0 };
  return resultOf([checkOf("f", "passed")], { id, name, maxFinalScore: 10, ...outcome, ...results[id] });
}

/** A download of empty files, as if all its work had earned 8 of 10, unless `results` says otherwise. */
export async function linesFor(
  paths: string[],
  roster?: string,
  results: Record<string, Partial<Result>> = {},
): Promise<Line[]> {
  const { handIns } = await opened(scratch(Object.fromEntries(paths.map((path) => [path, ""]))), { roster });
  const page = join(scratch({ "page.html": "A page" }), "page.html");
  return handIns.map((handIn) => {
    const result = resultFor(handIn, 8, results);
    return { student: handIn.student, result, mark: result.finalScore, page };
  });
}
