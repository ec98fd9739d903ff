import { forSpreadsheet } from "../store/disk.ts";
import type { Run } from "../store/schemas.ts";
import type { Store } from "../store/store.ts";
import type { Marks } from "./marks.ts";
import { formatMarksFile, type MarksSheet, sheetOf } from "./sheet.ts";

export const MARKS_FILE = "marks.csv";

/** Every student of the class, including those of other shards. */
export function classIds({ members, shard }: Run): string[] {
  return [...new Set([...(shard?.classIds ?? []), ...members.map(({ student }) => student.id)])];
}

/** For a folder that has no marks file. From then on the file is the TA's. */
export async function createMarks(
  store: Store,
  run: Run,
  byId = new Map<string, Marks>(),
): Promise<MarksSheet> {
  const students = run.members.map(({ student }) => student);
  await store.write(MARKS_FILE, forSpreadsheet(formatMarksFile(run.lab, students, byId)));
  return sheetOf(byId);
}
