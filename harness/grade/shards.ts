import type { HandIn } from "../intake/student.ts";
import { digest } from "../store/digest.ts";
import type { Shard } from "../store/schemas.ts";

/** Shard `index` of `count`, from 1. */
export type ShardChoice = Pick<Shard, "index" | "count">;

/** Students are dealt out in the order of their ids, so that shards differ in size by one at most. */
export function handInsOfShard(handIns: HandIn[], { index, count }: ShardChoice): HandIn[] {
  return handIns.filter((_, position) => position % count === index - 1);
}

/** Records the whole class, so that `merge` can tell whether every shard saw the same download. */
export async function describeShard(handIns: HandIn[], choice: ShardChoice): Promise<Shard> {
  const everyone: string[] = [];
  for (const { student, work } of handIns) {
    everyone.push(digest([student, await work?.fingerprint().catch(() => "unreadable")]));
  }
  return { ...choice, classIds: handIns.map(({ student }) => student.id), classDigest: digest(everyone) };
}
