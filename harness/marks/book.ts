import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { underPresentIds } from "../intake/roster/present-ids.ts";
import { terminalText } from "../reports/escape.ts";
import { readIfPresent } from "../store/disk.ts";
import { ledgerOfVersion1 } from "../store/migrate.ts";
import type { Ledger, Run } from "../store/schemas.ts";
import { MARKS_COPY, type Store, type StoreReader } from "../store/store.ts";
import { marksColumns } from "./columns.ts";
import type { Dossier, Maxima } from "./decisions.ts";
import { contentDigest } from "./doubts.ts";
import { type Marking, readMarking, refuseLostLines } from "./marking.ts";
import { classIds, createMarks, MARKS_FILE } from "./marks-sheet.ts";
import { type MarksSheet, parseMarksFile } from "./sheet.ts";

/** What people have entered, and what the store remembers of it. */
export interface Book {
  sheet: MarksSheet;
  marking: Marking;
  /** What the last reports were out of. */
  maxima: Maxima;
  /** By the student's present id. */
  dossiers: Map<string, Dossier>;
  /** Of ids that have left the class, while their rows still hold entries. */
  strays: Dossier[];
}

export interface BookOptions {
  /** Go on though entries have gone from the marks file with their rows, their columns or the file. */
  forgetVanished?: boolean;
}

const MOST_SHOWN = 20;

/** Call it before any grading changes: in a folder of version 1, only they say which work was marked. */
export async function upgrade(store: Store): Promise<void> {
  if (store.ledger()) return;
  const run = store.run();
  for (const { student } of run?.members ?? []) {
    const grading = store.grading(student.id);
    if (run && grading && !grading.content)
      await store.saveGrading({ ...grading, content: contentDigest(run.lab) });
  }
  await store.saveLedger(ledgerOfVersion1(store));
}

/** Reads the marks file, which is made if there is none. */
export async function openBook(store: Store, run: Run, options: BookOptions): Promise<Book> {
  const { ledger, sheet, bytes, marking } = readBook(store, run, options);
  if (bytes && !readIfPresent(join(store.outDir, MARKS_COPY))?.equals(bytes))
    await store.write(MARKS_COPY, bytes);
  return bookOf(sheet ?? (await createMarks(store, run)), marking, ledger, run);
}

/** Throws when entries that were read before have vanished. The sheet is absent when its file is. */
export function readBook(
  store: StoreReader,
  run: Run,
  { forgetVanished }: BookOptions,
): { ledger: Ledger; sheet?: MarksSheet; bytes?: Buffer; marking: Marking } {
  const path = join(store.outDir, MARKS_FILE);
  const bytes = readIfPresent(path);
  const stored = store.ledger() ?? ledgerOfVersion1(store);
  const [ids, students] = [classIds(run), run.members.map(({ student }) => student)];
  const ledger = { ...stored, students: underPresentIds(stored.students, ids, students) };
  const sheet =
    bytes && parseMarksFile(path, bytes, run.lab, ids, { students, formerly: formerMaxima(ledger) });
  if (!forgetVanished) refuseVanished(store.outDir, run, ledger, sheet);
  const marking = readMarking(store.outDir, run);
  if (!forgetVanished) refuseLostLines(store.outDir, marking, ledger);
  return { ledger, sheet, bytes, marking };
}

export function bookOf(sheet: MarksSheet, marking: Marking, { maxima, students }: Ledger, run: Run): Book {
  const inClass = new Set(classIds(run));
  return {
    sheet,
    marking,
    maxima,
    dossiers: new Map(students.map((dossier) => [dossier.id, dossier])),
    strays: students.filter(({ id }) => !inClass.has(id) && sheet.strangers.has(id)),
  };
}

/** An entry that fitted its maximum is held when that is lowered, and does not stop the whole class. */
function formerMaxima({ maxima, students }: Ledger): (header: string) => number[] {
  const decisions = students.flatMap((dossier) => dossier.decisions);
  return (header) => [
    ...(Object.hasOwn(maxima, header) ? [maxima[header]] : []),
    ...decisions.flatMap(({ column, outOf }) => (column === header ? (outOf ?? []) : [])),
  ];
}

/** An emptied cell is a decision. A cell that is not there any more may be an accident. */
function refuseVanished(outDir: string, run: Run, { students }: Ledger, sheet: MarksSheet | undefined): void {
  const inClass = new Set(classIds(run));
  const headers = new Set(marksColumns(run.lab).map(({ header }) => header));
  const vanished = students.flatMap(({ id, decisions }) => {
    const gone = decisions.filter(({ column }) => headers.has(column) && !sheet?.cells.get(id)?.has(column));
    const listed = gone.map(({ column, value }) => `${column} ${JSON.stringify(value)}`);
    return inClass.has(id) && gone.length > 0 ? [`${id}: ${listed.join(", ")}`] : [];
  });
  if (vanished.length === 0 && sheet?.cutAt === undefined) return;
  const path = join(outDir, MARKS_FILE);
  const rest = vanished.length - MOST_SHOWN;
  const hasCopy = readIfPresent(join(outDir, MARKS_COPY)) !== undefined;
  const lines = [
    ...(sheet ? [] : [`${path} is gone.`]),
    ...(sheet?.cutAt
      ? [`${path} stops in the middle of row ${sheet.cutAt}, as if it was only half saved.`]
      : []),
    ...(vanished.length > 0 ? [`These entries have vanished from ${path}:`] : []),
    ...vanished.slice(0, MOST_SHOWN).map((line) => `  ${line}`),
    ...(rest > 0 ? [`  …and those of ${rest} more.`] : []),
    `No mark was changed. Restore the file${hasCopy ? `; ${join(outDir, MARKS_COPY)} is a copy of it as last read` : ""}.`,
    "If it is as you meant it, run the command again with --forget-vanished.",
  ];
  throw new UsageError(terminalText(lines.join("\n")));
}
