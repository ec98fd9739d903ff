import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { underPresentIds } from "../intake/roster/present-ids.ts";
import { terminalText } from "../reports/escape.ts";
import { counted } from "../reports/view/wording.ts";
import { forSpreadsheet, readIfPresent } from "../store/disk.ts";
import { ledgerOfVersion1 } from "../store/migrate.ts";
import { classIds, type Dossier, type Ledger, type Run } from "../store/schemas.ts";
import { MARKING, MARKS_COPY, MARKS_FILE, type Store, type StoreReader } from "../store/store.ts";
import { marksColumns } from "./columns.ts";
import { type Marking, readMarking } from "./marking.ts";
import { emptySheet, formatMarksFile, type MarksSheet, parseMarksFile } from "./sheet.ts";

/** What people have entered, and what the store remembers of it. */
export interface Book {
  /** Those of marks.csv. Absent when there is no such file, and the sheet is then empty. */
  bytes?: Buffer;
  sheet: MarksSheet;
  marking: Marking;
  /** Under the students' present ids. */
  ledger: Ledger;
}

export interface BookOptions {
  /** Go on though entries have gone from the marks file with their rows, their columns or the file. */
  forgetVanished?: boolean;
}

const MOST_SHOWN = 20;

/** Reads the marks file, which is made if there is none. */
export async function openBook(store: Store, run: Run, options: BookOptions): Promise<Book> {
  const book = readBook(store, run, options);
  if (!book.bytes) await createSheet(store, run, book.sheet.byId);
  else if (!readIfPresent(join(store.outDir, MARKS_COPY))?.equals(book.bytes))
    await store.write(MARKS_COPY, book.bytes);
  return book;
}

/** For a folder that has no marks file. From then on the file is the TA's. */
export function createSheet(store: Store, { lab, members }: Run, byId: MarksSheet["byId"]): Promise<void> {
  const students = members.map(({ student }) => student);
  return store.write(MARKS_FILE, forSpreadsheet(formatMarksFile(lab, students, byId)));
}

/** Throws when entries that were read before have vanished. */
export function readBook(store: StoreReader, run: Run, { forgetVanished }: BookOptions = {}): Book {
  const path = join(store.outDir, MARKS_FILE);
  const bytes = readIfPresent(path);
  const stored = store.ledger() ?? ledgerOfVersion1(store);
  const [ids, students] = [classIds(run), run.members.map(({ student }) => student)];
  const ledger = { ...stored, students: underPresentIds(stored.students, ids, students) };
  const sheet = bytes
    ? parseMarksFile(path, bytes, run.lab, ids, { students, formerly: formerMaxima(ledger) })
    : emptySheet();
  const book = { bytes, sheet, ledger, marking: readMarking(store.outDir, run) };
  const loss = !forgetVanished && (lostCells(store.outDir, run, book) ?? lostLines(store.outDir, book));
  if (!loss) return book;
  throw new UsageError(
    terminalText(`${loss}\nIf that is as you meant it, run the command again with --forget-vanished.`),
  );
}

/** For the TA: what people entered that counts for nobody, one sentence each. */
export function unusedIn({ sheet, marking }: Book): string[] {
  return [...sheet.unused, ...marking.unused];
}

/** Those of ids that have left the class, while their rows still hold entries. */
export function strayDossiers({ ledger, sheet }: Book): Dossier[] {
  return ledger.students.filter(({ id }) => sheet.strangers.has(id));
}

/** An entry that fitted its maximum is held when that is lowered, and does not stop the whole class. */
function formerMaxima({ maxima, students }: Ledger): (header: string) => number[] {
  const decisions = students.flatMap((dossier) => dossier.decisions);
  return (header) => [
    ...(Object.hasOwn(maxima, header) ? [maxima[header]] : []),
    ...new Set(decisions.flatMap(({ column, outOf }) => (column === header ? (outOf ?? []) : []))),
  ];
}

/** An emptied cell is a decision. A cell that is not there any more may be an accident. */
function lostCells(outDir: string, run: Run, { bytes, sheet, ledger }: Book): string | undefined {
  const inClass = new Set(classIds(run));
  const headers = new Set(marksColumns(run.lab).map(({ header }) => header));
  const vanished = ledger.students.flatMap(({ id, decisions }) => {
    const gone = decisions.filter(({ column }) => headers.has(column) && !sheet.cells.get(id)?.has(column));
    const listed = gone.map(({ column, value }) => `${column} ${JSON.stringify(value)}`);
    return inClass.has(id) && gone.length > 0 ? [`${id}: ${listed.join(", ")}`] : [];
  });
  if (vanished.length === 0 && sheet.cutAt === undefined) return undefined;
  const path = join(outDir, MARKS_FILE);
  const rest = vanished.length - MOST_SHOWN;
  const hasCopy = readIfPresent(join(outDir, MARKS_COPY)) !== undefined;
  return [
    ...(bytes ? [] : [`${path} is gone.`]),
    ...(sheet.cutAt
      ? [`${path} stops in the middle of row ${sheet.cutAt}, as if it was only half saved.`]
      : []),
    ...(vanished.length > 0 ? [`These entries have vanished from ${path}:`] : []),
    ...vanished.slice(0, MOST_SHOWN).map((line) => `  ${line}`),
    ...(rest > 0 ? [`  …and those of ${rest} more.`] : []),
    `No mark was changed. Restore the file${hasCopy ? `; ${join(outDir, MARKS_COPY)} is a copy of it as last read` : ""}.`,
  ].join("\n");
}

/** A marker's file only grows, so one that has shrunk was overwritten or lost. */
function lostLines(outDir: string, { marking, ledger }: Book): string | undefined {
  const now = new Map(Object.entries(marking.lines));
  const losses = Object.entries(ledger.lines ?? {}).flatMap(([by, count]) => {
    const lost = count - (now.get(by) ?? 0);
    return lost > 0 ? [`${counted(lost, "line")} by ${by}`] : [];
  });
  if (losses.length === 0) return undefined;
  return `Entries have vanished from ${join(outDir, MARKING)}: ${losses.join(", ")}. No mark was changed. Restore the files.`;
}
