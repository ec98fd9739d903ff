import type { Language, SourceFile } from "../intake/submission.ts";
import { canonicalName } from "../values/shape.ts";
import { EXPORT, keptAside, withoutImports } from "./borrowed.ts";
import { javaScriptStatements } from "./javascript.ts";
import { isNotebook, languageOfFile, stemOf } from "./language.ts";
import { notebookCells, withCells } from "./notebook.ts";
import { pythonStatements } from "./python.ts";
import type { Callable, Statement } from "./statement.ts";
import { type Edit, edited, textOf } from "./tree.ts";

/** A script, or one code cell of a notebook. */
export interface Unit {
  file: SourceFile;
  /** From 1, counting every cell. */
  cell?: number;
  source: string;
  statements: Statement[];
}

export const languageIn = (file: SourceFile): Language => languageOfFile(file) ?? "python";

const parsed = new WeakMap<SourceFile, Unit[]>();

export function unitsOf(file: SourceFile): Unit[] {
  const read = languageIn(file) === "python" ? pythonStatements : javaScriptStatements;
  const sources = isNotebook(file.path) ? () => notebookCells(file.text) : () => [{ source: file.text }];
  const units =
    parsed.get(file) ?? sources().map((unit) => ({ file, ...unit, statements: read(unit.source) }));
  parsed.set(file, units);
  return units;
}

/** A top-level statement, with the script or cell that it lies in. */
export interface UnitStatement extends Statement {
  unit: Unit;
}

export const statementsOf = (file: SourceFile): UnitStatement[] =>
  unitsOf(file).flatMap((unit) => unit.statements.map((statement) => ({ ...statement, unit })));

export interface Definition {
  /** As the code spells it. */
  name: string;
  file: SourceFile;
  /** Absent for a variable, and for a function whose parameters do not show. */
  callable?: Callable;
}

/** The last function of this name, or else any variable, in any spelling. An import defines nothing. */
export function definitionOf(name: string, files: SourceFile[]): Definition | undefined {
  const all = definitionsIn(files);
  const spelt = all.filter((definition) => definition.name === name);
  const found =
    spelt.length > 0 ? spelt : all.filter((other) => canonicalName(other.name) === canonicalName(name));
  return found.findLast(({ callable }) => callable) ?? found.at(-1);
}

export function definitionsIn(files: SourceFile[]): Definition[] {
  return files.flatMap((file) =>
    statementsOf(file)
      .filter(({ imports }) => imports === undefined)
      .flatMap(({ binds, callables }) =>
        binds.map((name) => ({ name, file, callable: callables.get(name) })),
      ),
  );
}

/** The statements that these names need, in order. */
export function neededBy<Kind extends Statement>(names: string[], statements: Kind[]): Kind[] {
  const wanted = new Set(names);
  const kept = new Set(statements.filter(({ isAmbient }) => isAmbient));
  for (const name of wanted) {
    for (const statement of statements) {
      if (!statement.binds.includes(name) && statement.actsOn !== name) continue;
      kept.add(statement);
      for (const used of statement.uses) wanted.add(used);
    }
  }
  return statements.filter((statement) => kept.has(statement));
}

/** A script with nothing but what these names need, each on its own line still. */
export function sliceOf(file: SourceFile, names: string[]): string {
  let [slice, end] = ["", 0];
  for (const { from, to } of neededBy(names, statementsOf(file))) {
    const gap = file.text.slice(end, from).replace(/[^\n]/g, "");
    slice += (gap || (end > 0 ? ";" : "")) + file.text.slice(from, to);
    end = to;
  }
  return `${slice}\n`;
}

/** The file with the source of each of its units changed. */
export function withUnits(file: SourceFile, change: (unit: Unit) => string): SourceFile {
  const units = unitsOf(file);
  if (!isNotebook(file.path)) return { path: file.path, text: change(units[0]) };
  const cells = units.map((unit) => ({ cell: Number(unit.cell), source: change(unit) }));
  return { path: file.path, text: withCells(file.text, cells) };
}

/**
 * The solution with a mistake's definitions in the place of its own, so that whatever uses them inherits it.
 * The mistake's imports and helpers go before the first of them. One that imports the solution may wrap it.
 */
export function laidOver(solution: SourceFile[], mistake: SourceFile): SourceFile[] {
  const stems = solution.map(({ path }) => stemOf(path));
  const written = statementsOf(mistake).map((part) => ({ ...part, text: textOf(part, part.unit.source) }));
  const clash = (a: Statement, b: Statement): boolean => a.binds.some((name) => b.binds.includes(name));
  const isReplacement = (part: Statement, own: Statement): boolean =>
    part.imports === undefined && own.imports === undefined && clash(part, own);

  return solution.map((file) => {
    const own = statementsOf(file);
    const moduleOf = ({ imports }: Statement): string => stemOf(imports?.replace(/^\.+\/?/, "") ?? "");
    const ofThisFile = written.filter((part) => moduleOf(part) === stemOf(file.path)).map(({ text }) => text);
    const replaced = own
      .filter((each) => written.some((part) => isReplacement(part, each)))
      .flatMap(({ binds }) => binds);
    const parts = written.map((part) => ({ ...part, text: withoutImports(part.text, ofThisFile, replaced) }));
    // Another file of the solution may import this one, so it is imported only for what this one lacks.
    const isNeedless = (part: Statement): boolean =>
      stems.includes(moduleOf(part)) &&
      (moduleOf(part) === stemOf(file.path) ||
        part.binds.every((name) => own.some(({ binds }) => binds.includes(name))));
    // JavaScript refuses a name that is declared twice.
    const isRepeat = (part: Statement): boolean =>
      languageIn(file) !== "python" && own.some((other) => clash(part, other));
    const support = parts.filter(
      (part) =>
        !solution.flatMap(statementsOf).some((other) => isReplacement(part, other)) &&
        !isNeedless(part) &&
        !isRepeat(part),
    );
    const isTarget = (statement: Statement, part: Statement): boolean =>
      isReplacement(part, statement) && (statement.callables.size > 0 || part.callables.size === 0);
    function replace(statement: Statement, source: string): Edit[] {
      const replacements = parts.filter((part) => isTarget(statement, part));
      if (replacements.length === 0) return [];
      const definition = textOf(statement, source);
      const exported = EXPORT.exec(definition)?.[0] ?? "";
      const lines = [
        ...(ofThisFile.length > 0 ? [keptAside(definition, statement.binds[0], languageIn(file))] : []),
        ...support.splice(0).map((part) => part.text),
        ...replacements.map((part) => exported + part.text.replace(EXPORT, "")),
      ];
      return [{ from: statement.from, to: statement.to, text: lines.join("\n") }];
    }
    return withUnits(file, ({ source, statements }) =>
      edited(
        source,
        statements.flatMap((statement) => replace(statement, source)),
      ),
    );
  });
}
