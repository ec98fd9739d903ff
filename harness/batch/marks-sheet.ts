import type { Marks } from "../scoring/marks.ts";
import { formatMarksFile, type MarksSheet, sheetOf } from "../scoring/marks-file.ts";
import { forSpreadsheet } from "./disk.ts";
import type { Store } from "./store.ts";
import type { Run } from "./stored.ts";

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
