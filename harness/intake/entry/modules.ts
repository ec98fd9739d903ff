import { languageOfFile } from "../../source/language.ts";
import type { Import, Outline } from "../../source/outline/outline.ts";
import { outlineOf } from "../../source/outline/outline-of.ts";
import { canonicalName } from "../../values/shape.ts";
import { withoutCopySuffix } from "../files/file-kinds.ts";
import { refuseOver } from "../limits.ts";
import type { Language, SourceFile } from "../submission.ts";

/** A source file, with its imports found among the submission's other files. */
export interface Module {
  file: SourceFile;
  language?: Language;
  outline: Omit<Outline, "imports">;
  /** The lab's steps that it defines itself, by canonical name, and whether each is started. */
  defines: Map<string, boolean>;
  imports: Array<{ module: Module; passesOn: Import["passesOn"] }>;
}

/** A file that was numbered on upload gets its name back when another imports it by that name. */
export function linkModules(files: SourceFile[], stepNames: string[]): Module[] {
  const steps = new Set(stepNames.map(canonicalName));
  const outlined = files.map((file) => {
    const { imports, ...outline } = outlineOf(file);
    const definitions = outline.definitions.filter(({ isSetting }) => !isSetting);
    const defines = new Map(definitions.map(({ name, isStub }) => [canonicalName(name), !isStub]));
    const module: Module = {
      file,
      language: languageOfFile(file),
      outline,
      defines: new Map([...defines].filter(([name]) => steps.has(name))),
      imports: [],
    };
    return { module, imports };
  });
  const modules = outlined.map(({ module }) => module);
  const byPath = new Map(modules.map((module) => [module.file.path, module]));
  const oldestFirst = modules.toSorted((a, b) => (b.file.age ?? 0) - (a.file.age ?? 0));
  const byFormerPath = new Map(oldestFirst.map((module) => [withoutCopySuffix(module.file.path), module]));

  function resolve(paths: string[], importer: Module): Module | undefined {
    const path = paths.find((path) => byPath.has(path)) ?? paths.find((path) => byFormerPath.has(path));
    if (path === undefined) return undefined;
    const module = byPath.get(path) ?? byFormerPath.get(path);
    if (!module || module === importer) return undefined;
    module.file = { ...module.file, path };
    return module;
  }

  let count = 0;
  for (const { module: importer, imports } of outlined) {
    for (const { paths, passesOn } of imports) {
      refuseOver("imports", ++count, "The number of imports");
      const module = resolve(paths, importer);
      if (module) importer.imports.push({ module, passesOn });
    }
  }
  return modules;
}

/** The module itself and everything that it imports, however indirectly. */
export function reachOf(module: Module): Set<Module> {
  const reach = new Set([module]);
  for (const { imports } of reach) for (const imported of imports) reach.add(imported.module);
  return reach;
}

/** For each step that the module defines or passes on, the module that defines it. */
export function offersOf(module: Module, stepNames: string[]): Map<string, Module> {
  const offers = new Map<string, Module>();
  for (const step of stepNames.map(canonicalName)) {
    const origin = originOf(module, step);
    if (origin) offers.set(step, origin);
  }
  return offers;
}

function originOf(start: Module, step: string): Module | undefined {
  const asked = new Set([start]);
  for (const module of asked) {
    if (module.defines.has(step)) return module;
    for (const { module: source, passesOn } of module.imports.toReversed()) {
      if (passesOn === "all" || passesOn.has(step)) asked.add(source);
    }
  }
  return undefined;
}
