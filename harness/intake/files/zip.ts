import { isUtf8 } from "node:buffer";
import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { PassThrough, type Readable } from "node:stream";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { GraderError, messageOf, UsageError } from "../../errors.ts";
import { Refusal, refuseOver } from "../limits.ts";
import { ArchiveTree, cannotOpen } from "./archive.ts";
import { type FileItem, type FolderItem, type Item, streamedFile } from "./items.ts";

// We decode names ourselves, since yauzl gives up on a whole archive over one odd path.
const OPTIONS = { autoClose: false, decodeStrings: false };
const UTF8_FLAG = 0x800;
const LONGEST_LINK = 4096;

/** Says who is to blame when a file of the archive cannot be read. */
type Blame = (path: string, cause: string) => Error;

/** A zip that a student made, in memory or at a path. Whatever is wrong with it is a `Refusal`. */
export async function openHandedInZip(name: string, source: Buffer | string): Promise<FolderItem> {
  try {
    const zip = await (typeof source === "string"
      ? openOnDisk(source)
      : yauzl.fromBufferPromise(source, OPTIONS));
    refuseOver("files", zip.entryCount, `The number of entries in ${name}`);
    return await readTree(zip, name, (path, cause) => cannotOpen(name, `${path} ${cause}`));
  } catch (error) {
    const isExplained = error instanceof Refusal || Object(error).syscall === "open";
    throw isExplained ? error : cannotOpen(name, "it is damaged, or is not a zip");
  }
}

function openOnDisk(path: string): Promise<ZipFile> {
  return yauzl.fromRandomAccessReaderPromise(new DiskReader(path), statSync(path).size, OPTIONS);
}

/**
 * Opens the file for each read, since nothing tells when a submission's files are no longer wanted. yauzl's
 * own reader also crashes when a stream is left early.
 */
class DiskReader extends yauzl.RandomAccessReader {
  readonly #path: string;

  constructor(path: string) {
    super();
    this.#path = path;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.#path, { start, end: end - 1 });
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    let file: number | undefined;
    try {
      file = openSync(this.#path, "r");
      setImmediate(done, null, readSync(file, into, offset, length, position));
    } catch (error) {
      setImmediate(done, error as Error);
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }
}

/** A zip of a whole class, read in place. Damage to it is no student's fault. */
export async function openDownloadedZip(path: string): Promise<{ root: FolderItem; close(): void }> {
  let zip: ZipFile | undefined;
  try {
    zip = await openOnDisk(path);
    const blame: Blame = (file, cause) => new GraderError(`In ${path}, ${file} ${cause}. Download it again.`);
    return { root: await readTree(zip, path, blame), close: () => zip?.close() };
  } catch (error) {
    zip?.close();
    throw new UsageError(`${path} is neither a folder nor a zip that can be read: ${messageOf(error)}`);
  }
}

async function readTree(zip: ZipFile, name: string, blame: Blame): Promise<FolderItem> {
  const tree = new ArchiveTree();
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    if (entry.isEncrypted()) throw blame(path, "is encrypted");
    if (!entry.canDecodeFileData()) throw blame(path, "is compressed by a method other than Deflate");
    tree.add(path, (leaf) =>
      itemOf(entry, leaf, () => streamEntry(zip, entry, () => blame(path, "is damaged"))),
    );
  }
  return tree.folder(name);
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  // macOS writes UTF-8 without saying so.
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function itemOf(entry: Entry, name: string, stream: FileItem["stream"]): Item {
  const file = streamedFile(name, async () => entry.uncompressedSize, stream);
  const isLink = entry.externalFileAttributes >>> 28 === 0o12 && entry.uncompressedSize <= LONGEST_LINK;
  if (isLink) return { kind: "link", name, target: async () => String(await file.read()) };
  return { ...file, checksum: async () => `${entry.crc32}:${entry.uncompressedSize}` };
}

/** yauzl fails the stream as soon as it outgrows the declared size, which the limits were checked against. */
async function* streamEntry(zip: ZipFile, entry: Entry, damage: () => Error): AsyncIterable<Buffer> {
  let checksum = 0;
  let source: Readable | undefined;
  try {
    source = await zip.openReadStreamPromise(entry);
    // yauzl's own streams replace `destroy`, on which iterating relies.
    const chunks = source.pipe(new PassThrough());
    source.on("error", (error) => chunks.destroy(error));
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damage();
  } finally {
    if (!source?.readableEnded) source?.destroy();
  }
  if (checksum !== entry.crc32) throw damage();
}
