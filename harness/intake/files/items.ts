import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readdir, readlink, stat } from "node:fs/promises";
import { sep } from "node:path";
import { compareText } from "../../collections.ts";
import { SELF_CHECK } from "../../source/self-check-cells.ts";
import { LIMITS, refuseOver } from "../limits.ts";

/** Something on disk or in an archive. Nothing is read until it is asked for. */
export type Item = FileItem | FolderItem | LinkItem;

export interface FileItem {
  kind: "file";
  name: string;
  /** Absent inside an archive. */
  diskPath?: string;
  size(): Promise<number>;
  checksum(): Promise<string>;
  read(): Promise<Buffer>;
  stream(): AsyncIterable<Buffer>;
}

export interface FolderItem {
  kind: "folder";
  name: string;
  diskPath?: string;
  list(): Promise<Item[]>;
}

export interface LinkItem {
  kind: "link";
  name: string;
  target(): Promise<string>;
}

const CLUTTER =
  /^(\.|~\$)|^(node_modules|site-packages|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|selfcheck-.*\.whl)$/i;

/** What tools and operating systems leave behind, including everything hidden, such as `.git`. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** The folder's items without clutter, in order of name. A Python environment or a kit's package holds no work. */
export async function contentsOf(folder: FolderItem): Promise<Item[]> {
  const items = await folder.list();
  if (folder.name === SELF_CHECK && items.some(({ name }) => name === "py.typed")) return [];
  const isEnvironment = items.some(({ name }) => name === "pyvenv.cfg" || name === "conda-meta");
  return items
    .filter(({ name }) => !isClutter(name) && !(isEnvironment && ENVIRONMENT_PART.test(name)))
    .sort((a, b) => compareText(a.name, b.name));
}

// Named one by one, since `python -m venv .` puts them beside the student's work.
const ENVIRONMENT_PART = /^(bin|scripts|lib|lib64|library|include|share|etc|pyvenv\.cfg|conda-meta)$/i;

export function shallowestFirst(a: string, b: string): number {
  return a.split("/").length - b.split("/").length;
}

export function streamedFile(name: string, size: FileItem["size"], stream: FileItem["stream"]): FileItem {
  return {
    kind: "file",
    name,
    size,
    stream,
    async read() {
      refuseOver("fileBytes", await size(), `The size of ${name}`);
      const bytes = await bytesOf(stream(), LIMITS.fileBytes + 1);
      refuseOver("fileBytes", bytes.length, `The size of ${name}`);
      return bytes;
    },
    async checksum() {
      const hash = createHash("sha256");
      for await (const chunk of stream()) hash.update(chunk);
      return hash.digest("hex");
    },
  };
}

/** No more is read than the first `most` bytes need. */
export async function bytesOf(stream: AsyncIterable<Buffer>, most: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= most) break;
  }
  return Buffer.concat(chunks, Math.min(length, most));
}

export function diskFile(path: string | Buffer, name: string): FileItem {
  const size = async (): Promise<number> => (await stat(path)).size;
  return { ...streamedFile(name, size, () => createReadStream(path)), diskPath: typeable(path) };
}

/** Links are never followed, and pipes, devices and the `excluded` paths are not listed. */
export function diskFolder(path: string | Buffer, name: string, excluded: string[] = []): FolderItem {
  async function list(): Promise<Item[]> {
    // As bytes, since some unzip programs write names that are not UTF-8.
    const entries = await readdir(path, { withFileTypes: true, encoding: "buffer" });
    const items = entries.map(async (listed): Promise<Item[]> => {
      const child = Buffer.concat([Buffer.from(path), Buffer.from(sep), listed.name]);
      const childName = String(listed.name).normalize("NFC");
      if (excluded.includes(String(child))) return [];
      // Windows lists OneDrive's files and folders as links.
      const entry = listed.isSymbolicLink() ? await lstat(child) : listed;
      if (entry.isSymbolicLink()) return [{ kind: "link", name: childName, target: () => readlink(child) }];
      if (entry.isDirectory()) return [diskFolder(child, childName, excluded)];
      return entry.isFile() ? [diskFile(child, childName)] : [];
    });
    return (await Promise.all(items)).flat();
  }
  return { kind: "folder", name, diskPath: typeable(path), list };
}

/** A path that is not UTF-8 cannot be written in a command. */
function typeable(path: string | Buffer): string | undefined {
  return isUtf8(Buffer.from(path)) ? String(path) : undefined;
}
