import { join } from "node:path";
import { opened, scratch } from "../../intake/testing/scratch.ts";
import { checkOf, resultOf } from "../../reports/testing/results.ts";
import type { Result } from "../../scoring/result.ts";
import type { Line } from "../target.ts";

/** A download of empty files, as if all its work had earned 8 of 10, unless `results` says otherwise. */
export async function linesFor(
  paths: string[],
  roster?: string,
  results: Record<string, Partial<Result>> = {},
): Promise<Line[]> {
  const { handIns } = await opened(scratch(Object.fromEntries(paths.map((path) => [path, ""]))), { roster });
  const page = join(scratch({ "page.html": "A page" }), "page.html");
  return handIns.map(({ student, work }) => {
    const { id, name } = student;
    const outcome: Partial<Result> = work ? { finalScore: 8 } : { status: "missing", finalScore: 0 };
    const result = resultOf([checkOf("f", "passed")], {
      id,
      name,
      maxFinalScore: 10,
      ...outcome,
      ...results[id],
    });
    return { student, result, mark: result.finalScore, page };
  });
}
