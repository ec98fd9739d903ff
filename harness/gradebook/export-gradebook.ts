import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { groupBy } from "../collections.ts";
import { GraderError, messageOf } from "../errors.ts";
import { type OutputOptions, readOutput } from "../grade/output.ts";
import { readRoster } from "../intake/roster/roster.ts";
import { HOW_TO_RELEASE } from "../marks/holds.ts";
import { type ClassEntry, heldLines, isHeld, listIds } from "../reports/class/entry.ts";
import { type Content, writeAtomically } from "../store/disk.ts";
import { formatCsv } from "../tables/csv.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { chooseColumn } from "./column.ts";
import { zipFeedback } from "./feedback-zip.ts";
import { linesOf, oneEach, unlessAwaitingGrade, yieldsTo } from "./lines.ts";
import { moodle } from "./moodle.ts";
import { scaleTo } from "./scale.ts";
import { cellOf, type Line, markInGradebook, type Target } from "./target.ts";

const TARGETS = { canvas, moodle, brightspace, blackboard };

export type Lms = keyof typeof TARGETS;

export interface ExportOptions extends OutputOptions {
  /** The title or id of the gradebook's column. */
  column?: string;
  /** Scales the marks to this maximum. By default the column's, where the roster gives it. */
  outOf?: number;
  /** By default `export` in the output folder. */
  out?: string;
}

export interface Exported {
  /** Absent when the LMS could find none of the students. */
  gradebook?: { path: string; rows: number; column: string };
  feedback?: { path: string; count: number };
  /** What the TA should know before uploading, one sentence or two each. */
  notices: string[];
}

/** Writes the files that an LMS imports, from the folder that `grade` wrote. */
export async function exportGradebook(
  lms: Lms,
  outDir: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const target = TARGETS[lms];
  const roster = options.roster === undefined ? undefined : await readRoster(options.roster);
  const output = await readOutput(outDir, options);
  const { lines, doubts } = linesOf(outDir, output, roster);
  const students = lines.map(({ student }) => student);
  const { column, advice } = chooseColumn(target, students, output.lab, options.column);
  const rows = oneEach(lines, target)
    .filter(({ result }) => !isHeld(result))
    .map((line) => unlessAwaitingGrade(line, cellOf(target, line.student, column)));
  const byFate = groupBy(rows, (line) =>
    yieldsTo(markInGradebook(target, line.student, column), line) ? "left" : "sent",
  );
  const { lines: scaled, maximum, notices } = scaleTo(column, byFate.get("sent") ?? [], options.outOf);
  const isOver = ({ mark }: Line): boolean => target.refusesBonus === true && (mark ?? 0) > maximum;
  const sent = scaled.map((line) => (isOver(line) ? { ...line, mark: maximum } : line));
  const table = target.table(sent, { ...column, maximum: String(maximum) });
  const zip = target.feedback && zipFeedback(lines, target.feedback);

  const folder = options.out ?? join(outDir, "export");
  const [csvPath, zipPath] = [`${lms}-grades.csv`, `${lms}-feedback.zip`].map((name) => join(folder, name));
  await replace(zipPath, zip?.bytes);
  await replace(csvPath, sent.length > 0 ? formatCsv(table, { quoteAll: target.quoteAll }) : undefined);
  return {
    gradebook: sent.length > 0 ? { path: csvPath, rows: sent.length, column: column.header } : undefined,
    feedback: zip?.bytes && { path: zipPath, count: zip.count },
    notices: [
      ...heldNotices(output.entries),
      ...doubts,
      ...about(
        scaled.filter(isOver),
        `The LMS takes no mark above ${maximum}, so that was written for`,
        "grades.csv has their marks with the bonus.",
      ),
      ...noticesOf(lines, sent, target),
      ...about(
        byFate.get("left") ?? [],
        "Left out, so that the mark or excusal in the gradebook stays:",
        "An override in marks.csv would replace it.",
      ),
      ...(zip && output.layout === lms
        ? about(zip.leftOut, "The zip cannot carry feedback for", "Their pages are in feedback/.")
        : []),
      ...(sent.length > 0 ? [...advice, ...notices] : []),
    ],
  };
}

/** With nothing to write, an earlier export goes, so that it is not uploaded by mistake. */
async function replace(path: string, content: Content | undefined): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await (content === undefined ? rm(path, { force: true }) : writeAtomically(path, content));
  } catch (error) {
    throw new GraderError(`${path} could not be written: ${messageOf(error)}`, { cause: error });
  }
}

function heldNotices(entries: ClassEntry[]): string[] {
  const lines = heldLines(entries, entries.length);
  const closing = `Held students are left out, so the gradebook keeps whatever it has for them. ${HOW_TO_RELEASE}`;
  return lines.length > 0 ? [...lines, closing] : [];
}

function noticesOf(lines: Line[], sent: Line[], target: Target): string[] {
  const unknown = lines.filter(({ student }) => target.idOf(student) === undefined);
  const blanks = groupBy(sent, ({ blankBecause }) => blankBecause);
  const flagged = lines.filter(({ result }) => result.flags?.length && !result.overridden && !isHeld(result));
  return [
    ...about(unknown, "Left out, with no id that the LMS knows:", `Give --roster ${target.rosterAdvice}.`),
    ...[...blanks].flatMap(([why, some]) => (why ? about(some, `Left blank, because ${why}:`) : [])),
    ...about(flagged, "There are notes, which hold no mark, on", "See index.html."),
  ];
}

function about(lines: Line[], opening: string, closing = ""): string[] {
  const ids = lines.map(({ student }) => student.id);
  return ids.length > 0 ? [`${opening} ${listIds(ids)}. ${closing}`.trim()] : [];
}
