import { join } from "node:path";
import type { Command } from "commander";
import { openClass } from "../intake/class.ts";
import { readSubmission } from "../intake/read-submission.ts";
import type { Submission } from "../intake/submission.ts";
import type { Lab } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { languageOfFile } from "../source/language.ts";
import { StoreReader } from "../store/store.ts";
import { runInWsl } from "./wsl.ts";

interface Flags {
  lab?: string;
  out?: string;
  python?: string;
  unconfined?: boolean;
}

const PATH_OPTIONS = ["lab", "out", "roster", "right", "wrong"];

/** Whether each command would run Python that must be confined. The others run only the instructor's code. */
const CONFINES: Record<string, (path: string, flags: Flags) => boolean | Promise<boolean>> = {
  check: async (path, { lab }) => (await isPythonLab(lab)) || hasPython(await readSubmission(path)),
  grade: async (path, { lab, out }) =>
    (await isPythonLab(lab)) || wasGradedInWsl(out) || classHasPython(path, out),
  review: (folder) => wasGradedInWsl(folder),
  new: async (path) => hasPython(await readSubmission(path)),
  // A built-in lab has fixtures in both languages.
  audit: (_, { lab = "" }) => !loadLab(lab).folder || isPythonLab(lab),
};

/** On Windows, ends this process with the exit code of the same command in WSL, if it needs WSL and can have it. */
export async function handOverToWsl(command: Command): Promise<void> {
  const flags = command.opts<Flags>();
  const namesWindowsPython = /\\|^[a-z]:|\.exe$/i.test(flags.python ?? "");
  if (flags.unconfined || namesWindowsPython) return;
  const confines = async (): Promise<boolean> => CONFINES[command.name()]?.(command.processedArgs[0], flags);
  // Whatever cannot be read, the command itself explains.
  if (!(await confines().catch(() => false))) return;
  const paths = [...command.args, ...PATH_OPTIONS.map((name) => command.getOptionValue(name))];
  const status = runInWsl(process.argv.slice(2), paths);
  if (status !== undefined) process.exit(status);
}

function hasPython({ files, entry }: Submission): boolean {
  return files.some((file) => (entry ?? file.path) === file.path && languageOfFile(file) === "python");
}

async function isPythonLab(source?: string): Promise<boolean> {
  const { program, folder }: Partial<Lab> = source === undefined ? {} : loadLab(source);
  if (program || !folder?.solution) return program !== undefined;
  return hasPython(await readSubmission(join(folder.path, folder.solution)));
}

function wasGradedInWsl(folder = "."): boolean {
  return /^\/mnt\/[a-z]\//.test(new StoreReader(folder).run()?.home ?? "");
}

async function classHasPython(path: string, out = "."): Promise<boolean> {
  const download = await openClass(path, { exclude: [out] });
  try {
    for (const { work } of download.handIns) {
      const opened = await work?.open().catch(() => undefined);
      if (opened && hasPython(opened.submission)) return true;
    }
    return false;
  } finally {
    await download.close();
  }
}
