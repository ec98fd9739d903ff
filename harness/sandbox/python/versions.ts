import { assetPath } from "../../assets.ts";
import { ANY_PYTHON, ask, interpreters } from "./interpreters.ts";
import { packagesOf, pipName } from "./libraries.ts";

/**
 * `python`, then each library by the name that it is imported under. Null is not installed, and "unknown" is
 * installed with no record of its version.
 */
export type Versions = Record<string, string | null>;

/** What would grade Python here. Where the interpreter cannot be run, every version is null. */
export function pythonVersions(python: string, allowedImports: string[]): Versions {
  return bestPython(python === ANY_PYTHON ? interpreters() : [python], allowedImports).versions;
}

/** The first that is new enough and has numpy. Failing that, the first that could be given numpy. */
export function bestPython(
  candidates: Iterable<string>,
  allowedImports: string[] = [],
): { path?: string; versions: Versions } {
  const packages = packagesOf(allowedImports);
  const pipNames = JSON.stringify(Object.fromEntries(packages.map((name) => [name, pipName(name)])));
  let fallback: { path: string; versions: Versions } | undefined;
  for (const path of candidates) {
    // A wrapper script may print lines of its own.
    const reply = /^\{"python".*/m.exec(
      ask(path, [assetPath("harness/sandbox/python/host/installed.py"), pipNames]),
    );
    const found = reply && { path, versions: JSON.parse(reply[0]) as Versions };
    if (!found || /^3\.[0-8]\./.test(found.versions.python ?? "")) continue;
    if (found.versions.numpy) return found;
    fallback ??= found;
  }
  return fallback ?? { versions: Object.fromEntries(["python", ...packages].map((name) => [name, null])) };
}
