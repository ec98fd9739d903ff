import { posix } from "node:path";
import { type Duplex, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract, type Header } from "tar-stream";
import { GraderError } from "../../errors.ts";
import { Refusal, refuseOver } from "../limits.ts";
import { ArchiveTree, cannotOpen, pathSegments } from "./archive.ts";
import { isData } from "./file-kinds.ts";
import { type FileItem, type FolderItem, type Item, streamedFile } from "./items.ts";

/** A tar can be read only from its start, so the start of each file is kept on the first way through. */
const KEPT_OF_FILE = 2 ** 20;
/** For data, and as much again for the rest. */
const KEPT_IN_ALL = 32 * 2 ** 20;

/** Counts bytes against the submission's limit, each time that they are unpacked. */
export type Meter = (bytes: number) => void;

type Entry = AsyncIterable<Buffer> & { header: Header };

/** What a gzipped file holds. Its size is that of the packed file, since no other is known. */
export function gunzipped(file: FileItem, meter: Meter): FileItem {
  return streamedFile(file.name, file.size, async function* () {
    try {
      for await (const chunk of piped(file.stream(), createGunzip())) {
        meter(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw blamed(file.name, error);
    }
  });
}

/** Whatever is wrong with the archive is a `Refusal`. */
export async function openTar(tar: FileItem, meter: Meter): Promise<FolderItem> {
  const tree = new ArchiveTree();
  const room = { data: KEPT_IN_ALL, other: KEPT_IN_ALL };
  let count = 0;
  try {
    for await (const entry of entriesOf(tar)) {
      const { name: path, size, type } = entry.header;
      const index = count++;
      refuseOver("files", count, `The number of entries in ${tar.name}`);
      refuseOver("unpackedBytes", size, `The size of ${path}`);
      const start: Buffer[] = [];
      async function* stream(): AsyncIterable<Buffer> {
        yield* start;
        const kept = start.reduce((total, { length }) => total + length, 0);
        if (kept < size) yield* restOf(tar, index, kept, meter);
      }
      const itemNamed = (name: string): Item =>
        linkOf(entry.header, name) ?? streamedFile(name, async () => size, stream);
      const isKept = /file$|link$/.test(type) && tree.add(path, itemNamed);
      const use = isData(path) ? "data" : "other";
      let wanted = isKept ? Math.min(KEPT_OF_FILE, room[use]) : 0;
      for await (const chunk of entry) {
        if (wanted <= 0) continue;
        start.push(Buffer.from(chunk));
        wanted -= chunk.length;
        room[use] -= chunk.length;
      }
    }
  } catch (error) {
    throw blamed(tar.name, error);
  }
  return tree.folder(tar.name);
}

function entriesOf(tar: FileItem): AsyncIterable<Entry> {
  return piped<Entry>(tar.stream(), extract({ allowUnknownFormat: true } as object));
}

/** Goes through the archive again, as far as one entry. */
async function* restOf(tar: FileItem, index: number, from: number, meter: Meter): AsyncIterable<Buffer> {
  let count = 0;
  for await (const entry of entriesOf(tar)) {
    const isWanted = count++ === index;
    let position = 0;
    for await (const chunk of entry) {
      if (!isWanted) meter(chunk.length);
      else if (position + chunk.length > from) yield chunk.subarray(Math.max(from - position, 0));
      position += chunk.length;
    }
    if (isWanted) return;
  }
}

/** A hard link names its target from the archive's root, and a symbolic one from its own folder. */
function linkOf({ type, name: path, linkname }: Header, name: string): Item | undefined {
  if (!type.endsWith("link")) return undefined;
  const fromRoot = "../".repeat(pathSegments(path).length - 1);
  const target = type === "link" ? posix.join(fromRoot, ...pathSegments(linkname ?? "")) : (linkname ?? "");
  return { kind: "link", name, target: async () => target };
}

/** A fault of the disk, or of the class's own zip, is not the student's. */
function blamed(name: string, error: unknown): unknown {
  const isExplained = error instanceof Refusal || error instanceof GraderError || "syscall" in Object(error);
  return isExplained ? error : cannotOpen(name, "it is damaged");
}

/** What `transform` makes of the source. An error of either is thrown, and leaving early closes both. */
async function* piped<Output = Buffer>(
  source: AsyncIterable<Buffer>,
  transform: object,
): AsyncIterable<Output> {
  const input = Readable.from(source, { objectMode: false });
  const output = transform as Duplex;
  input.on("error", (error) => output.destroy(error)).pipe(output);
  try {
    yield* output;
  } finally {
    input.destroy();
  }
}
