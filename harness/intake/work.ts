import { createHash } from "node:crypto";
import { posix } from "node:path";
import { GraderError, messageOf } from "../errors.ts";
import { isNotebook, languageOf } from "./file-kinds.ts";
import { type Files, gatherFiles, listFiles } from "./gather.ts";
import type { FileItem, Item } from "./items.ts";
import { LIMITS, Refusal, refuseOver } from "./limits.ts";
import type { Attachment, HandIn } from "./student.ts";
import type { SourceFile, Submission } from "./submission.ts";
import { decodeText } from "./text.ts";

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
  for (const [index, items] of attempts.entries()) {
    const later = await gatherFiles(items).catch((error): Files => {
      // A resubmission is how a student repairs an upload that cannot be opened.
      if (error instanceof Refusal && index < attempts.length - 1) return new Map();
      throw error;
    });
    files = files.size === 0 ? later : overlay(files, later);
  }
  const sources = await readSources(files);
  const isSource = new Set(sources.map(({ path }) => path));
  const attachments = [...files]
    .filter(([path]) => !isSource.has(path))
    .map(([path, file]) => ({ path, read: file.read }));
  return { submission: { files: sources }, attachments };
}

/** A file that is handed in again replaces its earlier self, even from outside the folder that it was in. */
function overlay(earlier: AgedFiles, later: Files): AgedFiles {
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

/** The code and notebooks, and as much JSON as fits beside them. Sizes are checked before any is read. */
async function readSources(files: AgedFiles): Promise<SourceFile[]> {
  const chosen = [...files].filter(([path]) => languageOf(path));
  const budget = new SourceBudget();
  for (const [path, file] of chosen) budget.spend(path, await file.size());
  for (const [path, file] of files) {
    if (path.endsWith(".json") && budget.trySpend(await file.size())) chosen.push([path, file]);
  }
  const sources: SourceFile[] = [];
  for (const [path, file] of chosen) {
    sources.push({ ...(await readSource(path, file)), ...(file.age && { age: file.age }) });
  }
  return sources;
}

export class SourceBudget {
  private code = 0;
  private notebooks = 0;

  spend(path: string, bytes: number): void {
    if (isNotebook(path)) this.notebooks += bytes;
    else this.code += bytes;
    refuseOver("codeBytes", this.code, `With ${path}, the size of the code`);
    refuseOver("notebookBytes", this.notebooks, `With ${path}, the size of the notebooks`);
  }

  trySpend(bytes: number): boolean {
    const fits = this.code + bytes <= LIMITS.codeBytes;
    if (fits) this.code += bytes;
    return fits;
  }
}

export async function readSource(path: string, file: FileItem): Promise<SourceFile> {
  return { path, text: decodeText(await file.read()) };
}
