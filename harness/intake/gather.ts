import { posix } from "node:path";
import { isOtherArchive, isZip, languageOf, withCodeExtension } from "./file-kinds.ts";
import { contentsOf, type FileItem, type Item } from "./items.ts";
import { Refusal, refuseOver } from "./limits.ts";

/** Files by their path in the submission. */
export type Files = Map<string, FileItem>;

interface Listing {
  files: Files;
  /** The target of each symbolic link, by its path. */
  links: Map<string, string>;
}

/** What one submission has used of its limits. */
interface Usage {
  items: number;
  bytes: number;
}

/** Everything at or below `items`, with archives left shut. */
export async function listFiles(items: Item[], usage: Usage = { items: 0, bytes: 0 }): Promise<Listing> {
  const listing: Listing = { files: new Map(), links: new Map() };
  async function visit(item: Item, parents: string[]): Promise<void> {
    const path = [...parents, item.kind === "folder" ? item.name : withCodeExtension(item.name)];
    refuseOver("files", ++usage.items, "The number of files and folders");
    refuseOver("folderDepth", parents.length, "The nesting of folders");
    if (item.kind === "folder") {
      for (const child of await contentsOf(item)) await visit(child, path);
    } else if (item.kind === "link") {
      listing.links.set(path.join("/"), await item.target());
    } else {
      const size = await item.size();
      usage.bytes += size;
      refuseOver("fileBytes", size, `The size of ${item.name}`);
      refuseOver("expandedBytes", usage.bytes, "The unpacked size of the submission");
      const isTaken = listing.files.has(path.join("/"));
      listing.files.set((isTaken ? [...parents, item.name] : path).join("/"), item);
    }
  }
  for (const item of items) await visit(item, []);
  return listing;
}

/** The files of one attempt, with each zip's contents in its place. */
export async function gatherFiles(items: Item[]): Promise<Files> {
  const usage: Usage = { items: 0, bytes: 0 };
  const obstacles: string[] = [];

  async function gather(contents: Item[], depth: number): Promise<Files> {
    refuseOver("archiveDepth", depth, "The nesting of archives");
    const { files, links } = await listFiles(contents, usage);
    for (const [path, file] of [...files]) {
      if (isOtherArchive(path)) obstacles.push(`${path} cannot be opened. Hand in a zip instead.`);
      const inner = isZip(path) && (await openZip(path, file, obstacles));
      if (inner) replaceArchive(files, path, await gather(inner, depth + 1));
    }
    for (const [path, target] of links) {
      // Looked up among the submission's own files, so a link cannot lead anywhere else.
      const file = !posix.isAbsolute(target) && files.get(posix.join(posix.dirname(path), target));
      if (file) files.set(path, file);
      else obstacles.push(`${path} is a symbolic link, which is not followed. Hand in the file itself.`);
    }
    return files;
  }

  const files = await gather(items, 0);
  if (obstacles.length > 0 && ![...files.keys()].some(languageOf)) throw new Refusal(obstacles[0]);
  return files;
}

/** A zip that is damaged or encrypted stays an attachment, since the code may lie beside it. */
async function openZip(path: string, file: FileItem, obstacles: string[]): Promise<Item[] | undefined> {
  const { openHandedInZip } = await import("./zip.ts");
  const bytes = await file.read();
  try {
    return await contentsOf(await openHandedInZip(path, bytes));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    obstacles.push(error.message);
    return undefined;
  }
}

/** Contents that would overwrite a neighbour go in a folder with the archive's name. */
function replaceArchive(files: Files, archive: string, contents: Files): void {
  files.delete(archive);
  const beside = posix.dirname(archive);
  const clashes = [...contents.keys()].some((path) => files.has(posix.join(beside, path)));
  for (const [path, file] of contents) files.set(posix.join(clashes ? archive : beside, path), file);
}
