import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../batch/digest.ts";
import { messageOf, UsageError } from "../errors.ts";
import type { Lab } from "../scoring/lab.ts";
import type { KitLanguage } from "./dialects.ts";
import { kitFiles, RUNTIME_FOLDER } from "./kit-files.ts";
import { jsonFile } from "./manifest.ts";
import type { Files } from "./runtime.ts";

const RECEIPT_FILE = "kit.json";

/** What was written last time, so that an untouched starter file can be told from someone's work. */
interface Receipt {
  lab: string;
  language: KitLanguage;
  digests: Record<string, string>;
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Git may have changed the line endings. */
function digestOf(content: string | Buffer): string {
  return digest(content.toString().replaceAll("\r\n", "\n"));
}

function readReceipt(folder: string): Receipt | undefined {
  const path = join(folder, RUNTIME_FOLDER, RECEIPT_FILE);
  try {
    return exists(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  } catch (error) {
    throw new UsageError(
      `${folder} is neither a folder to write to nor a kit to update: ${messageOf(error)}`,
    );
  }
}

function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

function refuseOtherContents(folder: string, receipt: Receipt, earlier: Receipt | undefined): void {
  if (earlier && (earlier.lab !== receipt.lab || earlier.language !== receipt.language)) {
    throw new UsageError(
      `${folder} holds a kit for the lab ${earlier.lab} with --language ${earlier.language}. Give the same lab and language to update it, or choose another folder.`,
    );
  }
  const taken = [...Object.keys(receipt.digests), RUNTIME_FOLDER].filter((path) =>
    exists(join(folder, path)),
  );
  if (!earlier && taken.length > 0) {
    throw new UsageError(
      `${folder} already holds ${taken.join(", ")}, so nothing was written. Choose an empty folder.`,
    );
  }
}

/** Writes a kit, or updates one. Returns the starter files that were left alone because they were edited. */
export function writeKit(folder: string, lab: Lab, language: KitLanguage): string[] {
  const { starter, runtime } = kitFiles(lab, language);
  const entries = Object.entries(starter);
  const digests = Object.fromEntries(entries.map(([path, content]) => [path, digestOf(content)]));
  const receipt = { lab: lab.name, language, digests };
  const earlier = readReceipt(folder);
  refuseOtherContents(folder, receipt, earlier);

  const isOurs = (path: string): boolean =>
    lstatSync(join(folder, path)).isFile() &&
    [earlier?.digests[path], digests[path]].includes(digestOf(readFileSync(join(folder, path))));
  const edited = Object.keys(starter).filter((path) => exists(join(folder, path)) && !isOurs(path));

  rmSync(join(folder, RUNTIME_FOLDER), { recursive: true, force: true });
  writeFiles(join(folder, RUNTIME_FOLDER), { [RECEIPT_FILE]: jsonFile(receipt), ...runtime });
  writeFiles(folder, Object.fromEntries(entries.filter(([path]) => !edited.includes(path))));
  return edited;
}
