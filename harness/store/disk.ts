import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode } from "../errors.ts";

export type Content = string | Buffer | AsyncIterable<string | Buffer>;

export function isDiskFull(error: unknown): boolean {
  return errorCode(error) === "ENOSPC" || errorCode(error) === "EDQUOT";
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** `path` is whole or untouched however the process ends, and only `scratch` can be left with litter. */
export async function writeAtomically(
  path: string,
  content: Content,
  { scratch = dirname(path), mode = 0o666 } = {},
): Promise<void> {
  const draft = join(scratch, randomUUID());
  try {
    await writeFile(draft, content, { flush: true, mode });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Without a byte order mark, Excel garbles every accent. */
export function forSpreadsheet(csv: string): string {
  return `\ufeff${csv}`;
}
