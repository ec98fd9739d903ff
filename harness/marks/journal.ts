import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { decodeText } from "../intake/text.ts";
import { terminalText } from "../reports/escape.ts";
import { validated } from "../schema.ts";
import { digest } from "../store/digest.ts";
import { readIfPresent } from "../store/disk.ts";
import { storedName } from "../store/file-names.ts";
import { keepPrivate } from "../store/privacy.ts";
import { MARKING } from "../store/store.ts";
import { type Entry, type Line, subjectOf } from "./entries.ts";
import { LineSchema } from "./line-schema.ts";

const ENDING = ".jsonl";
/** Empty lines, remarks, and the marks that git leaves round two sides of a merge, both of which count. */
const PASSED_OVER = /^(#|\/\/|<{7}|={7}|>{7}|\|{7}|$)/;
const OUR_START = '{"id":"';
const CUT_OFF = " # cut off";

export interface Journal {
  /** Oldest first. */
  entries: Entry[];
  /** What could not be used, one sentence each. */
  unused: string[];
}

export function markersFiles(outDir: string): string[] {
  const folder = join(outDir, MARKING);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.toLowerCase().endsWith(ENDING) && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
}

/** Every marker's entries. One that a copy of a file repeats counts once. */
export function readJournal(outDir: string): Journal {
  const files = markersFiles(outDir).map(readMarkersFile);
  const byId = new Map<string, Entry>();
  for (const entry of files.flatMap(({ entries }) => entries)) {
    const twin = byId.get(entry.id);
    if (twin && digest({ ...twin, by: "" }) !== digest({ ...entry, by: "" })) {
      const problem = `Two different lines in ${join(outDir, MARKING)} have the id "${entry.id}".`;
      throw new UsageError(terminalText(`${problem} Take the id off the one that was copied.`));
    }
    byId.set(entry.id, twin ?? entry);
  }
  const timeOf = ({ at = "" }: Entry): number => Date.parse(at) || Number.MAX_SAFE_INTEGER;
  const entries = [...byId.values()].sort((a, b) => timeOf(a) - timeOf(b));
  return { entries, unused: files.flatMap(({ unused }) => unused) };
}

function readMarkersFile(path: string): Journal {
  const lines = decodeText(readFileSync(path)).split(/\r\n?|\n/);
  const journal: Journal = { entries: [], unused: [] };
  const earlier = new Map<string, string[]>();
  for (const [index, text] of lines.map((line) => line.trim()).entries()) {
    if (PASSED_OVER.test(text) || text.endsWith(CUT_OFF)) continue;
    const place = `Line ${index + 1} of ${path}`;
    if (index === lines.length - 1 && isCutOff(text)) {
      journal.unused.push(`${place} stops in the middle, as if it was only half saved, and was not used.`);
      continue;
    }
    const line = parseLine(text, place);
    const entry: Entry = { id: "", by: basename(path).slice(0, -ENDING.length), ...line };
    const subject = subjectOf({ ...entry, id: line.id ?? digest(line) });
    const before = earlier.get(subject) ?? [];
    if (line.id === undefined) {
      // A person who writes a line has seen those above it.
      entry.id = digest([entry.by, line, before.length]).slice(0, 10);
      if (line.undo === undefined) entry.replaces = [...(line.replaces ?? []), ...before];
    }
    earlier.set(subject, [...before, entry.id]);
    journal.entries.push(entry);
  }
  return journal;
}

function isCutOff(text: string): boolean {
  if (text === "" || !(text.startsWith(OUR_START) || OUR_START.startsWith(text))) return false;
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

function parseLine(text: string, place: string): Line {
  const refuse = (problem: string): UsageError =>
    new UsageError(terminalText(`${place} cannot be used. ${problem} No mark was changed.`));
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refuse(`It is not JSON: ${messageOf(error)}.`);
  }
  const line = validated(LineSchema, data, refuse);
  const problem = lineProblem(line);
  if (problem) throw refuse(problem);
  return line;
}

export function lineProblem({ undo, student, item, set, value, items, edits }: Line): string | undefined {
  if (undo !== undefined) return undefined;
  if (set === undefined || (student === undefined) === (item === undefined))
    return 'It needs "undo", or else "set" with either "student" or "item".';
  if (value === undefined && !items && !edits) return 'It needs a "value". Null withdraws one.';
  if (item !== undefined && typeof value === "string") return 'The "value" of an item is a number of points.';
  return undefined;
}

/** Adds lines to the marker's own file. They are on the disk when this returns. */
export function append(outDir: string, by: string, lines: Line[]): Entry[] {
  const folder = join(outDir, MARKING);
  if (mkdirSync(folder, { recursive: true }) !== undefined) {
    keepPrivate(outDir, [folder], true);
    writeFileSync(join(folder, ".gitattributes"), `*${ENDING} merge=union\n`);
    syncFolder(outDir);
  }
  const path = join(folder, `${storedName(by.toLowerCase())}${ENDING}`);
  const at = new Date().toISOString();
  const entries = lines.map((line) => ({ id: randomBytes(6).toString("hex"), at, by, ...line }));
  const present = readIfPresent(path);
  if (present?.includes(0))
    throw new UsageError(`${path} is not saved as UTF-8, so nothing can be added to it. Save it as that.`);
  const last = present?.subarray(present.lastIndexOf("\n") + 1).toString() ?? "";
  const ending = last === "" ? "" : `${isCutOff(last) ? CUT_OFF : ""}\n`;
  appendFileSync(path, ending + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""), {
    flush: true,
  });
  if (!present) syncFolder(folder);
  return entries;
}

/** A new file survives a power cut only once its folder is written too. Windows has no such call. */
function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const folder = openSync(path, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}
