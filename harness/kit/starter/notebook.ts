import type { SourceFile } from "../../intake/submission.ts";
import { languageIn, type Unit, unitsOf } from "../../source/code.ts";
import { type CodeCell, formatNotebook, type NewCell, storedCells } from "../../source/notebook.ts";
import { codeOutsideMarkers, isMarked, textOutsideMarkers, WRITTEN_ANSWER } from "./markers.ts";
import type { Stubs } from "./stubs.ts";

interface StoredCell {
  cell_type: string;
  level?: number;
  attachments?: object;
  metadata?: { nbgrader?: { solution?: boolean }; tags?: string[] };
}

interface Cell extends StoredCell, CodeCell {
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
  const open = new Set<string>();
  return storedCells<StoredCell>(file.text).flatMap((cell) => {
    const source = cell.source.replaceAll("\r\n", "\n");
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
    const unit = unitsOf(file).find((each) => each.cell === cell.cell);
    return { ...cell, source, unit, isAnswer };
  });
}

export const hasMarkedCells = (file: SourceFile): boolean =>
  cellsOf(file).some(({ unit, isAnswer }) => unit && (isAnswer || isMarked(unit)));

function codeOf(unit: Unit, isAnswer: boolean, stubs: Stubs, byMarkers: boolean): string {
  if (!byMarkers) return stubs.textOf(unit);
  if (!isAnswer || isMarked(unit)) return codeOutsideMarkers(unit, stubs);
  return stubs.textOf(unit) || `${stubs.writer.comment} YOUR CODE HERE`;
}

function proseOf({ source, cell, level, isAnswer }: Cell, path: string): string {
  const text = textOutsideMarkers(source, `${path}, cell ${cell}`);
  if (isAnswer && !text.includes(WRITTEN_ANSWER)) return WRITTEN_ANSWER;
  const solution = WRITTEN_SOLUTION.exec(text);
  if (solution) return text.slice(0, solution.index) + WRITTEN_ANSWER;
  return level ? `${"#".repeat(level)} ${text}` : text;
}

/** The notebook's text and what is left of its code. Outputs and metadata may hold anything, so none is copied. */
export function notebookStarter(file: SourceFile, stubs: Stubs, byMarkers: boolean): string {
  const cells = cellsOf(file).map((cell): NewCell => {
    const { unit, isAnswer, attachments } = cell;
    if (unit) return { cell_type: "code", source: codeOf(unit, isAnswer, stubs, byMarkers) };
    const source = proseOf(cell, file.path);
    const shown = Object.entries(attachments ?? {}).filter(
      ([name]) => source.includes(name) || source.includes(encodeURI(name)),
    );
    return {
      cell_type: cell.cell_type === "raw" ? "raw" : "markdown",
      source,
      ...(shown.length > 0 && { attachments: Object.fromEntries(shown) }),
    };
  });
  return formatNotebook(cells, languageIn(file));
}
