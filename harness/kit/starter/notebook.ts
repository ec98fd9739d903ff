import type { SourceFile } from "../../intake/submission.ts";
import { type Unit, unitsOf } from "../../source/code.ts";
import { readNotebook } from "../../source/notebook.ts";
import { codeOutsideMarkers, isMarked, textOutsideMarkers, WRITTEN_ANSWER } from "./markers.ts";
import type { Stubs } from "./stubs.ts";

interface StoredCell {
  cell_type: string;
  level?: number;
  attachments?: object;
  metadata?: { nbgrader?: { solution?: boolean }; tags?: string[] };
}

interface Cell extends StoredCell {
  number: number;
  source: string;
  unit?: Unit;
  /** nbgrader's metadata, a tag or one of Otter's blocks says that it is an answer. */
  isAnswer: boolean;
}

/** Otter marks these with cells of their own. */
const BLOCK = /^(?:```\s*)?# ?(BEGIN|END) (SOLUTION|TESTS|QUESTION|PROMPT)\b/i;
const FOR_STAFF =
  /^(?:```\s*)?(?:## (?:Hidden Test|Test|Ignore) ##|# (?:HIDDEN TEST|IGNORE)\s*\n|(?:# ?)?(?:ASSIGNMENT CONFIG|BEGIN ASSIGNMENT))/;
const WRITTEN_SOLUTION = /^\s*(?:\*\*|<strong>)SOLUTION:?(?:\*\*|<\/strong>)/im;

/** The cells that are not for staff alone. */
function cellsOf(file: SourceFile): Cell[] {
  const { cells, worksheets } = JSON.parse(file.text);
  const stored: StoredCell[] = cells ?? worksheets.flatMap((sheet: { cells: object[] }) => sheet.cells);
  const sources = new Map(
    [...new Set(stored.map((cell) => cell.cell_type))].flatMap((type) => {
      const read = readNotebook(file.text, type);
      return "cells" in read ? read.cells.map(({ cell, source }) => [cell, source] as const) : [];
    }),
  );
  const open = new Set<string>();
  return stored.flatMap((cell, i) => {
    const source = (sources.get(i + 1) ?? "").replaceAll("\r\n", "\n");
    const canFence = cell.cell_type === "raw" || source.startsWith("```");
    const [, end, block] = ((canFence && BLOCK.exec(source)) || []).map((word) => word.toUpperCase());
    if (end === "BEGIN") open.add(block);
    else open.delete(block);
    if (end || open.has("TESTS") || FOR_STAFF.test(source)) return [];
    const { nbgrader, tags = [] } = cell.metadata ?? {};
    const isAnswer =
      open.has("SOLUTION") ||
      nbgrader?.solution === true ||
      (cell.cell_type !== "code" && tags.includes("solution"));
    const unit = unitsOf(file).find((each) => each.cell === i + 1);
    return { ...cell, number: i + 1, source, unit, isAnswer };
  });
}

export const hasMarkedCells = (file: SourceFile): boolean =>
  cellsOf(file).some(({ unit, isAnswer }) => unit && (isAnswer || isMarked(unit)));

function codeOf(unit: Unit, isAnswer: boolean, stubs: Stubs, byMarkers: boolean): string {
  if (!byMarkers) return stubs.textOf(unit);
  if (!isAnswer || isMarked(unit)) return codeOutsideMarkers(unit, stubs);
  return stubs.textOf(unit) || `${stubs.writer.comment} YOUR CODE HERE`;
}

function proseOf({ source, number, level, isAnswer }: Cell, path: string): string {
  const text = textOutsideMarkers(source, `${path}, cell ${number}`);
  if (isAnswer && !text.includes(WRITTEN_ANSWER)) return WRITTEN_ANSWER;
  const solution = WRITTEN_SOLUTION.exec(text);
  if (solution) return text.slice(0, solution.index) + WRITTEN_ANSWER;
  return level ? `${"#".repeat(level)} ${text}` : text;
}

/** The notebook's text and what is left of its code. Outputs and metadata may hold anything, so none is copied. */
export function notebookStarter(file: SourceFile, stubs: Stubs, byMarkers: boolean): string {
  const cells = cellsOf(file).flatMap((cell): object[] => {
    const { unit, isAnswer, attachments } = cell;
    const text = (unit ? codeOf(unit, isAnswer, stubs, byMarkers) : proseOf(cell, file.path)).trimEnd();
    if (!text) return [];
    const shown = Object.entries(attachments ?? {}).filter(
      ([name]) => text.includes(name) || text.includes(encodeURI(name)),
    );
    const kind = unit
      ? { cell_type: "code", execution_count: null, outputs: [] }
      : {
          cell_type: cell.cell_type === "raw" ? "raw" : "markdown",
          ...(shown.length > 0 && { attachments: Object.fromEntries(shown) }),
        };
    return [{ ...kind, metadata: {}, source: text.split(/(?<=\n)/) }];
  });
  const kernelspec =
    stubs.writer.comment === "#"
      ? { name: "python3", display_name: "Python 3", language: "python" }
      : { name: "deno", display_name: "Deno", language: "typescript" };
  return `${JSON.stringify({ cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;
}
