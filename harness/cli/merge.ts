import { mergeShards } from "../grade/merge.ts";
import type { BookOptions } from "../marks/book.ts";
import { formatSummary, hasGraderErrors } from "../publish/summary.ts";
import { EXIT } from "./run.ts";

export async function merge(
  folders: string[],
  { out, ...options }: BookOptions & { out: string },
): Promise<void> {
  const merged = await mergeShards(folders, out, options);
  process.stdout.write(formatSummary(out, merged));
  if (hasGraderErrors(merged)) process.exitCode = EXIT.error;
}
