import { once } from "node:events";
import { dirname, join, relative, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { watch } from "chokidar";
import { messageOf } from "../errors.ts";
import { isClutter } from "../intake/files/items.ts";
import { locate, readSubmission } from "../intake/read-submission.ts";
import type { Submission } from "../intake/submission.ts";
import { terminalText } from "../reports/escape.ts";

/** An editor's save is several events: a truncation and a write, or a draft renamed into place. */
const SETTLE_MS = 20;

/**
 * Calls `recheck` now and whenever the submission's code has changed, one call at a time. Comparing the
 * code, rather than trusting events, passes over swap files and the feedback page. It never returns.
 */
export async function watchSubmission(path: string, recheck: () => Promise<unknown>): Promise<never> {
  const { isFolder } = await locate(path);
  // A save may replace the file, so it is the folder that is watched.
  const folder = resolve(isFolder ? path : dirname(path));
  const watcher = watch(folder, {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    followSymlinks: false,
    depth: isFolder ? undefined : 0,
    ignored: (candidate) => relative(folder, candidate).split(sep).some(isClutter),
  });
  await once(watcher, "ready");

  let wake = (): void => {};
  // Chokidar drops a change that closely follows another, but its raw events are complete.
  watcher.on("all", () => wake()).on("raw", () => wake());
  watcher.on("error", report);

  let checked: Submission | undefined;
  while (true) {
    const touched = new Promise<void>((settle) => {
      wake = settle;
    });
    try {
      const submission = await readSubmission(path);
      if (!isFolder)
        watcher.add([...new Set(submission.files.map((file) => dirname(join(folder, file.path))))]);
      if (!isDeepStrictEqual(submission, checked)) {
        await recheck();
        // After a save during the run, it is not known which version was checked.
        checked = isDeepStrictEqual(submission, await readSubmission(path)) ? submission : undefined;
        console.error("\nWatching for changes. Ctrl-C stops.");
      }
    } catch (error) {
      checked = undefined;
      report(error);
    }
    await touched;
    await sleep(SETTLE_MS);
  }
}

function report(error: unknown): void {
  console.error(terminalText(messageOf(error)));
}
