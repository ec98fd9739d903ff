import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DateTime } from "luxon";
import { digest } from "../store/digest.ts";
import type { Files } from "./files.ts";
import { jsonFile } from "./files.ts";

const EDITION_FILE = "edition.json";

/** What `selfcheck/kit.py` knows of the runtime. */
export interface Edition {
  lab: string;
  /** When it was written, as pip reads a version. Only a notebook's kit has any but 0. */
  version: string;
  digest: string;
  files: string[];
}

/** The version of a kit whose contents have this digest. */
export type Versioning = (digest: string) => string;

/** A kit that is written again keeps its version unless something in it has changed. */
export function versioningIn(runtimeFolder: string, now: Date): Versioning {
  const fresh = DateTime.fromJSDate(now, { zone: "utc" })
    .toFormat("y.M.d.Hmmss")
    .replace(/\.0+(?=\d)/, ".");
  return (contents) => {
    try {
      const earlier: Edition = JSON.parse(readFileSync(join(runtimeFolder, EDITION_FILE), "utf8"));
      return earlier.digest === contents ? earlier.version : fresh;
    } catch {
      return fresh;
    }
  };
}

/** `beside` is whatever else a wheel carries. */
export function editionOf(lab: string, runtime: Files, beside: Files, versioning: Versioning): Edition {
  const parts = [runtime, beside].flatMap(Object.entries);
  const contents = digest(parts.map(([path, bytes]) => `${path} ${digest(bytes.toString("base64"))}`).join());
  // An upload may leave out hidden files, and the check needs none of them.
  const files = Object.keys(runtime).filter((path) => !/(^|\/)\.|LICENSE|\.yml$/.test(path));
  return { lab, version: versioning(contents), digest: contents, files };
}

export const editionFile = (edition: Edition): Files => ({ [EDITION_FILE]: jsonFile(edition) });
