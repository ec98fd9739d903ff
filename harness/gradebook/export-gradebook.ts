import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Content, writeAtomically } from "../batch/disk.ts";
import { type Output, readOutput } from "../batch/output.ts";
import { formatCsv } from "../intake/csv.ts";
import { groupBy } from "../intake/group-by.ts";
import { type MarkColumn, readRoster } from "../intake/roster/roster.ts";
import { listIds } from "../reports/class/entry.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { chooseColumn } from "./column.ts";
import { zipFeedback } from "./feedback-zip.ts";
import { linesOf, oneEach } from "./lines.ts";
import { moodle } from "./moodle.ts";
import type { Line, Target } from "./target.ts";

const TARGETS = { canvas, moodle, brightspace, blackboard };

export type Lms = keyof typeof TARGETS;

export interface ExportOptions {
  /** By default the one that `grade` was given. */
  roster?: string;
  /** The title or id of the gradebook's column. */
  column?: string;
  /** Scales the marks to this maximum. */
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
  const output = await readOutput(outDir);
  const { lines, doubts } = linesOf(outDir, output, roster);
  const students = lines.map(({ student }) => student);
  const { column, advice } = chooseColumn(target, students, output.lab, options.column);
  const known = oneEach(lines, target);
  const maximum = options.outOf ?? lines[0]?.result.maxFinalScore;
  const table = target.table(scaled(known, options.outOf), { ...column, maximum: String(maximum) });
  const zip = target.feedback && zipFeedback(lines, target.feedback);

  const folder = options.out ?? join(outDir, "export");
  const [csvPath, zipPath] = [`${lms}-grades.csv`, `${lms}-feedback.zip`].map((name) => join(folder, name));
  await mkdir(folder, { recursive: true });
  await replace(zipPath, zip?.bytes);
  await replace(csvPath, known.length > 0 ? formatCsv(table, { quoteAll: target.quoteAll }) : undefined);
  return {
    gradebook: known.length > 0 ? { path: csvPath, rows: known.length, column: column.header } : undefined,
    feedback: zip?.bytes && { path: zipPath, count: zip.count },
    notices: [
      ...doubts,
      ...latenessNotice(output),
      ...noticesOf(lines, known, target),
      ...(zip && output.layout === lms
        ? about(zip.leftOut, "The zip cannot carry feedback for", "Their pages are in feedback/.")
        : []),
      ...(known.length > 0 ? [...advice, ...scaleNotice(column, maximum)] : []),
    ],
  };
}

function scaled(lines: Line[], outOf: number | undefined): Line[] {
  if (outOf === undefined) return lines;
  return lines.map((line) => ({
    ...line,
    mark: line.mark && Number(((line.mark * outOf) / line.result.maxFinalScore).toFixed(4)),
  }));
}

/** With nothing to write, an earlier export goes, so that it is not uploaded by mistake. */
function replace(path: string, content: Content | undefined): Promise<void> {
  return content === undefined ? rm(path, { force: true }) : writeAtomically(path, content, dirname(path));
}

function noticesOf(lines: Line[], known: Line[], target: Target): string[] {
  const unknown = lines.filter(({ student }) => target.idOf(student) === undefined);
  const blanks = groupBy(known, ({ blankBecause }) => blankBecause);
  const flagged = lines.filter(({ result }) => result.flags?.length && !result.overridden);
  return [
    ...about(unknown, "Left out, with no id that the LMS knows:", `Give --roster ${target.rosterAdvice}.`),
    ...[...blanks].flatMap(([why, some]) => (why ? about(some, `Left blank, because ${why}:`) : [])),
    ...about(flagged, "Flagged for a person to look at:", "See index.html."),
  ];
}

function about(lines: Line[], opening: string, closing = ""): string[] {
  const ids = lines.map(({ student }) => student.id);
  return ids.length > 0 ? [`${opening} ${listIds(ids)}. ${closing}`.trim()] : [];
}

function scaleNotice(column: MarkColumn, maximum: number): string[] {
  const theirs = Number(column.maximum?.replace(",", "."));
  if (!theirs || theirs === maximum) return [];
  return [
    `These marks are out of ${maximum}, but the gradebook's column is out of ${theirs}. Before uploading, change the column, or export again with --out-of ${theirs}.`,
  ];
}

/** Moodle's download has no times. They come from the worksheet, and only `grade` applies them. */
function latenessNotice({ lab, layout, entries }: Output): string[] {
  if (layout !== "moodle" || !lab.due || entries.some(({ student }) => student.submittedAt)) return [];
  return [
    "No late rule was applied, since no times are known. Run `grade` again with the worksheet as --roster.",
  ];
}
