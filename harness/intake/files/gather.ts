import { posix } from "node:path";
import { languageOf } from "../../source/language.ts";
import { Refusal, refuseOver } from "../limits.ts";
import type { Unread } from "../submission.ts";
import { isData, withCodeExtension } from "./file-kinds.ts";
import { codePath, type Kind, kindByName, kindOf } from "./identify.ts";
import { contentsOf, type FileItem, type FolderItem, type Item, shallowestFirst } from "./items.ts";

/** Files by their path in the submission. */
export type FileItems = Map<string, FileItem>;

interface Listing {
  files: FileItems;
  /** The target of each symbolic link, by its path. */
  links: Map<string, string>;
}

/** Files further down than these go by their names. */
const MOST_INSPECTED = 1000;

/** Everything at or below `items`, with archives left shut. */
export async function listFiles(items: Item[], usage = { items: 0 }): Promise<Listing> {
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
      const isTaken = listing.files.has(path.join("/"));
      listing.files.set((isTaken ? [...parents, item.name] : path).join("/"), item);
    }
  }
  for (const item of items) await visit(item, []);
  return listing;
}

/**
 * The files of one attempt, with each archive's contents in its place, and code under a name that says what
 * it is. `unread` are the archives that cannot be opened.
 */
export async function gatherFiles(items: Item[]): Promise<{ files: FileItems; unread: Unread[] }> {
  const usual = new Gathering((path) => !isData(path));
  const files = await usual.gather(items, 0);
  if (holdsCode(files)) return { files, unread: usual.unread };
  // What is named as data or a document is looked into only now, since Word's files are zips too.
  const thorough = new Gathering(() => true);
  const disguised = await thorough.gather(items, 0);
  if (holdsCode(disguised)) return { files: disguised, unread: usual.unread };
  const obstacle = usual.unread[0]?.reason ?? usual.strayLink;
  if (obstacle) throw new Refusal(obstacle);
  return { files, unread: [] };
}

function holdsCode(files: FileItems): boolean {
  return [...files.keys()].some(languageOf);
}

class Gathering {
  readonly unread: Unread[] = [];
  strayLink: string | undefined;
  readonly #inspects: (path: string) => boolean;
  readonly #usage = { items: 0, inspected: 0, heldBytes: 0, unpackedBytes: 0 };

  constructor(inspects: (path: string) => boolean) {
    this.#inspects = inspects;
  }

  async gather(items: Item[], depth: number): Promise<FileItems> {
    refuseOver("archiveDepth", depth, "The nesting of archives");
    const { files, links } = await listFiles(items, this.#usage);
    for (const [path, target] of links) {
      // Looked up among the submission's own files, so a link cannot lead anywhere else.
      const file = !posix.isAbsolute(target) && files.get(posix.join(posix.dirname(path), target));
      if (file) files.set(path, file);
      else this.strayLink ??= `${path} is a symbolic link, which is not followed. Hand in the file itself.`;
    }
    for (const [path, file] of [...files].sort(([a], [b]) => shallowestFirst(a, b))) {
      if (!this.#inspects(path)) continue;
      const kind = ++this.#usage.inspected > MOST_INSPECTED ? kindByName(path) : await kindOf(path, file);
      await this.#place(files, path, file, kind, depth).catch((error) => {
        // The code may lie beside an archive that is damaged, encrypted or too large.
        if (!(error instanceof Refusal)) throw error;
        if (languageOf(path)) files.delete(path);
        this.unread.push({ path, reason: error.message });
      });
    }
    return files;
  }

  async #place(
    files: FileItems,
    path: string,
    file: FileItem,
    kind: Kind | undefined,
    depth: number,
  ): Promise<void> {
    if (kind === "other-archive") throw new Refusal(`${path} cannot be opened. Hand in a zip instead.`);
    if (kind === "gzip") {
      refuseOver("archiveDepth", depth, "The nesting of archives");
      const inner = (await import("./tar.ts")).gunzipped(file, this.#meter);
      const innerKind = await kindOf(path.replace(/(?<!\.tar)\.gz$/i, ""), inner);
      return this.#place(files, path, inner, innerKind, depth + Number(innerKind === "gzip"));
    }
    if (kind === "zip" || kind === "tar") {
      const folder = await this.#open(kind, { ...file, name: path });
      return replaceArchive(files, path, await this.gather(await contentsOf(folder), depth + 1));
    }
    const renamed = codePath(path, kind, (other) => files.has(other));
    if (!renamed) return;
    if (renamed !== path) files.delete(path);
    files.set(renamed, file);
  }

  async #open(kind: "zip" | "tar", file: FileItem): Promise<FolderItem> {
    if (kind === "tar") return (await import("./tar.ts")).openTar(file, this.#meter);
    const { openHandedInZip } = await import("./zip.ts");
    if (file.diskPath) return openHandedInZip(file.name, file.diskPath);
    const subject = `With ${file.name}, the size of the zips within other archives`;
    refuseOver("fileBytes", this.#usage.heldBytes + (await file.size()), subject);
    const bytes = await file.read();
    this.#usage.heldBytes += bytes.length;
    return openHandedInZip(file.name, bytes);
  }

  readonly #meter = (bytes: number): void => {
    this.#usage.unpackedBytes += bytes;
    refuseOver("unpackedBytes", this.#usage.unpackedBytes, "The unpacked size of the submission");
  };
}

/** Contents that would overwrite a neighbour go in a folder with the archive's name. */
function replaceArchive(files: FileItems, archive: string, contents: FileItems): void {
  files.delete(archive);
  const beside = posix.dirname(archive);
  const clashes = [...contents.keys()].some((path) => files.has(posix.join(beside, path)));
  for (const [path, file] of contents) files.set(posix.join(clashes ? archive : beside, path), file);
}
