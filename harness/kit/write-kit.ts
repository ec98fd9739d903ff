import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import type { Lab } from "../lab/lab.ts";
import { digest } from "../store/digest.ts";
import { isDiskFull } from "../store/disk.ts";
import type { KitForm } from "./dialects.ts";
import type { Files } from "./files.ts";
import { jsonFile } from "./files.ts";
import { type KitFiles, RUNTIME_FOLDER } from "./kit-files.ts";

const RECEIPT_FILE = "kit.json";
const DRAFT_FILE = "draft";
const DISK_BLOCK_BYTES = 512;

type Digests = Record<string, string>;

/** What was written last time, so that an untouched starter file can be told from someone's work. */
interface Receipt {
  lab: string;
  language: KitForm;
  digests: Digests;
  /** While an update is unfinished: the untouched files that it found. */
  replacing?: Digests;
}

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Git may have changed the line endings. */
function digestsOf(files: Files): Digests {
  const digestOf = (content: string | Buffer): string => digest(content.toString().replaceAll("\r\n", "\n"));
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, digestOf(content)]));
}

function readReceipt(folder: string): Receipt | undefined {
  const path = join(folder, RUNTIME_FOLDER, RECEIPT_FILE);
  try {
    return statOf(path) && JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    // Without its receipt a kit can still be mended: whatever differs from the new files is kept.
    if (error instanceof SyntaxError) return undefined;
    throw new UsageError(
      `${folder} is neither a folder to write to nor a kit to update: ${messageOf(error)}`,
    );
  }
}

/** Empty, or ending where a disk block does: no editor left it so. */
function isCutShort(found: Buffer, whole: Buffer): boolean {
  return found.length % DISK_BLOCK_BYTES === 0 && found.equals(whole.subarray(0, found.length));
}

/** The starter files in the folder that hold nobody's work. */
function untouchedFiles(folder: string, starter: Files, earlier: Receipt | undefined): Digests {
  const paths = Object.keys(starter).filter((path) => statOf(join(folder, path))?.isFile());
  const found = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))]));
  const ours = [digestsOf(starter), earlier?.digests, earlier?.replacing];
  return Object.fromEntries(
    Object.entries(digestsOf(found)).filter(
      ([path, hash]) =>
        ours.some((digests) => digests?.[path] === hash) ||
        isCutShort(found[path], Buffer.from(starter[path])),
    ),
  );
}

function refuseOtherContents(
  folder: string,
  receipt: Receipt,
  earlier: Receipt | undefined,
  edited: string[],
): void {
  if (earlier && (earlier.lab !== receipt.lab || earlier.language !== receipt.language)) {
    throw new UsageError(
      `${folder} holds a kit for the lab ${earlier.lab} with --language ${earlier.language}. Give the same lab and language to update it, or choose another folder.`,
    );
  }
  const runtime = statOf(join(folder, RUNTIME_FOLDER));
  const taken = runtime ? [RUNTIME_FOLDER] : edited;
  if (!runtime?.isDirectory() && taken.length > 0) {
    throw new UsageError(
      `${folder} already holds ${taken.join(", ")}, so nothing was written. Choose an empty folder.`,
    );
  }
}

/** Wherever this stops, each file is whole and the receipt knows it, so the next run can finish the job. */
function replaceFiles(
  folder: string,
  { starter, runtime }: Pick<KitFiles, "starter" | "runtime">,
  receipt: Receipt,
  replacing: Digests,
): void {
  const runtimeFolder = join(folder, RUNTIME_FOLDER);
  const draft = join(runtimeFolder, DRAFT_FILE);
  const write = (parent: string, files: Files): void => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(parent, path)), { recursive: true });
      writeFileSync(draft, content);
      renameSync(draft, join(parent, path));
    }
  };
  mkdirSync(runtimeFolder, { recursive: true });
  for (const name of readdirSync(runtimeFolder)) {
    if (name !== RECEIPT_FILE) rmSync(join(runtimeFolder, name), { recursive: true });
  }
  write(runtimeFolder, { [RECEIPT_FILE]: jsonFile({ ...receipt, replacing }), ...runtime });
  write(folder, starter);
  write(runtimeFolder, { [RECEIPT_FILE]: jsonFile(receipt) });
}

/** Files of an earlier kit that this one lacks, and that nobody has edited. */
function removeStale(folder: string, starter: Files, earlier: Receipt | undefined): void {
  for (const [path, hash] of Object.entries(earlier?.digests ?? {})) {
    const file = join(folder, path);
    if (path in starter || !isWithin(file, folder) || !statOf(file)?.isFile()) continue;
    if (digestsOf({ [path]: readFileSync(file) })[path] === hash) rmSync(file);
  }
}

const isWithin = (path: string, folder: string): boolean =>
  join(resolve(path), sep).startsWith(join(resolve(folder), sep));

function refuseOverlap(folder: string, { folder: own }: Lab): void {
  if (!own) return;
  if (isWithin(own.path, folder)) {
    throw new UsageError(
      `${folder} holds the lab itself, which students must not receive. Choose another folder.`,
    );
  }
  const part = ["given", "right", "wrong", "mistakes", own.solution].find(
    (name) => name && isWithin(folder, join(own.path, name)),
  );
  if (part)
    throw new UsageError(
      `${folder} lies in the lab's ${part}/, so it would become part of the lab. Choose another folder.`,
    );
}

/** Writes a kit, or updates one. Returns the starter files that were left alone because they were edited. */
export function writeKit(
  folder: string,
  lab: Lab,
  language: KitForm,
  { starter, runtime }: KitFiles,
): string[] {
  refuseOverlap(folder, lab);
  const receipt = { lab: lab.name, language, digests: digestsOf(starter) };
  const earlier = readReceipt(folder);
  const untouched = untouchedFiles(folder, starter, earlier);
  const edited = Object.keys(starter).filter((path) => statOf(join(folder, path)) && !untouched[path]);
  refuseOtherContents(folder, receipt, earlier, edited);

  const fresh = Object.fromEntries(Object.entries(starter).filter(([path]) => !edited.includes(path)));
  removeStale(folder, starter, earlier);
  try {
    replaceFiles(folder, { starter: fresh, runtime }, receipt, untouched);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new UsageError(
      `The disk is full, so the kit in ${folder} is unfinished. Free some space and run the same command again.`,
    );
  }
  return edited;
}
