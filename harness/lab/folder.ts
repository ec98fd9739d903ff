import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Language, SourceFile } from "../intake/submission.ts";
import { decodeText } from "../intake/text.ts";
import type { GivenFile } from "../sandbox/contract.ts";
import { stemOf } from "../source/language.ts";
import { LabProblem } from "./declarations.ts";

/** Where an instructor's lab keeps its code and data. */
export interface LabFolder {
  path: string;
  /** The lab file that lies in it, for messages. */
  file: string;
  /** A file or a folder, relative to `path`. */
  solution?: string;
  /** Changes with any file that a verdict depends on. */
  digest: string;
}

export interface FolderContents {
  /** Relative to the solution's folder. */
  solution: SourceFile[];
  checks?: SourceFile;
  /** By id. */
  mistakes: Map<string, SourceFile>;
  /** Relative to given/. */
  given: GivenFile[];
}

const CODE = /\.(py|ipynb|[cm]?[jt]s)$/i;
const OUR_FOLDERS = ["given", "right", "wrong", "mistakes"];
const NOT_CONTENT = /^(\.|__pycache__$|node_modules$|Thumbs\.db$|desktop\.ini$)/;

export const isCode = (path: string): boolean => CODE.test(path);

const languageOfCode = (path: string): Language => (/\.(py|ipynb)$/i.test(path) ? "python" : "javascript");

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** In order, without the clutter of editors and systems. A folder that is not there has none. */
export function namesIn(folder: string): string[] {
  return isFolder(folder)
    ? readdirSync(folder)
        .filter((name) => !NOT_CONTENT.test(name))
        .sort()
    : [];
}

/** Relative to the folder, with forward slashes. */
export function filesUnder(folder: string): string[] {
  return namesIn(folder).flatMap((name) =>
    isFolder(join(folder, name)) ? filesUnder(join(folder, name)).map((inner) => `${name}/${inner}`) : [name],
  );
}

const sourceIn = (folder: string, path: string): SourceFile => ({
  path,
  text: decodeText(readFileSync(join(folder, path))),
});

/** The solution that a lab need not name. */
export const usualSolution = (folder: string): string | undefined =>
  namesIn(folder).find((name) => name === "solution" || (stemOf(name) === "solution" && isCode(name)));

/** The first part of each module's path, in either language. A name that is no module matches no file. */
function importedBy(text: string): Set<string> {
  const lists = text.match(/(?<=\b(?:import|from) +)[\w., ]+|(?<=["']\.\/)[\w-]+/g) ?? [];
  return new Set(
    lists
      .flatMap((list) => list.replace(/ import .*/, "").split(","))
      .flatMap((part) => /[\w-]+/.exec(part) ?? []),
  );
}

/** One file brings the modules and packages beside it that it imports. */
function solutionFiles(path: string): SourceFile[] {
  if (isFolder(path))
    return filesUnder(path)
      .filter(isCode)
      .map((file) => sourceIn(path, file));
  const folder = dirname(path);
  const files = [sourceIn(folder, path.slice(folder.length + 1))];
  const isModule = (name: string): boolean =>
    isCode(name) && !name.endsWith(".ipynb") && languageOfCode(name) === languageOfCode(path);
  const siblings = new Set(
    namesIn(folder).filter((name) => !OUR_FOLDERS.includes(name) && stemOf(name) !== stemOf(files[0].path)),
  );
  for (const { text } of files) {
    const imported = importedBy(text);
    for (const name of [...siblings].filter((each) => imported.has(stemOf(each)))) {
      siblings.delete(name);
      const paths = [name, ...filesUnder(join(folder, name)).map((inner) => `${name}/${inner}`)];
      files.push(...paths.filter(isModule).map((each) => sourceIn(folder, each)));
    }
  }
  return files;
}

function readSolution(folder: string, solution: string): SourceFile[] {
  const path = join(folder, solution);
  if (!existsSync(path)) {
    throw new LabProblem(
      `solution: there is no ${solution} in ${folder}. Give its path from the lab file's folder.`,
    );
  }
  const files = isFolder(path) || isCode(path) ? solutionFiles(path) : [];
  if (files.length === 0)
    throw new LabProblem(
      `solution: ${solution} must be a .py, .ipynb, .ts or .js file, or a folder of them.`,
    );
  if (new Set(files.map((file) => languageOfCode(file.path))).size > 1) {
    throw new LabProblem(`solution: ${solution} holds both Python and JavaScript. Keep one language there.`);
  }
  return files;
}

export const readGiven = (folder: string): GivenFile[] =>
  filesUnder(join(folder, "given")).map((path) => ({
    path,
    bytes: readFileSync(join(folder, "given", path)),
  }));

export function readFolder({ path, solution }: Pick<LabFolder, "path" | "solution">): FolderContents {
  const [checks, rival] = namesIn(path).filter((name) => /^checks\.(py|[jt]s)$/.test(name));
  if (rival) throw new LabProblem(`both ${checks} and ${rival} lie beside it. Keep one of them.`);
  const mistakes = namesIn(join(path, "mistakes")).filter(isCode);
  return {
    solution: solution === undefined ? [] : readSolution(path, solution),
    checks: checks ? sourceIn(path, checks) : undefined,
    mistakes: new Map(mistakes.map((name) => [stemOf(name), sourceIn(path, `mistakes/${name}`)])),
    given: readGiven(path),
  };
}

/** Right submissions count, since they widen tolerances. */
export function digestOf(folder: string, { solution, checks, mistakes, given }: FolderContents): string {
  const right = join(folder, "right");
  const code = [
    ...solution,
    checks,
    ...mistakes.values(),
    ...filesUnder(right).map((file) => sourceIn(right, file)),
  ];
  // Git may have changed the line endings.
  const hash = createHash("sha256").update(JSON.stringify(code).replaceAll("\\r\\n", "\\n"));
  for (const { path, bytes } of given) hash.update(`\0${path}\0`).update(bytes);
  return hash.digest("hex").slice(0, 32);
}
