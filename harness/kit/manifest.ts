import manifest from "../../package.json" with { type: "json" };
import type { SourceFile } from "../intake/submission.ts";
import type { Lab } from "../lab/lab.ts";
import { ALWAYS_ALLOWED } from "../own-labs/workshop.ts";
import { DRAWING, librariesImportedBy, packagesOf, pipName } from "../sandbox/python/libraries.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import { seriesOf } from "./course-versions.ts";

type PackageName = keyof typeof manifest.dependencies | keyof typeof manifest.devDependencies;

/** The bundles hold every other library; these two are programs that JavaScript's sandbox starts. */
export const SANDBOX_PROGRAMS: PackageName[] = ["deno", "esbuild"];

/** The same ranges as labgrade's own. */
export function versionsOf(names: PackageName[]): Record<string, string> {
  const ranges = { ...manifest.dependencies, ...manifest.devDependencies };
  return Object.fromEntries(names.map((name) => [name, ranges[name]]));
}

/** What students may import, and the libraries for checks that this code of the instructor's imports. */
export function librariesOf(lab: Lab, files: SourceFile[]): string[] {
  const imported = librariesImportedBy({ files }, ALWAYS_ALLOWED);
  return [...lab.allowedImports, ...imported, ...(lab.program ? DRAWING : [])];
}

/** A course's versions are asked for only on its Python, since on another they may not install at all. */
export function requirementsFor(allowedImports: string[], versions: Versions = {}): string {
  const python = seriesOf(versions.python);
  const lines = packagesOf(allowedImports).flatMap((library) => {
    const name = pipName(library);
    // What follows a plus names a local build.
    const version = seriesOf(versions[library]) && versions[library]?.split("+")[0];
    if (!python || !version) return [name];
    return [`${name}==${version} ; python_version == "${python}"`, `${name} ; python_version != "${python}"`];
  });
  return [...new Set(lines)].map((line) => `${line}\n`).join("");
}
