import { transformSync } from "esbuild";
import { givenModules } from "../../intake/entry/given-modules.ts";
import type { SourceFile } from "../../intake/submission.ts";
import type { FolderContents } from "../../lab/folder.ts";
import type { Lab } from "../../lab/lab.ts";
import { starterName } from "../../own-labs/setting/set-paper.ts";
import { ALWAYS_ALLOWED } from "../../own-labs/workshop.ts";
import type { StepPaper } from "../../paper/paper.ts";
import { packagesOf } from "../../sandbox/python/libraries.ts";
import { definitionOf, definitionsIn, languageIn, statementsOf, unitsOf } from "../../source/code.ts";
import { isNotebook, stemOf } from "../../source/language.ts";
import type { KitLanguage } from "../dialects.ts";
import { codeOutsideMarkers, isMarked } from "./markers.ts";
import { hasMarkedCells, notebookStarter } from "./notebook.ts";
import { Stubs } from "./stubs.ts";
import type { Brief } from "./surroundings.ts";
import { translatedStubs } from "./translated.ts";

/** Importing these says nothing of how a step is solved. */
const USUAL_MODULES =
  /^(numpy|pandas|torch(\.nn(\.functional)?)?|math|matplotlib(\.pyplot)?|ml-matrix|seedrandom)$/;

export function kitLanguageOf(file: SourceFile): KitLanguage {
  if (languageIn(file) === "python") return "py";
  return /\.[cm]?js$/i.test(file.path) ? "js" : "ts";
}

const hasMarkers = (file: SourceFile): boolean =>
  isNotebook(file.path) ? hasMarkedCells(file) : isMarked(unitsOf(file)[0]);

const modulePartsOf = (module: string): string[] => module.split(/[./]/);

function briefOf(lab: Lab, { solution, given }: FolderContents, steps: StepPaper[]): Brief {
  const givenStems = givenModules(given).map(stemOf);
  const refused = [
    ...lab.forbidden,
    ...ALWAYS_ALLOWED.filter((name) => !packagesOf(lab.allowedImports).includes(name)),
  ];
  // A copy of a given module may lie beside the solution, so that it runs.
  const own = solution.filter(({ path }, i) => i === 0 || !givenModules(given).includes(path));
  return {
    isAllowed: (module) => !refused.some((name) => `${module}.`.startsWith(`${name}.`)),
    solution: own.map(({ path, text }) => ({ path, text: text.replace(/\r\n?/g, "\n") })),
    steps: steps.flatMap(({ name }) => definitionOf(name, solution)?.name ?? []),
    isUsual: (module) =>
      modulePartsOf(module).some((part) => givenStems.includes(part)) || USUAL_MODULES.test(module),
  };
}

function starterOf(file: SourceFile, stubs: Stubs, byMarkers: boolean): SourceFile {
  if (isNotebook(file.path)) return { path: file.path, text: notebookStarter(file, stubs, byMarkers) };
  const [unit] = unitsOf(file);
  if (byMarkers) return { path: file.path, text: codeOutsideMarkers(unit, stubs) };
  // Stubs are always ES modules.
  return { path: file.path.replace(/\.c(?=[jt]s$)/, "."), text: `${stubs.textOf(unit)}\n` };
}

function fromSolution(brief: Brief, isFolder: boolean): SourceFile[] {
  const usesMarkers = brief.solution.some(hasMarkers);
  const starters: SourceFile[] = [];
  const others = new Map<SourceFile, Stubs>();
  for (const file of brief.solution) {
    const stubs = new Stubs(file, brief);
    const isMain = !isFolder && file === brief.solution[0];
    if (hasMarkers(file) || stubs.hasSteps || isMain) starters.push(starterOf(file, stubs, hasMarkers(file)));
    else others.set(file, stubs);
  }
  // A module with no step and no marker lies outside the markers, and is kept when a starter imports it.
  for (const starter of starters) {
    const imported = statementsOf(starter).flatMap(({ imports, binds }) =>
      imports === undefined ? [] : [...modulePartsOf(imports), ...binds],
    );
    for (const [file, stubs] of others) {
      const isPackage = stemOf(file.path) === "__init__";
      if ((isPackage || (usesMarkers && imported.includes(stemOf(file.path)))) && others.delete(file))
        starters.push(starterOf(file, stubs, usesMarkers));
    }
  }
  return starters;
}

/** JavaScript is TypeScript already. Of TypeScript's comments, esbuild keeps only those that start with `/*!`. */
function asOtherDialect(file: SourceFile, language: KitLanguage): SourceFile {
  if (isNotebook(file.path)) return file;
  const path = file.path.replace(/\.\w+$/, `.${language}`);
  if (language === "ts") return { path, text: file.text };
  const { code } = transformSync(file.text.replaceAll("/**", "/*!*"), {
    loader: "ts",
    charset: "utf8",
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  });
  return { path, text: code.replaceAll("/*!*", "/**").replace(/^\}\n(?=.)/gm, "}\n\n") };
}

/** The files that students fill in, by path. `steps` are the lab's own. */
export function startersOf(
  lab: Lab,
  contents: FolderContents,
  steps: StepPaper[],
  language: KitLanguage,
): Record<string, string> {
  const brief = briefOf(lab, contents, steps);
  const [first] = brief.solution;
  if (!first || (kitLanguageOf(first) === "py") !== (language === "py"))
    return { [`lab.${language}`]: translatedStubs(steps, language, lab, brief) };
  const starters = fromSolution(brief, !lab.folder?.solution?.endsWith(first.path));
  const inDialect = (file: SourceFile): SourceFile =>
    kitLanguageOf(first) === language ? file : asOtherDialect(file, language);
  const isRenamed = starters.some(({ path }) => starterName(path) !== path);
  const mended = (text: string): string =>
    isRenamed
      ? text.replace(/(?<=\bfrom +\.?|["']\.\/)solution(?=( +import|(\.\w+)?\\?["']))/g, "lab")
      : text;
  return Object.fromEntries(
    starters.map(inDialect).map(({ path, text }) => [starterName(path), mended(text)]),
  );
}

export const namesDefinedIn = (starters: Record<string, string>): string[] =>
  definitionsIn(Object.entries(starters).map(([path, text]) => ({ path, text }))).map(({ name }) => name);
