import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../assets.ts";

const VERSION_FILE = "dist/grader-version.txt";

/** Changes with any change to the built grader, so that no stale verdict or page is reused. */
export function graderVersion(): string {
  return readFileSync(assetPath(VERSION_FILE), "utf8");
}

/** The build's last step. `folders` hold everything that runs, relative to the package. */
export function recordGraderVersion(folders: string[]): void {
  const hash = createHash("sha256");
  for (const folder of folders) {
    for (const name of readdirSync(assetPath(folder), { recursive: true, encoding: "utf8" }).sort()) {
      const path = join(assetPath(folder), name);
      const counts =
        statSync(path).isFile() && path !== assetPath(VERSION_FILE) && !name.includes("__pycache__");
      if (counts) hash.update(readFileSync(path));
    }
  }
  writeFileSync(assetPath(VERSION_FILE), hash.digest("hex").slice(0, 32));
}
