import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { builtInLabs, LAB_FILE } from "../lab/load.ts";
import type { Run } from "./schemas.ts";

export const DEFAULT_LAB = "model-selection";

/** What `--lab` was given, in a form that means the same from any folder. */
export function labSourceOf(nameOrPath: string): string {
  return builtInLabs().includes(nameOrPath) ? nameOrPath : resolve(nameOrPath);
}

/**
 * The run with its files where they are now. They move with the course folder, so those beside the output win.
 * There is no notice about a file that the command was `given` anew.
 */
export function relocated(
  run: Run,
  outDir: string,
  given: { lab?: string; roster?: string } = {},
): { run: Run; notices: string[] } {
  // Links are not followed, since the paths that are stored beside it were not resolved either.
  const home = resolve(outDir);
  const old = run.home;
  if (old !== undefined && existsSync(old) && realpathSync(old) === realpathSync(outDir))
    return { run: { ...run, home }, notices: [] };
  const labSource = find(run.labSource, old, home, holdsLab);
  const roster = run.roster && find(run.roster, old, home);
  const members = run.members.map((one) => ({ ...one, path: one.path && find(one.path, old, home) }));
  const whereFrom = (what: "lab" | "roster", was?: string, is = ""): string[] =>
    given[what] === undefined && isAbsolute(is) && existsSync(is) && (is !== was || old !== undefined)
      ? [`The output folder has moved or been copied. Its ${what} is read from ${is}.`]
      : [];
  return {
    run: { ...run, labSource, roster, members, home },
    notices: [...whereFrom("lab", run.labSource, labSource), ...whereFrom("roster", run.roster, roster)],
  };
}

/** A folder such as the one above the output is always there, so only its lab file counts. */
export function holdsLab(path: string): boolean {
  return existsSync(statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, LAB_FILE) : path);
}

function find(
  path: string,
  home: string | undefined,
  outDir: string,
  isThere: (path: string) => boolean = existsSync,
): string {
  if (!isAbsolute(path)) return path;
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
  const homes = ancestorsOf(outDir).flatMap((root) =>
    ancestorsOf(path).map((old) => join(old, relative(root, outDir))),
  );
  return existsSync(path) ? homes.filter((old) => existsSync(join(old, "labgrade-store"))) : homes;
}

/** Nearest first. */
function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}
