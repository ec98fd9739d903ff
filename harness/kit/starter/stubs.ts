import type { SourceFile } from "../../intake/submission.ts";
import { definitionOf, languageIn, statementsOf, type Unit, type UnitStatement } from "../../source/code.ts";
import { JAVASCRIPT_STUBS } from "./javascript-stubs.ts";
import { PYTHON_STUBS } from "./python-stubs.ts";
import type { StubWriter } from "./stub-writer.ts";
import { type Brief, Surroundings } from "./surroundings.ts";

/** One file of the solution, cut down to its steps' headings. Nothing is kept but what is picked out here. */
export class Stubs {
  readonly writer: StubWriter;
  readonly around: Surroundings;
  readonly #statements: UnitStatement[];
  readonly #stubs = new Map<UnitStatement, string[]>();

  constructor(file: SourceFile, brief: Brief) {
    this.writer = languageIn(file) === "python" ? PYTHON_STUBS : JAVASCRIPT_STUBS;
    this.around = new Surroundings(file, brief);
    this.#statements = statementsOf(file);
    for (const name of brief.steps) {
      const statement = definitionOf(name, brief.solution)?.file === file && this.statementOf(name);
      if (!statement) continue;
      const stub = this.writer.stub(name, statement, this.around);
      this.#stubs.set(statement, [...(this.#stubs.get(statement) ?? []), stub]);
    }
  }

  get hasSteps(): boolean {
    return this.#stubs.size > 0;
  }

  statementOf(name: string): UnitStatement | undefined {
    const own = this.#statements.filter(
      ({ binds, imports }) => imports === undefined && binds.includes(name),
    );
    return own.findLast(({ callables }) => callables.has(name)) ?? own.at(-1);
  }

  /** What is left of a script or cell, or of the statements that start in a part of it. */
  textOf(unit: Unit, from = 0, to = unit.source.length): string {
    const here = this.#statements.filter((each) => each.unit === unit && each.from >= from && each.from < to);
    const stubs = here.flatMap((statement) => this.#stubs.get(statement) ?? []);
    const isFirst = here.includes([...this.#stubs.keys()][0]);
    const types = isFirst ? this.#types() : [];
    const imports = here.map((statement) => this.#importIn(statement)).filter(Boolean);
    return [imports.join("\n"), ...types, ...stubs].filter(Boolean).join(this.writer.gap);
  }

  #types(): string[] {
    const { around } = this;
    const types = new Set<UnitStatement>();
    for (const name of around.used) {
      const type = around.typeNamed(name);
      if (type) types.add(type);
      for (const used of type?.uses ?? []) around.used.add(used);
    }
    return [...types].map(({ unit, from, to }) => unit.source.slice(from, to));
  }

  /** An import of one function from a library may give the method away, so it stays only if a heading needs it. */
  #importIn({ imports, unit, from, to, isAmbient }: UnitStatement): string {
    const { around } = this;
    if (imports === undefined || !around.brief.isAllowed(imports)) return "";
    const text = unit.source.slice(from, to);
    if (around.isOfSolution(imports))
      return this.writer.importOf(text, (name) => around.brief.steps.includes(name));
    if (isAmbient) return text;
    return this.writer.importOf(text, (name) => around.used.has(name) || around.brief.isUsual(imports));
  }
}
