import { type ExportOptions, exportGradebook, type Lms } from "../gradebook/export-gradebook.ts";
import { formatExported } from "../gradebook/summary.ts";
import { EXIT } from "./run.ts";

export async function exportToLms(lms: Lms, dir: string, options: ExportOptions): Promise<void> {
  const exported = await exportGradebook(lms, dir, {
    ...options,
    onUpdate: (text) => process.stdout.write(text),
  });
  process.stdout.write(formatExported(exported));
  if (!exported.gradebook) process.exitCode = EXIT.error;
}
