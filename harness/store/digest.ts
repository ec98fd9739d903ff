import { createHash } from "node:crypto";

/** A short, stable name for some plain data. */
export function digest(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 32);
}
