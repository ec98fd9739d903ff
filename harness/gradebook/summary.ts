import { oneLine, terminalText } from "../reports/escape.ts";
import { counted } from "../reports/view/wording.ts";
import type { Exported } from "./export-gradebook.ts";

export function formatExported({ gradebook, feedback, notices }: Exported): string {
  const lines = [
    gradebook
      ? `Gradebook: ${gradebook.path} (${counted(gradebook.rows, "student")}, in "${gradebook.column}")`
      : "No gradebook file could be written.",
    ...(feedback ? [`Feedback:  ${feedback.path} (${counted(feedback.count, "file")})`] : []),
    ...notices.map((notice) => `! ${oneLine(notice)}`),
  ];
  return terminalText(`${lines.join("\n")}\n`);
}
