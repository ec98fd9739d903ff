import { GraderError } from "../errors.ts";
import type { GivenFile } from "./contract.ts";
import { LIMITS } from "./limits.ts";

/** Every submission reads the same files, so each is encoded once. */
const lines = new WeakMap<Uint8Array, Buffer>();

/** The answer to a `fetch`. */
export function lineFor({ bytes }: GivenFile): Buffer {
  const line = lines.get(bytes) ?? Buffer.from(`${Buffer.from(bytes).toString("base64")}\n`, "latin1");
  lines.set(bytes, line);
  return line;
}

export function requireGivenWithinLimit(given: GivenFile[]): void {
  const large = given.find(({ bytes }) => bytes.length > LIMITS.givenFileBytes);
  if (!large) return;
  throw new GraderError(
    `given/${large.path} is over the limit of ${LIMITS.givenFileBytes / 2 ** 20} MB for one file. ` +
      "Compress it, or give a sample of its rows.",
  );
}
