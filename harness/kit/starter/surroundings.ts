import type { SyntaxNode } from "@lezer/common";
import type { SourceFile } from "../../intake/submission.ts";
import { statementsOf, type UnitStatement } from "../../source/code.ts";
import { stemOf } from "../../source/language.ts";
import { childrenOf, type Edit, edited, isUse, textOf, within } from "../../source/tree.ts";

/** What every starter of one lab is made from. */
export interface Brief {
  solution: SourceFile[];
  /** As the solution spells them. */
  steps: string[];
  /** The instructor's code may import more than students may. */
  isAllowed(module: string): boolean;
  /** Whether students get this module's import even where no signature needs it. */
  isUsual(module: string): boolean;
}

export const withoutComments = (node: SyntaxNode): Edit[] =>
  within(node).flatMap(({ name, from, to }) => (name.endsWith("Comment") ? { from, to, text: "" } : []));

const COMPUTES = /^(Call|New|Lambda|Function|Class)Expression$|ArrowFunction|Comprehension/;
const TYPE = /^(Interface|TypeAlias)Declaration$/;
const LONGEST_CONSTANT = 80;

/** Which names the stubs of one file can use, when the rest of the solution is left out. */
export class Surroundings {
  /** What the stubs so far have named. */
  readonly used = new Set<string>();
  readonly #own: UnitStatement[];
  readonly #all: UnitStatement[];

  constructor(
    file: SourceFile,
    readonly brief: Brief,
  ) {
    this.#own = statementsOf(file);
    this.#all = [...brief.solution.filter((other) => other !== file).flatMap(statementsOf), ...this.#own];
  }

  /** Whether an import is of one of the solution's own files or folders. */
  isOfSolution(module: string): boolean {
    const parts = module.split(/[./]/);
    return this.brief.solution.some(({ path }) =>
      [...path.split("/").slice(0, -1), stemOf(path)].includes(parts.find(Boolean) ?? stemOf(path)),
    );
  }

  definitionOf(name: string): UnitStatement | undefined {
    return this.#all.findLast(({ binds, imports }) => imports === undefined && binds.includes(name));
  }

  /** An interface or alias says what a signature means, and runs nothing. */
  typeNamed(name: string): UnitStatement | undefined {
    const found = this.definitionOf(name);
    return found && [found.node, ...childrenOf(found.node)].some((node) => TYPE.test(node.name))
      ? found
      : undefined;
  }

  isLeftOut(name: string): boolean {
    const own = this.#own.findLast(({ binds }) => binds.includes(name));
    if (own?.imports !== undefined && !this.isOfSolution(own.imports))
      return !this.brief.isAllowed(own.imports);
    if ((own && this.brief.steps.includes(name)) || this.typeNamed(name)) return false;
    return this.#all.some(({ binds }) => binds.includes(name));
  }

  /** An expression with plain constants written out. Undefined when it needs anything else that is left out. */
  spell(node: SyntaxNode, source: string, depth = 0): string | undefined {
    const names = within(node).filter(isUse);
    const edits = withoutComments(node);
    for (const use of names) {
      const name = textOf(use, source);
      if (isClassAttribute(use, source)) return undefined;
      if (!this.isLeftOut(name)) continue;
      const value = use.name === "VariableName" && depth < 5 ? this.#constant(name, depth) : undefined;
      if (value === undefined) return undefined;
      const isWhole = use.from === node.from && use.to === node.to;
      const isTight = /^[\w.]+(\[.*\])?$/.test(value);
      edits.push({ from: use.from, to: use.to, text: isWhole || isTight ? value : `(${value})` });
    }
    for (const use of names) this.used.add(textOf(use, source));
    return edited(source, edits, node);
  }

  #constant(name: string, depth: number): string | undefined {
    const found = this.definitionOf(name);
    if (found?.binds.length !== 1) return undefined;
    const parts = childrenOf(found.node.getChild("VariableDeclaration") ?? found.node);
    const sign = parts.findLastIndex((part) => /^(AssignOp|Equals)$/.test(part.name));
    const [value, ...more] = parts.slice(sign + 1).filter((part) => !/^;$|Comment$/.test(part.name));
    const isPlain =
      sign >= 0 &&
      value &&
      more.length === 0 &&
      value.to - value.from <= LONGEST_CONSTANT &&
      !within(value).some((part) => COMPUTES.test(part.name));
    return isPlain ? this.spell(value, found.unit.source, depth + 1) : undefined;
  }
}

/** In Python, a method's heading can name what its class's body assigns. */
function isClassAttribute(use: SyntaxNode, source: string): boolean {
  let owner = use.parent;
  while (owner && owner.name !== "ClassDefinition") owner = owner.parent;
  const assigned = owner?.getChild("Body")?.getChildren("AssignStatement") ?? [];
  return assigned.some(
    (node) => node.to <= use.from && textOf(node.firstChild, source) === textOf(use, source),
  );
}
