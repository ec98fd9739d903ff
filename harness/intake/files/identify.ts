import { isNotebook, languageOf, languageShownBy } from "../../source/language.ts";
import { decodeText } from "../text.ts";
import { isOtherArchive, isZip } from "./file-kinds.ts";
import { bytesOf, type FileItem } from "./items.ts";

export type Kind = "zip" | "tar" | "gzip" | "other-archive" | "notebook" | "python" | "javascript";

const HEAD_BYTES = 64 * 1024;
const SIGNATURES: Array<[Kind, offset: number, hex: RegExp]> = [
  ["zip", 0, /^504b0304/],
  ["gzip", 0, /^1f8b08/],
  ["tar", 257, /^7573746172(00|2020)/],
  // rar, 7z, xz, bzip2 and zstd.
  ["other-archive", 0, /^(526172211a|377abcaf|fd377a585a|425a683.3141|28b52ffd)/],
];
const NOTEBOOK = /^\s*\{.*"(cell_type|nbformat)"\s*:/s;
const COMMENTS = /\s+|(?:#|\/\/).*|\/\*[\s\S]*?\*\/|("""|''')[\s\S]*?\1/y;
const STATEMENT =
  /^((import|export|def|class|const|let|var|function|async|interface|type|if|try)\b|from \S+ import|[@%!(]|["']use strict|[\w.]+ ?[=(])/;
const EXTENSIONS: Partial<Record<Kind, string>> = { notebook: "ipynb", python: "py", javascript: "js" };

/** What the content says that a file is, or else its name. */
export async function kindOf(path: string, file: FileItem): Promise<Kind | undefined> {
  // If the file matters, reading it whole will say what is wrong.
  const head = await bytesOf(file.stream(), HEAD_BYTES).catch(() => Buffer.alloc(0));
  const signed = SIGNATURES.find(([, offset, hex]) => hex.test(head.toString("hex", offset, offset + 8)));
  if (signed) return signed[0];
  const text = decodeText(head);
  if (NOTEBOOK.test(text)) return "notebook";
  return (startsAsCode(text) ? languageShownBy(text) : undefined) ?? kindByName(path);
}

export function kindByName(path: string): Kind | undefined {
  if (isZip(path)) return "zip";
  if (isOtherArchive(path)) return /\.(tar|tgz|tar\.gz)$/i.test(path) ? "tar" : "other-archive";
  return isNotebook(path) ? "notebook" : languageOf(path);
}

/** A report may quote code, but does not start with it. */
function startsAsCode(text: string): boolean {
  let start = 0;
  COMMENTS.lastIndex = 0;
  while (COMMENTS.test(text)) start = COMMENTS.lastIndex;
  return STATEMENT.test(text.slice(start, start + 200));
}

/** The path under which code of this kind is graded. Undefined for what is not code. */
export function codePath(
  path: string,
  kind: Kind | undefined,
  isTaken: (path: string) => boolean = () => false,
): string | undefined {
  const extension = kind && EXTENSIONS[kind];
  if (!extension) return undefined;
  if (kindByName(path) === kind) return path;
  const renamed = `${path.replace(/(?<=[^/])(\.[a-z]+){1,2}$/i, "")}.${extension}`;
  return isTaken(renamed) ? `${path}.${extension}` : renamed;
}
