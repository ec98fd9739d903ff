import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { type Book, type BookOptions, createSheet, readBook } from "../marks/book.ts";
import { marksColumns } from "../marks/columns.ts";
import type { Marks } from "../marks/marks.ts";
import type { Run } from "../store/schemas.ts";
import { MARKING, MARKS_FILE, type Store, type StoreReader } from "../store/store.ts";

/** The merged folder's marks. Whatever a TA entered in a shard is in them, or the merge is refused. */
export async function mergeMarks(
  store: Store,
  run: Run,
  shards: Array<{ store: StoreReader }>,
  options: BookOptions,
): Promise<Book> {
  const sheets = shards.map((shard) => ({
    folder: shard.store.outDir,
    ...readBook(shard.store, run, options),
  }));
  const { bytes, sheet: own, ledger, marking } = readBook(store, run, options);
  const known = new Set(marking.entries.map(({ id }) => id));
  const apart = sheets.find((shard) => shard.marking.entries.some(({ id }) => !known.has(id)));
  if (apart) {
    throw new UsageError(
      `${join(apart.folder, MARKING)} has entries of its own. Copy its files to ${join(store.outDir, MARKING)} first.`,
    );
  }
  const merged = bytes ? own.byId : unionOf(sheets.flatMap(({ sheet }) => [...sheet.byId]));
  const columns = marksColumns(run.lab);
  for (const { folder, sheet } of sheets) {
    for (const [id, marks] of sheet.byId) {
      const kept = merged.get(id) ?? {};
      const lost = columns.find(({ cell }) => cell(marks) !== undefined && cell(marks) !== cell(kept));
      if (!lost) continue;
      const rival = bytes
        ? `${join(store.outDir, MARKS_FILE)}, which is never overwritten,`
        : "another shard";
      throw new UsageError(
        `${join(folder, MARKS_FILE)} has "${lost.cell(marks)}" under ${lost.header} for ${id}, but ${rival} has "${lost.cell(kept) ?? ""}". Make them agree, or empty the shard's cell.`,
      );
    }
  }
  if (!bytes) await createSheet(store, run, merged);
  const leftBehind = sheets.flatMap(({ folder, sheet }) =>
    sheet.unused.map((text) => `In ${folder}: ${text}`),
  );
  // Entries were made for the work that the merged reports showed, or else for that in the student's shard.
  const ledgers = [...sheets.map((shard) => shard.ledger), ledger];
  const joined = {
    maxima: Object.assign({}, ...ledgers.map(({ maxima }) => maxima)),
    students: [...new Map(ledgers.flatMap(({ students }) => students).map((one) => [one.id, one])).values()],
  };
  await store.saveLedger(joined);
  return { sheet: { ...own, byId: merged, unused: [...own.unused, ...leftBehind] }, marking, ledger: joined };
}

function unionOf(rows: Array<[string, Marks]>): Map<string, Marks> {
  const union = new Map<string, Marks>();
  for (const [id, marks] of rows) {
    const earlier = union.get(id);
    const manual = { ...earlier?.manual, ...marks.manual };
    union.set(id, { ...earlier, ...marks, manual, points: { ...earlier?.points, ...marks.points } });
  }
  return union;
}
