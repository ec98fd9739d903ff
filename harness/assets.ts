import { fileURLToPath } from "node:url";

/** A file of this package. Both this module and its bundle in `dist/` lie one folder below the root. */
export function assetPath(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}
