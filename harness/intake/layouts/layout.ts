import { languageOf } from "../../source/language.ts";
import { isOtherArchive, isZip, withCodeExtension, withoutExtension } from "../files/file-kinds.ts";
import { contentsOf, type Item } from "../files/items.ts";
import type { Layout, Student } from "../student.ts";

/** One student's or group's share of a download. */
export interface Claim {
  student: Student;
  /** Laid over each other, oldest first. Empty when no file was handed in. */
  attempts: Item[][];
  /** Set when the work is one file or folder on disk. */
  path?: string;
}

export interface Claims {
  claims: Claim[];
  unattributed: string[];
}

export interface LayoutReader {
  layout: Layout;
  /** Whether this LMS gave the item its name. */
  recognises(item: Item): boolean;
  read(items: Item[], clues: Clues): Promise<Claims>;
}

export interface Clues {
  /** They settle names that can be read in two ways. */
  rosterIds: Set<string>;
  /** Of the zip or folder that holds the items. */
  downloadName: string;
  documentsAlone?: boolean;
}

export function mayHoldCode({ kind, name }: Item): boolean {
  return kind !== "file" || isZip(name) || isOtherArchive(name) || !!languageOf(withCodeExtension(name));
}

export function nobodys({ name }: Item): string {
  return `${name} is not named as any student's work, so it was not graded.`;
}

/** The items whose names `parse` understands, and a sentence for each of the rest. */
export function parseNames<Parsed>(
  items: Item[],
  parse: (item: Item) => Parsed | undefined,
): { parsed: Array<Parsed & { item: Item }>; unattributed: string[] } {
  const attempts = items.map((item) => ({ item, fields: parse(item) }));
  return {
    parsed: attempts.flatMap(({ item, fields }) => (fields ? [{ ...fields, item }] : [])),
    unattributed: attempts.filter(({ fields }) => !fields).map(({ item }) => nobodys(item)),
  };
}

/** What an LMS's item holds: itself under the student's own name for it, or else the folder's contents. */
export async function uploadsIn(item: Item, ownName?: string): Promise<Item[]> {
  if (ownName) return [{ ...item, name: ownName }];
  return item.kind === "folder" ? contentsOf(item) : [item];
}

export const TEXT_ONLY = "Handed in text or a link rather than a file.";

export function titleOf({ kind, name }: Item): string {
  return kind === "folder" ? name : withoutExtension(name);
}
