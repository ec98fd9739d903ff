import { createHash } from "node:crypto";
import { contentOf, type Lab } from "../lab/lab.ts";

/** A short, stable name for some plain data. */
export function digest(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 32);
}

export function contentDigest(lab: Lab): string {
  return digest(contentOf(lab));
}
