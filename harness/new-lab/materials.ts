import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { UsageError } from "../errors.ts";
import type { Language, SourceFile } from "../intake/submission.ts";
import { decodeText } from "../intake/text.ts";
import { isCode, namesIn } from "../lab/folder.ts";
import type { GivenFile } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import { INERT_LIBRARIES } from "../sandbox/python/libraries.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import { definitionOf, languageIn, unitsOf } from "../source/code.ts";
import { stemOf } from "../source/language.ts";
import { readNotebook } from "../source/notebook.ts";
import { readImports } from "../source/outline/python-imports.ts";
import { textOf, within } from "../source/tree.ts";

/** What a new lab takes from around the instructor's solution. */
export interface Materials {
  language: Language;
  /** Where the solution goes in the lab's folder. */
  name: string;
  solution: SourceFile[];
  /** Run for their calls, and not copied. */
  tests: SourceFile[];
  given: GivenFile[];
  /** The solution's files as they were saved, by their place in the lab's folder. */
  copies: GivenFile[];
  /** Third-party packages that it imports and the grader's Python has. */
  libraries: string[];
  notes: string[];
}

const SUPPLIED =
  /(^|\/)(\w*_)?(helpers?|utils?|utilities|plots?|plotting|given|provided|support)(_\w*)?(\.\w+$|\/)/i;
const TEST = /(^|\/)(tests?\/|test_[^/]*$|[^/]*[._](test|spec)\.\w+$)/;
const SEARCH_DEPTH = 3;

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Not into other labs or Python environments, and not far: the solution may lie in a home folder. */
function filesNear(folder: string, depth = SEARCH_DEPTH): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!statOf(path)?.isDirectory()) return statOf(path)?.isFile() ? [name] : [];
    const isOther = ["lab.json", "pyvenv.cfg", "conda-meta"].some((sign) => existsSync(join(path, sign)));
    return depth === 0 || isOther ? [] : filesNear(path, depth - 1).map((inner) => `${name}/${inner}`);
  });
}

const codeOf = (file: SourceFile): string =>
  unitsOf(file)
    .map(({ source }) => source)
    .join("\n");

const stringsIn = (file: SourceFile): string[] =>
  [...codeOf(file).matchAll(/["'`]([^"'`\n]{1,200})(?=["'`])/g)].map(([, text]) => text.replace(/\\+/g, "/"));

function pythonImports(file: SourceFile): string[] {
  return unitsOf(file)
    .flatMap(({ source, statements }) =>
      statements
        .flatMap(({ node }) => within(node, /^ImportStatement$/))
        .flatMap((node) => (node.name === "ImportStatement" ? readImports(textOf(node, source)) : [])),
    )
    .flatMap(({ module, names }) => [module, ...names.map(({ name }) => `${module}.${name}`)]);
}

/** The paths, without endings, that a file may load. */
function modulesOf(file: SourceFile): string[] {
  const folder = posix.dirname(file.path);
  if (languageIn(file) !== "python") {
    const paths = stringsIn(file).filter((text) => text.startsWith("./") || text.startsWith("../"));
    return paths.map((path) => posix.join(folder, path).replace(/\.[cm]?[jt]s$/, ""));
  }
  const paths = pythonImports(file).map((module) => module.replace(/^\.+/, "").replaceAll(".", "/"));
  return paths.flatMap((path) => [path, posix.join(folder, path), path.split("/")[0]]);
}

const isLoadedBy = (modules: string[], path: string): boolean =>
  modules.includes(path.replace(/(\/(__init__|index))?\.\w+$/, ""));

/** Such a module must not go to students: it has a solution's markers, or is one function's own file. */
const holdsAnswers = (file: SourceFile): boolean =>
  /END SOLUTION/.test(file.text) ||
  (!SUPPLIED.test(file.path) &&
    !/^(load|read)/.test(stemOf(file.path)) &&
    definitionOf(stemOf(file.path), [file])?.callable?.isClass === false);

function requireReadable(shown: string, files: SourceFile[]): void {
  if (files.length === 0)
    throw new UsageError(`${shown} must be a .py, .ipynb, .ts or .js file, or a folder of them.`);
  for (const { path, text } of files.filter((file) => /\.ipynb$/i.test(file.path))) {
    const notebook = readNotebook(text);
    if ("problem" in notebook) throw new UsageError(`${path}: ${notebook.problem}`);
  }
  if (new Set(files.map(languageIn)).size > 1)
    throw new UsageError(
      `${shown} holds both Python and JavaScript. Name one file, or a folder in one language.`,
    );
}

/** The files that the code names, by their place in given/. */
function dataFiles(folder: string, near: string[], code: SourceFile[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const text of new Set(
    code.flatMap(stringsIn).filter((each) => /\.\w+$/.test(each) && !isCode(each) && !each.includes("\0")),
  )) {
    const beside = near.find((path) => `/${path}`.endsWith(`/${posix.basename(text)}`));
    const path =
      !posix.isAbsolute(text) && statOf(join(folder, text))?.isFile() ? posix.normalize(text) : beside;
    const isOutput = code.some((file) =>
      ["savefig", "to_csv", "save", "savetxt"].some((verb) =>
        codeOf(file).replaceAll("'", '"').includes(`${verb}("${text}`),
      ),
    );
    if (path && !isOutput) found.set(path.replace(/^(\.\.\/)+/, ""), join(folder, path));
  }
  return found;
}

export function gatherMaterials(shown: string, python: string): Materials {
  const path = resolve(shown);
  const stats = statOf(path);
  if (!stats) throw new UsageError(`There is no ${shown}. Name your solution's file or folder.`);
  const folder = stats.isDirectory() ? path : dirname(path);
  const near = filesNear(folder);
  const bytesOf = (file: string): Buffer => readFileSync(join(folder, file));
  const read = (file: string): SourceFile => ({ path: file, text: decodeText(bytesOf(file)) });
  const named = (stats.isDirectory() ? near.filter((file) => !TEST.test(file)) : [basename(path)]).filter(
    isCode,
  );
  const unsupplied = named.filter((file) => !SUPPLIED.test(file));
  const solution = (unsupplied.length > 0 ? unsupplied : named).map(read);
  requireReadable(shown, solution);
  const language = languageIn(solution[0]);
  const modules = near.filter((file) => (language === "python" ? /\.py$/ : /\.[cm]?[jt]s$/).test(file));

  const code = [...solution];
  for (const file of code) {
    const loaded = modulesOf(file);
    code.push(
      ...modules
        .filter((other) => isLoadedBy(loaded, other) && !code.some((each) => each.path === other))
        .map(read),
    );
  }
  solution.push(...code.slice(solution.length).filter(holdsAnswers));
  const supplied = code.filter((file) => !solution.includes(file));
  const tests = modules
    .filter((file) => language === "python" && TEST.test(file) && !code.some((each) => each.path === file))
    .map(read)
    .filter((test) => solution.some((file) => isLoadedBy(modulesOf(test), file.path)));

  const notes: string[] = [];
  for (const module of new Set(code.flatMap(modulesOf).filter((each) => each.startsWith("../"))))
    notes.push(
      `${module} lies outside the solution's folder. Move it beside the solution, and run this again.`,
    );
  const given = supplied.map((file) => ({ path: file.path, bytes: bytesOf(file.path) }));
  for (const [place, source] of dataFiles(folder, near, code)) {
    if (statSync(source).size <= LIMITS.givenFileBytes)
      given.push({ path: place, bytes: readFileSync(source) });
    else notes.push(`${place} is too large for given/. If a step needs it, put a sample of its rows there.`);
  }

  const local = new Set(code.flatMap((file) => file.path.split("/").map(stemOf)));
  const imported =
    language === "python" ? code.flatMap(pythonImports).map((module) => module.split(".")[0]) : [];
  const outside = [...new Set(imported)].filter(
    (name) => name && !local.has(name) && ![...INERT_LIBRARIES, "__future__"].includes(name),
  );
  const versions = outside.length > 0 ? pythonVersions(python, outside) : {};
  for (const name of outside.filter((each) => versions[each] === null))
    notes.push(
      `The solution imports ${name}, which is neither beside it nor installed. If a step needs it, supply it and run this again.`,
    );

  const isSeveral = stats.isDirectory() || solution.length > 1;
  const name = isSeveral ? "solution" : basename(path).replace(/^checks(?=\.)/, "solution");
  return {
    language,
    name,
    solution: isSeveral ? solution : [{ ...solution[0], path: name }],
    tests,
    given,
    copies: solution.map((file) => ({
      path: isSeveral ? `${name}/${file.path}` : name,
      bytes: bytesOf(file.path),
    })),
    // The standard library has no versions.
    libraries: outside.filter((each) => versions[each] && versions[each] !== "unknown"),
    notes,
  };
}
