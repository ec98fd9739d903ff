import manifest from "../../package.json" with { type: "json" };
import { packagesOf, pipName } from "../sandbox/python/libraries.ts";

type PackageName = keyof typeof manifest.dependencies | keyof typeof manifest.devDependencies;

/** The bundles hold every other library; these two are programs that JavaScript's sandbox starts. */
export const SANDBOX_PROGRAMS: PackageName[] = ["deno", "esbuild"];

/** The same ranges as labgrade's own. */
export function versionsOf(names: PackageName[]): Record<string, string> {
  const ranges = { ...manifest.dependencies, ...manifest.devDependencies };
  return Object.fromEntries(names.map((name) => [name, ranges[name]]));
}

export function requirementsFor(allowedImports: string[]): string {
  const names = new Set(packagesOf(allowedImports).map(pipName));
  return [...names].map((name) => `${name}\n`).join("");
}

export function jsonFile(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
