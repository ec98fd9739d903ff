import type { Program, SourceFile } from "../intake/submission.ts";
import type { Location } from "../sandbox/outcome.ts";
import { canonicalName } from "../values/shape.ts";
import { javaScriptStatements } from "./javascript.ts";
import { isNotebook, languageOfFile } from "./language.ts";
import { notebookCells } from "./notebook.ts";
import { pythonStatements } from "./python.ts";
import type { Statement } from "./statement.ts";

/** A script, or one cell of a notebook. */
export interface Unit {
  file: string;
  cell?: number;
  source: string;
}

/** A top-level statement, with its text and first line. */
export type Placed = Statement & { code: string; location: Location; lastLine: number };

/** Only pasted data make a unit longer, and no explanation is worth the time that parsing it takes. */
const MOST_PARSED = 100_000;

export const sameName = (a: string, b: string): boolean => canonicalName(a) === canonicalName(b);

export const locationIn = ({ file, cell }: Unit, line: number): Location => ({
  file,
  line,
  ...(cell !== undefined && { cell }),
});

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");

const readings = new WeakMap<Program, Reading>();

/** A student's code as it is written. It only ever explains a verdict, and is parsed as it is asked for. */
export class Reading {
  readonly program: Program;
  readonly #units = new Map<string, Unit[]>();
  readonly #statements = new Map<Unit, Placed[]>();
  #allowance = 3 * MOST_PARSED;

  private constructor(program: Program) {
    this.program = program;
  }

  /** One for each program, so that it is parsed once. */
  static of(program: Program): Reading {
    const reading = readings.get(program) ?? new Reading(program);
    readings.set(program, reading);
    return reading;
  }

  get isPython(): boolean {
    return this.program.language === "python";
  }

  get entries(): SourceFile[] {
    return this.program.files.filter(({ path }) => this.program.entries.includes(path));
  }

  unitsOf({ path, text }: SourceFile): Unit[] {
    const units =
      this.#units.get(path) ??
      (isNotebook(path) ? notebookCells(text) : [{ source: text }]).map((unit) => ({
        ...unit,
        file: path,
        source: withPlainLineEnds(unit.source),
      }));
    this.#units.set(path, units);
    return units;
  }

  unitAt({ file, cell }: Location): Unit | undefined {
    const found = this.program.files.find(({ path }) => path === file);
    return found && this.unitsOf(found).find((unit) => unit.cell === cell);
  }

  lineAt(location: Location): string {
    return this.unitAt(location)?.source.split("\n", location.line)[location.line - 1] ?? "";
  }

  statementAt(location: Location): Placed | undefined {
    const unit = this.unitAt(location);
    return (unit ? this.statementsIn(unit) : []).find(
      ({ location: { line }, lastLine }) => line <= location.line && location.line <= lastLine,
    );
  }

  statementsIn(unit: Unit): Placed[] {
    const statements = this.#statements.get(unit) ?? this.#parse(unit);
    this.#statements.set(unit, statements);
    return statements;
  }

  /** In order, from the entries or else from the one other file that has any. */
  definitionsOf(name: string): Placed[] {
    const within = (file: SourceFile): Placed[] =>
      this.unitsOf(file)
        .filter(({ source }) => canonicalName(source).includes(canonicalName(name)))
        .flatMap((unit) => this.statementsIn(unit))
        .filter(({ binds, imports }) => imports === undefined && binds.some((own) => sameName(own, name)));
    const inEntries = this.entries.flatMap(within);
    if (inEntries.length > 0) return inEntries;
    const elsewhere = this.program.files
      .filter((file) => languageOfFile(file) === this.program.language)
      .map(within)
      .filter((found) => found.length > 0);
    return elsewhere.length === 1 ? elsewhere[0] : [];
  }

  #parse(unit: Unit): Placed[] {
    const { source } = unit;
    if (source.length > Math.min(MOST_PARSED, this.#allowance)) return [];
    this.#allowance -= source.length;
    let [line, end] = [1, 0];
    const lineOf = (offset: number): number => {
      for (; end < offset; end++) if (source[end] === "\n") line++;
      return line;
    };
    try {
      return (this.isPython ? pythonStatements : javaScriptStatements)(source).map((statement) => ({
        ...statement,
        code: source.slice(statement.from, statement.to),
        location: locationIn(unit, lineOf(statement.from)),
        lastLine: lineOf(statement.to),
      }));
    } catch (error) {
      // Code can be nested more deeply than the stack allows.
      if (error instanceof RangeError) return [];
      throw error;
    }
  }
}
