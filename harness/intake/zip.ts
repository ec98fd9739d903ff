import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { GraderError, messageOf, UsageError } from "../errors.ts";
import { type FileItem, type FolderItem, type Item, isClutter } from "./items.ts";
import { LIMITS, Refusal, refuseOver } from "./limits.ts";

// We decode names ourselves, since yauzl gives up on a whole archive over one odd path.
const OPTIONS = { autoClose: false, decodeStrings: false };
const UTF8_FLAG = 0x800;
const LONGEST_LINK = 4096;

/** Says who is to blame when a file of the archive cannot be read. */
type Blame = (path: string, cause: string) => Error;

/** A zip that a student made. Whatever is wrong with it is a `Refusal`. */
export async function openHandedInZip(name: string, bytes: Buffer): Promise<FolderItem> {
  const refuse = (cause: string): Refusal =>
    new Refusal(`${name} cannot be opened: ${cause}. Hand in a new zip, without a password.`);
  try {
    const zip = await yauzl.fromBufferPromise(bytes, OPTIONS);
    refuseOver("archiveEntries", zip.entryCount, `The number of entries in ${name}`);
    return await readTree(zip, name, (path, cause) => refuse(`${path} ${cause}`));
  } catch (error) {
    throw error instanceof Refusal ? error : refuse("it is damaged, or is not a zip");
  }
}

/** A zip of a whole class, read in place. Damage to it is no student's fault. */
export async function openDownloadedZip(path: string): Promise<{ root: FolderItem; close(): void }> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, OPTIONS);
    const blame: Blame = (file, cause) => new GraderError(`In ${path}, ${file} ${cause}. Download it again.`);
    return { root: await readTree(zip, path, blame), close: () => zip?.close() };
  } catch (error) {
    zip?.close();
    throw new UsageError(`${path} is neither a folder nor a zip that can be read: ${messageOf(error)}`);
  }
}

/** Absolute paths, drives and `..` are dropped, so that every name stays inside its archive. */
export function pathSegments(name: string): string[] {
  return name
    .normalize("NFC")
    .replace(/^[a-z]:(?=[\\/])/i, "")
    .split(/[\\/]/)
    .filter((segment) => !/^\.{0,2}$/.test(segment));
}

interface Branch {
  folders: Map<string, Branch>;
  leaves: Map<string, Item>;
}

async function readTree(zip: ZipFile, name: string, blame: Blame): Promise<FolderItem> {
  const root: Branch = { folders: new Map(), leaves: new Map() };
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    if (entry.isEncrypted()) throw blame(path, "is encrypted");
    if (!entry.canDecodeFileData()) throw blame(path, "is compressed by a method other than Deflate");
    // Anything deeper is refused with its submission, so it need not be kept.
    const segments = pathSegments(path).slice(0, 2 * LIMITS.folderDepth);
    const leaf = path.endsWith("/") ? undefined : segments.pop();
    const branch = descend(root, segments);
    if (leaf)
      branch?.leaves.set(
        leaf,
        itemOf(entry, leaf, () => readEntry(zip, entry, path, blame)),
      );
  }
  return folderOf(root, name);
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  // macOS writes UTF-8 without saying so.
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

/** Makes the folders on the way, and stops at clutter, whose contents nobody will ask for. */
function descend(root: Branch, segments: string[]): Branch | undefined {
  let branch = root;
  for (const segment of segments) {
    const next = branch.folders.get(segment) ?? { folders: new Map(), leaves: new Map() };
    branch.folders.set(segment, next);
    if (isClutter(segment)) return undefined;
    branch = next;
  }
  return branch;
}

function folderOf({ folders, leaves }: Branch, name: string): FolderItem {
  const list = async (): Promise<Item[]> => [
    ...[...folders].map(([childName, child]) => folderOf(child, childName)),
    ...leaves.values(),
  ];
  return { kind: "folder", name, list };
}

function itemOf(entry: Entry, name: string, read: FileItem["read"]): Item {
  const isLink = entry.externalFileAttributes >>> 28 === 0o12 && entry.uncompressedSize <= LONGEST_LINK;
  if (isLink) return { kind: "link", name, target: async () => String(await read()) };
  return {
    kind: "file",
    name,
    size: async () => entry.uncompressedSize,
    checksum: async () => `${entry.crc32}:${entry.uncompressedSize}`,
    read,
  };
}

async function readEntry(zip: ZipFile, entry: Entry, path: string, blame: Blame): Promise<Buffer> {
  const bytes = await inflate(zip, entry).catch(() => undefined);
  if (!bytes || crc32(bytes) !== entry.crc32) throw blame(path, "is damaged");
  return bytes;
}

/** yauzl fails the stream as soon as it outgrows the declared size, which the limits were checked against. */
async function inflate(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const stream = await zip.openReadStreamPromise(entry);
  const bytes = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  return new Promise((resolve, reject) => {
    stream.on("data", (chunk: Buffer) => {
      filled += chunk.copy(bytes, filled);
    });
    stream.on("end", () => resolve(bytes)).on("error", reject);
  });
}
