import { distance } from "fastest-levenshtein";
import { groupBy } from "../collections.ts";
import { messageOf, UsageError } from "../errors.ts";
import { underPresentIds } from "../intake/roster/present-ids.ts";
import type { Student } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { formatCsv, parseTable } from "../tables/csv.ts";
import { type FormerMaxima, headerKey, type MarksColumn, marksColumns, meaningsOf } from "./columns.ts";
import type { Marks } from "./marks.ts";

export interface MarksSheet {
  byId: Map<string, Marks>;
  /** What the file holds that counts for nobody, one sentence each. */
  unused: string[];
  /** The ids on rows with entries that are nobody's in the class. */
  strangers: Set<string>;
  /** For each student with a row, the headers under which it has a cell, filled in or not. */
  cells: Map<string, Set<string>>;
  /** The row in the middle of which the file stops. */
  cutAt?: number;
}

export function emptySheet(): MarksSheet {
  return { byId: new Map(), unused: [], strangers: new Set(), cells: new Map() };
}

interface Row {
  number: number;
  id: string;
  /** The headers of the columns that it reaches. */
  reaches: string[];
  isShort: boolean;
  endsInEntry: boolean;
  /** The cells that are filled in, in the order in which they must be read. */
  entries: Array<{ column: MarksColumn; text: string }>;
}

const MOST_PROBLEMS_SHOWN = 20;

export function formatMarksFile(lab: Lab, students: Student[], byId: ReadonlyMap<string, Marks>): string {
  const entered = [...byId.values()];
  const columns = marksColumns(lab).filter(
    ({ isOptional, cell }) => !isOptional || entered.some((marks) => cell(marks) !== undefined),
  );
  return formatCsv([
    ["id", "name", ...columns.map(({ header }) => header)],
    ...students.map(({ id, name = "" }) => [
      id,
      name,
      ...columns.map((column) => column.cell(byId.get(id) ?? {}) ?? ""),
    ]),
  ]);
}

/** Throws one `UsageError` that lists everything the TA has to correct. */
export function parseMarksFile(
  path: string,
  bytes: Buffer,
  lab: Lab,
  classIds: string[],
  { students = [], formerly }: { students?: Student[]; formerly?: FormerMaxima } = {},
): MarksSheet {
  const sheet = emptySheet();
  const problems: string[] = [];
  const notes = { ...sheet, problems };
  const written = readRows(tableOf(path, bytes), marksColumns(lab, formerly), notes);
  const rows = underPresentIds(written, classIds, students);
  for (const [id, row] of matchRows(rows, classIds, notes)) sheet.byId.set(id, readMarks(row, problems));
  const rowsOf = groupBy(rows, ({ id }) => looseId(id));
  for (const id of classIds) {
    const own = rowsOf.get(looseId(id));
    if (own) sheet.cells.set(id, new Set(own.flatMap(({ reaches }) => reaches)));
  }
  if (isCut(bytes, rows, sheet.cells.size < students.length)) sheet.cutAt = rows.at(-1)?.number;
  if (problems.length === 0) return sheet;
  const shown = problems.slice(0, MOST_PROBLEMS_SHOWN);
  if (problems.length > shown.length) shown.push(`…and ${problems.length - shown.length} more.`);
  throw new UsageError([`Correct ${path}, then run the command again.`, ...shown].join("\n  "));
}

interface Notes extends Pick<MarksSheet, "unused" | "strangers"> {
  problems: string[];
}

/** Only the last row is short, and no line break ends it. That matters where an entry or a row may be lost. */
function isCut(bytes: Buffer, rows: Row[], lacksRows: boolean): boolean {
  const last = rows.at(-1);
  // In UTF-16 a zero byte follows the line break.
  const isEnded = /[\r\n]/.test(bytes.toString("latin1", Math.max(0, bytes.length - 2)));
  const isAloneShort = last !== undefined && rows.find(({ isShort }) => isShort) === last;
  return !isEnded && isAloneShort && (last.endsInEntry || lacksRows);
}

function tableOf(path: string, bytes: Buffer): string[][] {
  try {
    return parseTable(bytes, { keepEmptyRows: true });
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}`);
  }
}

function readRows(table: string[][], columns: MarksColumn[], notes: Notes): Row[] {
  const cells = table.map((row) => row.map(cellText));
  const headerAt = cells.findIndex((row) => row.some((cell) => headerKey(cell) === "id"));
  if (headerAt === -1) {
    notes.problems.push(
      cells.flat().some(Boolean)
        ? 'No column is headed "id". Restore the header row, and save as CSV.'
        : "The file is empty. Restore it, or delete it to start a new one.",
    );
    return [];
  }
  const headers = cells[headerAt];
  const body = cells.slice(headerAt + 1);
  const places = placeColumns(headers, body, columns, notes);
  const positions = columns
    .map((column) => ({ column, at: places.get(column.header) ?? -1 }))
    .filter(({ at }) => at !== -1);
  return body.flatMap((row, index) => {
    const number = headerAt + index + 2;
    const id = row[places.get("id") ?? -1] ?? "";
    if (row.join() === headers.join() || !row.some(Boolean)) return [];
    const shifted = shiftedCells(row, headers);
    if (shifted !== undefined) {
      notes.problems.push(`Row ${number} (${id}): ${shifted}. Put quotes round any cell that holds a comma.`);
      return [];
    }
    const entries = positions.map(({ column, at }) => ({ column, text: row[at] ?? "" }));
    return {
      number,
      id,
      reaches: positions.flatMap(({ column, at }) => (at < row.length ? column.header : [])),
      isShort: row.length < headers.length,
      endsInEntry: positions.some(({ at }) => at === row.length - 1 && row[at] !== ""),
      entries: entries.filter(({ text }) => !/^(?:[-–—]|n\/a)?$/i.test(text)),
    };
  });
}

/** A comma typed without quotes pushes the rest of its row one column along. */
function shiftedCells(row: string[], headers: string[]): string | undefined {
  const stray = row.find((text, at) => text !== "" && !headers[at]);
  if (stray !== undefined) return `"${stray}" is under no header`;
  const split = row.length > headers.length && /,(\d+,\d+),/.exec(row.join());
  return split ? `"${split[1]}" could be one number or two` : undefined;
}

/** Without the apostrophe that keeps a spreadsheet from reading the cell as a formula or a number. */
function cellText(cell: string): string {
  return cell.replace(/^'(?=[=+\-@＝＋－＠]|\d+$)/, "");
}

/** Where each of our columns is in the file, by its own header. */
function placeColumns(
  headers: string[],
  body: string[][],
  columns: MarksColumn[],
  notes: Notes,
): Map<string, number> {
  const known = ["id", "name", ...columns.map(({ header }) => header)];
  const meanings = headers.map((header) => meaningsOf(header, known));
  const places = new Map<string, number>();
  for (const [at, [meant, rival]] of meanings.entries()) {
    if (meant !== undefined && rival === undefined && !places.has(meant)) places.set(meant, at);
  }
  const absent = known.filter((header) => header !== "name" && !places.has(header));
  for (const [at, header] of headers.entries()) {
    const [key, [own, ...rivals]] = [headerKey(header), meanings[at]];
    if (
      header === "" ||
      (own === "name" && rivals.length === 0) ||
      places.get(own) === at ||
      !body.some((row) => row[at])
    )
      continue;
    // A short word is within two letters of too many others.
    const meant = absent.find((one) => distance(headerKey(one), key) <= (key.length > 4 ? 2 : 1));
    const [step] = key.split("/");
    const checks = known.filter((one) => key.includes("/") && headerKey(one).startsWith(`${step}/`));
    if (rivals.length > 0) {
      notes.problems.push(
        `The column "${header}" could be "${meanings[at].join('" or "')}". Spell it as one.`,
      );
    } else if (own !== undefined) {
      notes.problems.push(`Two columns are headed "${header}". Keep one.`);
    } else if (meant) {
      notes.problems.push(`The column "${header}" is unknown. Rename it "${meant}".`);
    } else if (checks.length > 0) {
      notes.problems.push(
        `The column "${header}" names no check of that step. Choose from ${checks.join(", ")}.`,
      );
    } else {
      notes.unused.push(`The column "${header}" of marks.csv is not one of this lab's, and was not used.`);
    }
  }
  return places;
}

/** The one row that holds each student's marks. */
function matchRows(
  rows: Row[],
  classIds: string[],
  { problems, unused, strangers }: Notes,
): Map<string, Row> {
  const lookalikes = groupBy(classIds, looseId);
  const rowsById = groupBy(rows, (row) => row.id);
  const matched = new Map<string, Row>();
  for (const row of rows.filter(({ entries }) => entries.length > 0)) {
    const candidates = lookalikes.get(looseId(row.id)) ?? [];
    // With both 007 and 7 in the class, a spreadsheet leaves two rows that say 7.
    const isExact = candidates.includes(row.id) && rowsById.get(row.id)?.length === 1;
    const [id, ...others] = isExact ? [row.id] : candidates;
    const earlier = matched.get(id);
    if (row.id === "") {
      problems.push(`Row ${row.number} has no id. Add the student's id, or empty the row.`);
    } else if (id === undefined && /^\d(?:[.,]\d+)?e\+\d+$/i.test(row.id)) {
      problems.push(
        `Row ${row.number}: a spreadsheet has rounded the id to "${row.id}". Type it again as text.`,
      );
    } else if (id === undefined) {
      strangers.add(row.id);
      unused.push(
        `Row ${row.number} of marks.csv is for "${row.id}", who is not in this class, and was not used.`,
      );
    } else if (others.length > 0) {
      problems.push(
        `Row ${row.number}: the id "${row.id}" could be ${candidates.join(" or ")}. Type each in full, as text, on one row.`,
      );
    } else if (earlier) {
      problems.push(`Rows ${earlier.number} and ${row.number} both have marks for "${id}". Keep one.`);
    } else {
      matched.set(id, row);
    }
  }
  return matched;
}

/** What is left of an id after a spreadsheet or a typist has had it. */
function looseId(id: string): string {
  return id
    .trim()
    .normalize()
    .toLowerCase()
    .replace(/^0*(\d+?)(?:[.,]0+)?$/, "$1");
}

function readMarks(row: Row, problems: string[]): Marks {
  let marks: Marks = {};
  for (const { column, text } of row.entries) {
    try {
      marks = column.read(text, marks);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(`Row ${row.number} (${row.id}), ${column.header}: "${text}" ${error.message}`);
    }
  }
  return marks;
}
