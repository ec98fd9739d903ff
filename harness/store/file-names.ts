import { groupBy } from "../collections.ts";
import { digest } from "./digest.ts";

const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} _.,@+'()-]*(?<![. ])$/u;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/i;
const LONGEST_NAME_BYTES = 200;

/** Names a student's stored files. It depends on the id alone, so it stays as the class changes. */
export function storedName(id: string): string {
  return isPlain(id) && id === folded(id) ? id : codedName(id);
}

/** Each student's page, relative to the output folder. */
export function feedbackPages(classIds: string[]): (id: string) => string {
  const sharers = groupBy(classIds, folded);
  return (id) => `feedback/${isPlain(id) && sharers.get(folded(id))?.length === 1 ? id : codedName(id)}.html`;
}

export function workFolder(id: string): string {
  return `work/${storedName(id)}`;
}

function isPlain(id: string): boolean {
  return PLAIN_NAME.test(id) && !WINDOWS_DEVICE.test(id) && Buffer.byteLength(id) <= LONGEST_NAME_BYTES;
}

/** What a disk that ignores letter case and the encoding of accents makes of a name. */
function folded(name: string): string {
  return name.toLowerCase().toUpperCase().toLowerCase().normalize();
}

/** No plain name holds a tilde. */
function codedName(id: string): string {
  const words = id
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[a-z\d]+/gi) ?? ["student"];
  return `${words.join("-").slice(0, 40)}~${digest(id).slice(0, 12)}`;
}
