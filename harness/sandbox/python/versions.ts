import { assetPath } from "../../assets.ts";
import { ANY_PYTHON, ask, askMeanwhile, interpreters, likeliestPython } from "./interpreters.ts";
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

/** The same, while other work goes on. */
export async function pythonVersionsMeanwhile(python: string, allowedImports: string[]): Promise<Versions> {
  const likeliest = likeliestPython(python);
  const versions = versionsIn(
    likeliest ? await askMeanwhile(likeliest, probeFor(packagesOf(allowedImports))) : "",
  );
  return versions?.numpy ? versions : pythonVersions(python, allowedImports);
}

/** The first that is new enough and has numpy. Failing that, the first that could be given numpy. */
export function bestPython(
  candidates: Iterable<string>,
  allowedImports: string[] = [],
): { path?: string; versions: Versions } {
  const packages = packagesOf(allowedImports);
  let fallback: { path: string; versions: Versions } | undefined;
  for (const path of candidates) {
    const versions = versionsIn(ask(path, probeFor(packages)));
    if (!versions) continue;
    const found = { path, versions };
    if (found.versions.numpy) return found;
    fallback ??= found;
  }
  return fallback ?? { versions: Object.fromEntries(["python", ...packages].map((name) => [name, null])) };
}

function probeFor(packages: string[]): string[] {
  const pipNames = Object.fromEntries(packages.map((name) => [name, pipName(name)]));
  return [assetPath("harness/sandbox/python/host/installed.py"), JSON.stringify(pipNames)];
}

/** Undefined for a Python that is too old. A wrapper script may print lines of its own. */
function versionsIn(printed: string): Versions | undefined {
  const [reply] = /^\{"python".*/m.exec(printed) ?? [];
  const versions: Versions | undefined = reply && JSON.parse(reply);
  return /^3\.[0-8]\./.test(versions?.python ?? "") ? undefined : versions;
}
