import { spawnSync } from "node:child_process";
import { assetPath } from "../../assets.ts";
import { hostEnvironment } from "./environment.ts";
import { packagesOf, pipName } from "./libraries.ts";

/**
 * `python`, then each library by the name that it is imported under. Null is not installed, and "unknown" is
 * installed with no record of its version.
 */
export type Versions = Record<string, string | null>;

const PROBE_MILLISECONDS = 60_000;

/** What would grade Python here. Where the interpreter cannot be run, every version is null. */
export function pythonVersions(python: string, allowedImports: string[]): Versions {
  const packages = packagesOf(allowedImports);
  const pipNames = JSON.stringify(Object.fromEntries(packages.map((name) => [name, pipName(name)])));
  const { status, stdout } = spawnSync(
    python,
    [assetPath("harness/sandbox/python/host/installed.py"), pipNames],
    {
      env: hostEnvironment(),
      encoding: "utf8",
      timeout: PROBE_MILLISECONDS,
      windowsHide: true,
    },
  );
  // A wrapper script may print lines of its own.
  const reply = status === 0 && /^\{"python".*/m.exec(stdout);
  return reply
    ? JSON.parse(reply[0])
    : Object.fromEntries(["python", ...packages].map((name) => [name, null]));
}
