import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { Readable } from "node:stream";
import { messageOf, UsageError } from "../errors.ts";
import { outlineOf } from "../source/outline/outline-of.ts";
import { SELF_CHECK } from "../source/self-check-cells.ts";
import { withAges } from "./ages.ts";
import { isData, withCodeExtension } from "./files/file-kinds.ts";
import { codePath, kindOf } from "./files/identify.ts";
import { contentsOf, diskFile, diskFolder, type FileItem, streamedFile } from "./files/items.ts";
import { SourceReader } from "./files/sources.ts";
import { refuseOver } from "./limits.ts";
import type { SourceFile, Submission } from "./submission.ts";
import { refusalOf, workOf } from "./work.ts";

/** A folder, an archive, or one file with the siblings that it imports. */
export async function readSubmission(path: string): Promise<Submission> {
  const { real, isFolder } = await locate(path);
  const name = withCodeExtension(basename(path).normalize("NFC"));
  const entry = isFolder ? undefined : codePath(name, await kindOf(name, diskFile(real, name)));
  if (entry) return entryIn(dirname(path), diskFile(real, entry));
  const items = isFolder ? await contentsOf(diskFolder(real, name)) : [diskFile(real, name)];
  const { submission, attachments } = await workOf([items]).open();
  return { ...submission, files: await withAges(submission.files, attachments) };
}

/** A notebook that is not on disk, with what it imports from this folder. */
export function readNotebookIn(folder: string, name: string, text: string): Promise<Submission> {
  const bytes = Buffer.from(text);
  return entryIn(
    folder,
    streamedFile(
      name,
      async () => bytes.length,
      () => Readable.from([bytes]),
    ),
  );
}

async function entryIn(folder: string, entry: FileItem): Promise<Submission> {
  return readWithImports(entry, await realpath(folder)).then(
    (files) => ({ files, entry: entry.name }),
    (error) => ({ files: [], refusal: refusalOf(error) }),
  );
}

/** A path that the user typed, which may be a link. */
export async function locate(path: string): Promise<{ real: string; isFolder: boolean }> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(error.code === "ENOENT" ? `${path} does not exist.` : messageOf(error));
  });
  if (!stats.isDirectory() && !stats.isFile()) throw new UsageError(`${path} is not a file or a folder.`);
  return { real: await realpath(path), isFolder: stats.isDirectory() };
}

async function readWithImports(entry: FileItem, folder: string): Promise<SourceFile[]> {
  const reader = new SourceReader();
  const sources: SourceFile[] = [];
  const neighbours = (await readdir(folder).catch(() => []))
    .filter((name) => name !== entry.name && !isData(name))
    .map((name) => name.replace(/\..*/, ""));
  const found = new Map([[entry.name, entry]]);
  let imports = 0;
  // A map's iterator also visits what is added on the way.
  for (const [path, file] of found) {
    const source = await reader.read(path, file);
    sources.push(source);
    // Parsing Python would take a tenth of a self-check, and most files import nothing of their own.
    const standsAlone =
      file === entry &&
      path.endsWith(".py") &&
      !neighbours.some((stem) => stem && source.text.includes(stem));
    if (standsAlone) break;
    for (const { paths } of outlineOf(source).imports) {
      refuseOver("imports", ++imports, "The number of imports");
      const sibling = await firstWithin(folder, paths);
      if (sibling && !found.has(sibling.name)) found.set(sibling.name, sibling);
    }
  }
  return sources;
}

async function firstWithin(folder: string, paths: string[]): Promise<FileItem | undefined> {
  for (const path of paths.filter((each) => !each.startsWith(`${SELF_CHECK}/`))) {
    const real = await realpath(join(folder, path)).catch(() => undefined);
    if (real?.startsWith(join(folder, sep)) && (await stat(real)).isFile()) return diskFile(real, path);
  }
  return undefined;
}
