import { createHash } from "node:crypto";
import { posix } from "node:path";
import { GraderError, messageOf } from "../errors.ts";
import { languageOf } from "../source/language.ts";
import { type FileItems, gatherFiles, listFiles } from "./files/gather.ts";
import type { FileItem, Item } from "./files/items.ts";
import { readSources } from "./files/sources.ts";
import { Refusal, refuseOver } from "./limits.ts";
import type { Attachment, HandIn } from "./student.ts";
import type { Submission, Unread } from "./submission.ts";

export type Work = NonNullable<HandIn["work"]>;

type AgedFiles = Map<string, FileItem & { age?: number }>;

/** One student's work, from attempts that are laid over each other, oldest first. */
export function workOf(attempts: Item[][]): Work {
  return {
    fingerprint: () => fingerprint(attempts).catch((error) => refusalOf(error)),
    open: () =>
      open(attempts).catch((error) => ({
        submission: { files: [], refusal: refusalOf(error) },
        attachments: [],
      })),
  };
}

/** Any other failure, such as a file that the TA may not read, must not become the student's zero. */
export function refusalOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw new GraderError(`The submission could not be read: ${messageOf(error)}`);
}

async function fingerprint(attempts: Item[][]): Promise<string> {
  const hash = createHash("sha256");
  for (const items of attempts) {
    const listing = await listFiles(items).catch(refusalOf);
    if (typeof listing === "string") {
      hash.update(listing);
      continue;
    }
    for (const [path, file] of listing.files) hash.update(JSON.stringify([path, await file.checksum()]));
    hash.update(JSON.stringify([...listing.links]));
  }
  return hash.digest("hex");
}

async function open(attempts: Item[][]): Promise<{ submission: Submission; attachments: Attachment[] }> {
  let files: AgedFiles = new Map();
  let shut: Unread[] = [];
  for (const [index, items] of attempts.entries()) {
    const later = await gatherFiles(items).catch((error) => {
      // A resubmission is how a student repairs an upload that cannot be opened.
      if (error instanceof Refusal && index < attempts.length - 1) return { files: new Map(), unread: [] };
      throw error;
    });
    files = files.size === 0 ? later.files : overlay(files, later.files);
    shut = later.unread;
  }
  const { files: sources, unread: tooLarge = [] } = await readSources(files);
  if (tooLarge.length > 0 && !sources.some(({ path }) => languageOf(path)))
    throw new Refusal(tooLarge[0].reason);
  const unread = [...tooLarge, ...shut];
  const submission = { files: sources, ...(unread.length > 0 && { unread }) };
  for (const { path } of sources) files.delete(path);
  return { submission, attachments: attachmentsOf(files) };
}

/** Whoever keeps them holds them all at once, so together they have the limit of one file. */
function attachmentsOf(files: FileItems): Attachment[] {
  const sizes = new Map<string, number>();
  return [...files].map(([path, file]) => ({
    path,
    async read() {
      const size = await file.size();
      const others = [...sizes].reduce(
        (total, [other, bytes]) => (other === path ? total : total + bytes),
        0,
      );
      refuseOver("fileBytes", others + size, `With ${path}, the size of the attachments`);
      sizes.set(path, size);
      return file.read();
    },
  }));
}

/** A file that is handed in again replaces its earlier self, even from outside the folder that it was in. */
function overlay(earlier: AgedFiles, later: FileItems): AgedFiles {
  const files: AgedFiles = new Map();
  const onlyPathByName = new Map<string, string | undefined>();
  for (const [path, file] of unwrapped(earlier)) {
    files.set(path, { ...file, age: (file.age ?? 0) + 1 });
    const name = posix.basename(path);
    onlyPathByName.set(name, onlyPathByName.has(name) ? undefined : path);
  }
  for (const [path, file] of unwrapped(later)) files.set(onlyPathByName.get(path) ?? path, file);
  return files;
}

function unwrapped(files: AgedFiles): AgedFiles {
  const paths = [...files.keys()];
  const wrapper = paths[0]?.slice(0, paths[0].indexOf("/") + 1);
  if (!wrapper || !paths.every((path) => path.startsWith(wrapper))) return files;
  return unwrapped(new Map([...files].map(([path, file]) => [path.slice(wrapper.length), file])));
}
