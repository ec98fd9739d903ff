import { chmodSync, chownSync, type Stats, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode } from "../errors.ts";

const SET_GROUP = 0o2000;
/** The path is another marker's, or its disk keeps no permissions. */
const NOT_OURS_TO_SET: unknown[] = ["EPERM", "ENOTSUP", "EINVAL", "ENOSYS"];

/**
 * Keeps `paths`, which are the output folder or in it, for their owner and, where the folder above is shared, its
 * group. Unless it `isNew`, a path that is already closed to others stays as its owner set it.
 */
export function keepPrivate(outDir: string, paths: string[], isNew = false): void {
  if (process.platform === "win32") return;
  const parent = statSync(dirname(resolve(outDir)));
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || !(isNew || stats.mode & 0o007)) continue;
    const group =
      isShared(parent) && attempt(() => chownSync(path, -1, parent.gid)) ? parent.mode & 0o070 : 0;
    const folderMode = 0o700 | group | (group && SET_GROUP);
    attempt(() => chmodSync(path, stats.isDirectory() ? folderMode : folderMode & 0o660));
  }
}

/** A group that may do no more than everybody was not chosen by anyone. */
function isShared({ mode }: Stats): boolean {
  return (mode & SET_GROUP) !== 0 || ((mode >> 3) & ~mode & 0o7) !== 0;
}

function attempt(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (NOT_OURS_TO_SET.includes(errorCode(error))) return false;
    throw error;
  }
}
