import { compareText } from "../intake/items.ts";
import type { StoreReader } from "./store.ts";
import type { Member } from "./stored.ts";

/**
 * Adds back the work that the store has graded and the download no longer holds, so that a partial
 * download loses nobody's mark. `classIds` may reach beyond `members`, into other shards.
 */
export function withVanished(store: StoreReader, members: Member[], classIds: string[]): Member[] {
  const listed = members.map((member): Member => {
    const wasGraded = member.work === "missing" && store.grading(member.student.id) !== undefined;
    return wasGraded ? { ...member, work: "vanished" } : member;
  });
  const unlisted = store.studentsBeyond(classIds).map((student): Member => ({ student, work: "vanished" }));
  return [...listed, ...unlisted].sort((a, b) => compareText(a.student.id, b.student.id));
}
