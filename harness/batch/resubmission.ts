import type { Marks } from "../scoring/marks.ts";
import type { Grading, Run } from "./stored.ts";

/** What stood for the work that this one replaced. It is kept for as long as the work is the same. */
export function replacedBy(
  fingerprint: string,
  earlier: Grading | undefined,
  { submitted, override }: Marks = {},
): Grading["replaced"] {
  if (!earlier || earlier.fingerprint === fingerprint) return earlier?.replaced;
  return { submittedAt: earlier.student.submittedAt, submitted, override };
}

/** A time or a mark that was meant for earlier work would otherwise pass to new work unseen. */
export function staleFlags({ layout }: Run, { student, replaced }: Grading, marks: Marks = {}): string[] {
  if (!replaced) return [];
  const column = (["override", "submitted"] as const).find((name) => marks[name] !== undefined);
  if (column) {
    const flag = `The work has changed, but "${column}" in marks.csv has not, and still applies. Check it.`;
    return marks[column] === replaced[column] ? [flag] : [];
  }
  // Moodle's times come from the worksheet, not from the download.
  const keptItsTime = student.submittedAt !== undefined && student.submittedAt === replaced.submittedAt;
  return layout === "moodle" && keptItsTime
    ? ["The work has changed, but its time in the worksheet has not. Download the worksheet again."]
    : [];
}
