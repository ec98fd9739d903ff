import { compareText } from "../collections.ts";
import { UsageError } from "../errors.ts";
import type { ClassDownload, HandIn } from "../intake/student.ts";
import type { Member } from "../store/schemas.ts";
import type { Store, StoreReader } from "../store/store.ts";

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

/** Its students would all be kept as vanished, beside the new ones. */
export function refuseOtherClass(store: StoreReader, { layout, handIns }: ClassDownload): void {
  const last = store.run();
  if (!last || last.layout === layout) return;
  const ids = new Set(handIns.map(({ student }) => student.id));
  const graded = last.members.filter(({ student }) => store.grading(student.id));
  if (graded.length > 0 && !graded.some(({ student }) => ids.has(student.id))) {
    throw new UsageError(
      `${store.outDir} holds marks for other students (layout: ${last.layout}, not ${layout}). Choose another --out.`,
    );
  }
}

/** Work that was graded under a group's own id passes to its members once a roster names them. */
export async function passToGroupMembers(store: Store, handIns: HandIn[]): Promise<void> {
  const strays = store.studentsBeyond(handIns.map(({ student }) => student.id));
  const ownerOf = new Map(
    strays.filter(({ group }) => !group).map(({ id }) => [store.grading(id)?.fingerprint, id]),
  );
  if (ownerOf.size === 0) return;
  const passed = new Set<string>();
  for (const { student, work } of handIns) {
    if (!student.group || !work) continue;
    const owner = ownerOf.get(await work.fingerprint().catch(() => "unreadable"));
    const grading = owner !== undefined && store.grading(owner);
    if (!grading) continue;
    if (!store.grading(student.id)) await store.saveGrading({ ...grading, student });
    passed.add(owner);
  }
  for (const id of passed) store.dropGrading(id);
}
