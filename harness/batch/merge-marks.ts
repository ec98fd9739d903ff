import { join } from "node:path";
import { UsageError } from "../errors.ts";
import type { Marks } from "../scoring/marks.ts";
import { marksColumns } from "../scoring/marks-columns.ts";
import type { MarksSheet } from "../scoring/marks-file.ts";
import { createMarks, MARKS_FILE, readMarks } from "./marks-sheet.ts";
import type { Store } from "./store.ts";
import type { Run } from "./stored.ts";

/** The merged folder's marks. Whatever a TA entered in a shard is in them, or the merge is refused. */
export async function mergeMarks(store: Store, run: Run, folders: string[]): Promise<MarksSheet> {
  const sheets = folders.map((folder) => ({ folder, sheet: readMarks(folder, run) }));
  const own = readMarks(store.outDir, run);
  const merged = own?.byId ?? unionOf(sheets.flatMap(({ sheet }) => [...(sheet?.byId ?? [])]));
  const columns = marksColumns(run.lab);
  for (const { folder, sheet } of sheets) {
    for (const [id, marks] of sheet?.byId ?? []) {
      const kept = merged.get(id) ?? {};
      const lost = columns.find(({ cell }) => cell(marks) !== undefined && cell(marks) !== cell(kept));
      if (!lost) continue;
      const rival = own ? `${join(store.outDir, MARKS_FILE)}, which is never overwritten,` : "another shard";
      throw new UsageError(
        `${join(folder, MARKS_FILE)} has "${lost.cell(marks)}" under ${lost.header} for ${id}, but ${rival} has "${lost.cell(kept) ?? ""}". Make them agree, or empty the shard's cell.`,
      );
    }
  }
  const { byId, unused } = own ?? (await createMarks(store, run, merged));
  const leftBehind = sheets.flatMap(({ folder, sheet }) =>
    (sheet?.unused ?? []).map((text) => `In ${folder}: ${text}`),
  );
  return { byId, unused: [...unused, ...leftBehind] };
}

function unionOf(rows: Array<[string, Marks]>): Map<string, Marks> {
  const union = new Map<string, Marks>();
  for (const [id, marks] of rows) {
    const earlier = union.get(id);
    union.set(id, { ...earlier, ...marks, manual: { ...earlier?.manual, ...marks.manual } });
  }
  return union;
}
