import { realpathSync } from "node:fs";
import { dirname, sep } from "node:path";
import { ANY_PYTHON, interpreters, venvIn } from "./interpreters.ts";
import { bestPython } from "./versions.ts";

/**
 * Settles on an interpreter now only if one of these folders has a `.venv`, since otherwise the sandbox finds
 * one at no cost. That interpreter runs unconfined, so no folder may be a student's.
 */
function pythonBeside(trustedFolders: string[], named: string = ANY_PYTHON): string {
  if (named !== ANY_PYTHON || trustedFolders.flatMap(venvIn).length === 0) return named;
  return bestPython(interpreters(trustedFolders)).path ?? ANY_PYTHON;
}

/** For the user's own file or folder. */
export function pythonForOwnWork(path: string, named?: string): string {
  return pythonBeside([path, dirname(path), "."], named);
}

/** For one submission. Only its owner can vouch for the working folder, which may be the submission's own. */
export function pythonForWork(isTrusted: boolean, named?: string): string {
  return pythonBeside(isTrusted ? ["."] : [], named);
}

/** The working folder is the course's, unless it lies among the submissions. */
export function pythonForClass(path: string, named?: string): string {
  const [here, submissions] = [".", path].map((folder) => realpathSync.native(folder).replace(/[\\/]$/, ""));
  return pythonBeside(`${here}${sep}`.startsWith(`${submissions}${sep}`) ? [] : ["."], named);
}
