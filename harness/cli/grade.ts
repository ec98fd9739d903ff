import { constants } from "node:os";
import { type GradeOptions, gradeClass } from "../grade/grade-class.ts";
import { mergeShards } from "../grade/merge.ts";
import type { BookOptions } from "../marks/book.ts";
import { formatDryRun, formatSummary, hasGraderErrors } from "../publish/summary.ts";
import { createProgress } from "./progress.ts";
import { EXIT } from "./run.ts";

export async function grade(path: string, options: GradeOptions): Promise<void> {
  const progress = createProgress();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // The signal may have ended students' processes too, so nothing more may be judged or saved.
    process.once(signal, () => {
      progress.stop();
      process.stderr.write("Interrupted. Run the same command to go on from here.\n");
      process.exit(128 + constants.signals[signal]);
    });
  }
  const graded = await gradeClass(path, { ...options, onProgress: progress.update }).finally(progress.stop);
  process.stdout.write((options.dryRun ? formatDryRun : formatSummary)(options.out, graded));
  if (hasGraderErrors(graded)) process.exitCode = EXIT.error;
}

export async function merge(
  folders: string[],
  { out, ...options }: BookOptions & { out: string },
): Promise<void> {
  const merged = await mergeShards(folders, out, options);
  process.stdout.write(formatSummary(out, merged));
  if (hasGraderErrors(merged)) process.exitCode = EXIT.error;
}
