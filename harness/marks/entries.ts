// The desk's page imports this too, so the schemas are kept apart.
import type { Static } from "typebox";
import type { EditSchema, LineSchema } from "./line-schema.ts";

export type Edit = Static<typeof EditSchema>;
export type Line = Static<typeof LineSchema>;

/** A line as it was read. One that was written without an id has been given one. */
export interface Entry extends Line {
  id: string;
  by: string;
}

/** What can be set for a student, besides the columns of marks.csv. */
export const NOTE = "@note";
export const FILE = "@file";
export const MEND = "@mend";
/** The item of a rubric that says where its count starts. */
export const START = "@start";

/** Entries with the same subject take each other's place. Notes add up, unless one names another. */
export function subjectOf({ student, set, item, id }: Entry): string {
  return JSON.stringify([student, set, item, set === NOTE && id]);
}

/** Without what was undone. An undo can itself be undone. */
export function inForce(entries: Entry[]): Entry[] {
  const undoers = new Map<string, string[]>();
  for (const { id, undo } of entries) if (undo) undoers.set(undo, [...(undoers.get(undo) ?? []), id]);
  const counts = (id: string, path: string[]): boolean =>
    !undoers.get(id)?.some((undoer) => !path.includes(undoer) && counts(undoer, [...path, id]));
  const live = entries.filter(({ id }) => counts(id, []));
  const undone = new Map(entries.map((entry) => [entry.id, entry]));
  for (const { id } of live) undone.delete(id);
  // What replaced an undone entry also replaces what that one had replaced.
  return live.map((entry) => {
    if (!entry.replaces?.some((id) => undone.has(id))) return entry;
    const replaces = new Set(entry.replaces);
    for (const id of replaces) for (const older of undone.get(id)?.replaces ?? []) replaces.add(older);
    return { ...entry, replaces: [...replaces] };
  });
}

/** Those that nothing has replaced. No clock decides: an entry replaces only what its marker had seen. */
export function standing<One extends Pick<Entry, "id" | "replaces">>(live: One[]): One[] {
  const replaced = new Set(live.flatMap(({ replaces = [] }) => replaces));
  return live.filter(({ id }) => !replaced.has(id));
}

/** It only withdraws what it replaces. */
export function isBlank({ value, items = [], edits = [] }: Line): boolean {
  return (value ?? "") === "" && items.length === 0 && edits.length === 0;
}
