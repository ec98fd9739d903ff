import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { isHeld } from "../reports/class/entry.ts";
import { renderFeedback } from "../reports/feedback.ts";
import type { Result } from "../scoring/result.ts";
import { digest } from "../store/digest.ts";
import { readIfPresent } from "../store/disk.ts";
import { type Store, unpackFigures } from "../store/store.ts";

/** A page ends with a digest of all that it was made from, so it can itself tell whether it is current. */
const STAMP = /<!-- labgrade (\w+) -->\n$/;
const STAMP_BYTES = 64;

const HELD =
  "This is not your final mark. It is held until your TA has looked at your work; you need do nothing.";

export interface PageSource {
  result: Result;
  /** As packed in the store. */
  figures?: string;
  grader: string;
}

/** Without what is for staff, which can name the seed, the machine's files or other students. */
export function forStudent({ flags: _flags, replay: _replay, error: _error, ...result }: Result): Result {
  return isHeld(result) ? { ...result, held: [HELD] } : result;
}

/** Writes a student's page unless it is current. Returns flags for the TA. */
export async function refreshPage(store: Store, page: string, source: PageSource): Promise<string[]> {
  const result = forStudent(source.result);
  const stamp = digest([result, source.figures, source.grader]);
  if (stampOf(join(store.outDir, page)) === stamp) return [];
  const { html, flags } = render(result, source.figures);
  await store.write(page, `${html}<!-- labgrade ${flags.length === 0 ? stamp : "unfinished"} -->\n`);
  return flags;
}

/** Removes pages of ours that belong to nobody any more, so that none is sent out by mistake. */
export function removeOtherPages(outDir: string, pages: string[]): void {
  // Some disks list a name with its accents encoded another way.
  const current = new Set(pages.map((page) => page.normalize()));
  for (const entry of readdirSync(join(outDir, "feedback"), { withFileTypes: true })) {
    const page = `feedback/${entry.name}`;
    const isOrphan = entry.isFile() && !current.has(page.normalize());
    if (isOrphan && stampOf(join(outDir, page)) !== undefined) rmSync(join(outDir, page));
  }
}

function stampOf(path: string): string | undefined {
  return STAMP.exec(readIfPresent(path)?.subarray(-STAMP_BYTES).toString() ?? "")?.[1];
}

/** Plots are drawn from whatever numbers a student returned, and must not cost them or the class a page. */
function render(result: Result, packed: string | undefined): { html: string; flags: string[] } {
  try {
    const figures = packed === undefined ? [] : unpackFigures(packed);
    return { html: renderFeedback("html", { result, figures }), flags: [] };
  } catch (error) {
    return {
      html: renderFeedback("html", { result, figures: [] }),
      flags: [`The feedback page has no plots, as they could not be drawn: ${messageOf(error)}`],
    };
  }
}
