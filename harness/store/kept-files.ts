import { extname } from "node:path";
import type { Attachment } from "../intake/student.ts";
import type { SourceFile } from "../intake/submission.ts";

/** A browser shows these in a viewer of its own, or hands them to another program. */
const DOCUMENTS = /\.(pdf|docx?|odt|rtf|pages|pptx|xlsx|txt)$/i;
const PICTURES = /\.(png|jpe?g|gif|webp)$/i;
/** A browser would run these, or would not show them, so they are kept as `.txt`. */
const MARKUP = /\.(md|markdown|rmd|qmd|rst|tex|x?html?|svg)$/i;
const NOT_A_REPORT = /(^|\/)(requirements|licen[cs]e|handout)[^/]*$/i;
const MAX_ATTACHMENTS = 40;
const MAX_NAME_BYTES = 200;
const MAX_PATH_BYTES = 700;

export interface KeptAttachment {
  /** As handed in. */
  name: string;
  /** Safe to write and to open. */
  fileName: string;
  bytes: Buffer;
}

export function isWrittenReport(name: string): boolean {
  return (DOCUMENTS.test(name) || MARKUP.test(name)) && !/\.svg$/i.test(name) && !NOT_A_REPORT.test(name);
}

/** The written reports, then the pictures. One that cannot be read is left out. */
export async function readAttachments(attachments: Attachment[]): Promise<KeptAttachment[]> {
  const wanted = attachments
    .filter(({ path }) => [DOCUMENTS, PICTURES, MARKUP].some((kind) => kind.test(path)))
    .sort((a, b) => rankOf(a.path) - rankOf(b.path))
    .slice(0, MAX_ATTACHMENTS);
  const kept: KeptAttachment[] = [];
  for (const attachment of wanted) {
    const bytes = await attachment.read().catch(() => undefined);
    if (!bytes) continue;
    // Some browsers go by the content, and Word saves web pages as .doc.
    const asText = MARKUP.test(attachment.path) || /^\s*</.test(bytes.toString("utf8", 0, 1024));
    const baseName = attachment.path.replace(/.*\//, "");
    const fileName = safeName(`${kept.length + 1}-${baseName}${asText ? ".txt" : ""}`);
    kept.push({ name: attachment.path, fileName, bytes });
  }
  return kept;
}

function rankOf(path: string): number {
  if (!isWrittenReport(path)) return 2;
  return DOCUMENTS.test(path) ? 0 : 1;
}

/** The sources under their own names, so that imports still work, unless a name cannot be written. */
export function keptSources(files: SourceFile[], reserved: string[]): SourceFile[] {
  const paths = files.map(({ path }) => safePath(path, reserved));
  const folders = new Set(paths.flatMap((path) => foldersOf(path.toLowerCase())));
  // Letter case does not tell files apart on every disk.
  const taken = new Set<string>();
  return files.map((file, index) => {
    let path = paths[index];
    while (taken.has(path.toLowerCase()) || folders.has(path.toLowerCase())) {
      path = path.replace(/[^/]*$/, (name) => `${index}-${name}`);
    }
    taken.add(path.toLowerCase());
    return { ...file, path };
  });
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

function safePath(path: string, reserved: string[]): string {
  const names = path.split("/").filter(Boolean).map(safeName);
  if (reserved.some((name) => name.toLowerCase() === names[0].toLowerCase())) names.unshift("_");
  const whole = names.join("/");
  return Buffer.byteLength(whole) <= MAX_PATH_BYTES ? whole : names[names.length - 1];
}

function safeName(name: string): string {
  const plain = name.replace(/^\.+$|[\p{Cc}\p{Cs}<>:"\\|?*]/gu, "_");
  if (Buffer.byteLength(plain) <= MAX_NAME_BYTES) return plain;
  // A character takes at most four bytes.
  return [...plain].slice(0, MAX_NAME_BYTES / 5).join("") + extname(plain).slice(0, 10);
}
