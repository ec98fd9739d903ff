import { readdir, realpath } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { compareText } from "../collections.ts";
import { UsageError } from "../errors.ts";
import { diskFolder, type FolderItem } from "./files/items.ts";
import { openDownloadedZip } from "./files/zip.ts";
import { readDownload } from "./layouts/recognise.ts";
import { locate } from "./read-submission.ts";
import { enrol } from "./roster/enrol.ts";
import { type Roster, readRoster } from "./roster/roster.ts";
import type { ClassDownload, HandIn, Layout, Student } from "./student.ts";
import { workOf } from "./work.ts";

export interface ClassOptions {
  /** The path of a CSV or .xlsx file with an id column, or of an LMS's gradebook export. */
  roster?: string;
  /** Paths that are no part of the class, such as an output folder inside it. */
  exclude?: string[];
  /** In a plain folder, a report with no code beside it is a student's work. */
  documentsAlone?: boolean;
}

/** Lists a folder or zip of a class's work. No student's files are read until their work is opened. */
export async function openClass(path: string, options: ClassOptions = {}): Promise<ClassDownload> {
  const roster = options.roster === undefined ? undefined : await readRoster(options.roster);
  const { root, close } = await openRoot(path, options);
  try {
    return { ...(await readClass(root, roster, path, options)), close: async () => close() };
  } catch (error) {
    close();
    throw error;
  }
}

async function openRoot(path: string, options: ClassOptions): Promise<{ root: FolderItem; close(): void }> {
  const { real, isFolder } = await locate(path);
  if (!isFolder) return openDownloadedZip(path);
  const excluded = [...(options.exclude ?? []), ...(options.roster ? [options.roster] : [])];
  const root = diskFolder(
    real,
    basename(real),
    await Promise.all(excluded.map((one) => outermost(one, real))),
  );
  return { root, close() {} };
}

/** With `results/lab2` excluded, a `results` that holds nothing else is no student either. */
async function outermost(path: string, classFolder: string): Promise<string> {
  const real = await realpath(path).catch(() => resolve(path));
  const parent = dirname(real);
  if (parent === classFolder || !parent.startsWith(classFolder)) return real;
  const siblings = await readdir(parent).catch(() => []);
  return siblings.length > 1 ? real : outermost(parent, classFolder);
}

async function readClass(
  root: FolderItem,
  roster: Roster | undefined,
  path: string,
  { documentsAlone }: ClassOptions,
): Promise<Omit<ClassDownload, "close">> {
  const rosterIds = new Set(roster?.rows.map(({ student }) => student.id));
  const { layout, claims, unattributed } = await readDownload(root, rosterIds, documentsAlone);
  if (claims.length === 0) {
    throw new UsageError(
      `${path} holds no submissions. Give an LMS's download, or a folder with one source file, folder or zip for each student.`,
    );
  }
  const found = claims.map(
    ({ student, attempts, path }): HandIn =>
      attempts.length > 0 ? { student, work: { ...workOf(attempts), path } } : { student },
  );
  const roll = withRoster(found, roster, layout);
  return {
    layout,
    handIns: roll.handIns,
    unattributed: [...unattributed, ...roll.unattributed],
    beforeRoster: { found, unattributed },
  };
}

type Holder<Work> = { student: Student; work?: Work };

/** The class, sorted by id, from the students of a download and whatever stands for their work. */
export function withRoster<Work>(
  found: Array<Holder<Work>>,
  roster: Roster | undefined,
  layout: Layout,
): { handIns: Array<Holder<Work>>; unattributed: string[] } {
  const works = new Map(found.map(({ student, work }) => [student, work]));
  const { enrolled, unattributed } = enrol([...works.keys()], roster, layout);
  const handIns = enrolled.map(({ student, source }) => {
    const work = source && works.get(source);
    return work ? { student, work } : { student };
  });
  return {
    handIns: withUniqueIds(handIns).sort((a, b) => compareText(a.student.id, b.student.id)),
    unattributed,
  };
}

function withUniqueIds<Work>(handIns: Array<Holder<Work>>): Array<Holder<Work>> {
  const taken = new Set<string>();
  return handIns.map((handIn) => {
    const { id: given, flags } = handIn.student;
    let id = given;
    for (let copy = 2; taken.has(id); copy++) id = `${given}~${copy}`;
    taken.add(id);
    if (id === given) return handIn;
    return {
      ...handIn,
      student: { ...handIn.student, id, flags: [...flags, `Another row has the id ${given}.`] },
    };
  });
}
