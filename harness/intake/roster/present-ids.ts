import type { Student } from "../student.ts";

/** A row written while a student was missing, such as an extension, follows them to their work's id. */
export function underPresentIds<Row extends { id: string }>(
  rows: Row[],
  classIds: string[],
  students: Student[],
): Row[] {
  const presentIds = new Map(students.map(({ id, rosterId }) => [rosterId, id]));
  for (const id of classIds) presentIds.delete(id);
  return rows.map((row) => ({ ...row, id: presentIds.get(row.id) ?? row.id }));
}
