import { Readable } from "node:stream";
import yazl from "yazl";
import { groupBy } from "../collections.ts";
import { forStudent } from "../publish/feedback-pages.ts";
import { isHeld } from "../reports/class/entry.ts";
import { renderFeedback } from "../reports/feedback.ts";
import type { Result } from "../scoring/result.ts";
import type { Line, Target } from "./target.ts";

export interface FeedbackZip {
  /** Absent when there is no feedback that the LMS could place. */
  bytes?: NodeJS.ReadableStream;
  count: number;
  /** Students with feedback of their own that the zip cannot carry. */
  leftOut: Line[];
}

export function zipFeedback(
  lines: Line[],
  { format, placeOf }: NonNullable<Target["feedback"]>,
): FeedbackZip {
  const zip = new yazl.ZipFile();
  const summary: FeedbackZip = { count: 0, leftOut: [] };
  const graded = lines.filter(({ result }) => result.status === "graded");
  for (const [place, readers] of groupBy(graded, ({ student }) => placeOf(student))) {
    const sharers = readers.filter(({ result }) => !isHeld(result));
    if (sharers.length === 0) continue;
    const [{ student, result, page }] = sharers;
    // All of a group read the one file, so it may hold nothing that is one member's alone, nor a mark that is held.
    const shared =
      sharers.length > 1 && new Set(sharers.map((line) => textOf({ ...line.result, name: student.group })));
    if (!place || sharers.length < readers.length || (shared && shared.size > 1)) {
      summary.leftOut.push(...sharers);
      continue;
    }
    summary.count++;
    if (format === "html" && !shared) {
      zip.addFile(page, `${place}feedback.html`);
    } else {
      const text = (): string => textOf(shared ? { ...result, name: student.group } : result);
      zip.addReadStreamLazy(`${place}feedback.txt`, (give) =>
        give(null, Readable.from([Buffer.from(text())])),
      );
    }
  }
  zip.on("error", (error) => zip.outputStream.emit("error", error));
  zip.end();
  return summary.count > 0 ? { ...summary, bytes: zip.outputStream } : summary;
}

function textOf(result: Result): string {
  return renderFeedback("text", { result: forStudent(result), figures: [] });
}
