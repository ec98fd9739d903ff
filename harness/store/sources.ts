import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { builtInLabs, LAB_FILE } from "../lab/load.ts";
import type { Run } from "./schemas.ts";

export const DEFAULT_LAB = "model-selection";

/** What `--lab` was given, in a form that means the same from any folder. */
export function labSourceOf(nameOrPath: string): string {
  return builtInLabs().includes(nameOrPath) ? nameOrPath : resolve(nameOrPath);
}

/** Links are not followed, since the paths that are stored beside it were not resolved either. */
export function homeOf(outDir: string): string {
  return resolve(outDir);
}

/** The run with its files where they are now. They move with the course folder, so those beside the output win. */
export function relocated(
  run: Run,
  outDir: string,
): { run: Run; notices: Record<"lab" | "roster", string[]> } {
  const labSource = find(run.labSource, run.home, outDir, holdsLab);
  const roster = run.roster && find(run.roster, run.home, outDir);
  const notices = {
    lab: whereFrom("lab", run.labSource, labSource, run, outDir),
    roster: whereFrom("roster", run.roster, roster, run, outDir),
  };
  const members = hasMoved(run.home, outDir)
    ? run.members.map((member) => ({ ...member, path: member.path && find(member.path, run.home, outDir) }))
    : run.members;
  return {
    run: { ...run, labSource, roster, members, home: homeOf(outDir) },
    notices,
  };
}

/** A folder such as the one above the output is always there, so only its lab file counts. */
export function holdsLab(path: string): boolean {
  return existsSync(statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, LAB_FILE) : path);
}

function hasMoved(home: string | undefined, outDir: string): boolean {
  return home === undefined || !existsSync(home) || realpathSync(home) !== realpathSync(outDir);
}

function whereFrom(
  what: string,
  was: string | undefined,
  is: string | undefined,
  run: Run,
  outDir: string,
): string[] {
  if (!is || !isAbsolute(is) || !existsSync(is)) return [];
  const isNews = is !== was || (run.home !== undefined && hasMoved(run.home, outDir));
  return isNews ? [`The output folder has moved or been copied. Its ${what} is read from ${is}.`] : [];
}

function find(
  path: string,
  home: string | undefined,
  outDir: string,
  isThere: (path: string) => boolean = existsSync,
): string {
  if (!isAbsolute(path) || !hasMoved(home, outDir)) return path;
  const homes = home === undefined ? possibleHomes(path, outDir) : [home];
  const besides = homes.map((old) => resolve(outDir, relative(old, path)));
  // A file that is nowhere may yet follow the folder.
  return [...besides, path].find((one) => isThere(one)) ?? (home === undefined ? path : besides[0]);
}

/**
 * Version 1 did not note where the output folder was. Any folder above the file may have become any folder above
 * the output. While the file is still there, it was a copy, and so the old output folder is there too.
 */
function possibleHomes(path: string, outDir: string): string[] {
  const here = homeOf(outDir);
  const homes = ancestorsOf(here).flatMap((root) =>
    ancestorsOf(path).map((old) => join(old, relative(root, here))),
  );
  return existsSync(path) ? homes.filter((old) => existsSync(join(old, "labgrade-store"))) : homes;
}

/** Nearest first. */
function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}
