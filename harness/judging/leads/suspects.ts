import type { SyntaxNode } from "@lezer/common";
import type { Rewrite } from "../../sandbox/contract.ts";
import { HOOKS } from "../../sandbox/javascript/code.ts";
import type { Location } from "../../sandbox/outcome.ts";
import { type Placed, type Reading, sameName, type Unit } from "../../source/reading.ts";
import { childrenOf, edited, type Edit as Patch, type Span, textOf, within } from "../../source/tree.ts";
import { canonicalName } from "../../values/shape.ts";

export const insertionAt = (offset: number, text: string): Patch => ({ from: offset, to: offset, text });

/** One small edit that may undo a slip. */
export interface Edit {
  /** What it changes or moves. */
  node: SyntaxNode;
  patches: Patch[];
  /** Where it is no change within a line. */
  kind?: "move" | "addition";
}

const LONGEST_SUSPECT = 6000;
const MOST_SUSPECTS = 4;
const DEFINES = /^(\w+Definition|DecoratedStatement|\w+Declaration)$/;
const ONLY_FOR_TYPES =
  /^(Type(Annotation|Predicate|ParamList|ArgList|AliasDeclaration)|InterfaceDeclaration|Optional|Privacy|readonly)$/;

const ALSO_BLANKED =
  /^((export|default) in ExportDeclaration|LogicOp in (PostfixExpression|PropertyDeclaration))$/;

/** Types become spaces, and `const` becomes `let` so that an edit may assign to it. Nothing changes its place. */
function runnable(top: SyntaxNode, source: string): Patch[] {
  const blank = (from: number, to: number): Patch => ({
    from,
    to,
    text: source.slice(from, to).replace(/./g, " "),
  });
  return within(top, ONLY_FOR_TYPES).flatMap(({ name, from, to, parent }) => {
    const place = `${name} in ${parent?.name}`;
    if (ONLY_FOR_TYPES.test(name) || ALSO_BLANKED.test(place)) return blank(from, to);
    if (parent && /^(as|satisfies)$/.test(name)) return blank(from, parent.to);
    return place === "const in VariableDeclaration" ? { from, to, text: "let  " } : [];
  });
}

/** One of a student's top-level functions or classes, in which a fault may lie. */
export class Suspect {
  /** The script or cell that holds it, with its types blanked so that it can be run as it stands. */
  readonly source: string;
  readonly isPython: boolean;
  /** The functions of one parameter that are defined beside it. */
  readonly helpers: string[];
  readonly node: SyntaxNode;
  readonly nodes: SyntaxNode[];
  readonly #start: Location;
  readonly #loopGuards: Patch[];

  constructor(
    readonly name: string,
    { node, location }: Placed,
    reading: Reading,
  ) {
    const unit = reading.unitAt(location) as Unit;
    const [{ source }, { isPython }] = [unit, reading];
    this.isPython = isPython;
    this.helpers = reading
      .statementsIn(unit)
      .flatMap(({ callables }) =>
        [...callables].flatMap(([other, { parameters }]) => (parameters.length === 1 ? other : [])),
      );
    this.node = node;
    this.nodes = within(node, ONLY_FOR_TYPES);
    this.#start = location;
    this.source = edited(source, isPython ? [] : runnable(node, source));
    const loops = isPython ? [] : this.nodes.filter(({ name }) => /^(For|While|Do)Statement$/.test(name));
    this.#loopGuards = loops.map((loop) => {
      const { from } = childrenOf(loop).at(loop.name === "DoStatement" ? 1 : -1) as SyntaxNode;
      return insertionAt(from, ` if(${HOOKS}.turn());else `);
    });
  }

  text(node: SyntaxNode | null | undefined): string {
    return textOf(node, this.source);
  }

  locate({ from }: Span): Location {
    const linesBefore = this.source.slice(this.node.from, from).split("\n").length - 1;
    return { ...this.#start, line: this.#start.line + linesBefore };
  }

  holds({ file, cell, line }: Location): boolean {
    const [first, last] = [this.#start, this.locate({ from: this.node.to, to: this.node.to })];
    return file === first.file && cell === first.cell && first.line <= line && line <= last.line;
  }

  rewritten(patches: Patch[]): Rewrite {
    // What is inserted at a place must come before what replaces the text there.
    const inOrder = patches.toSorted((a, b) => a.to - b.to);
    return { name: this.name, location: this.#start, source: edited(this.source, inOrder, this.node) };
  }

  /** An edit can make a loop endless. Python interrupts it by a signal, and JavaScript counts its turns. */
  edited(patches: Patch[]): Rewrite {
    const isKept = ({ from: at }: Patch): boolean => patches.every(({ from, to }) => at <= from || to <= at);
    return this.rewritten([...this.#loopGuards.filter(isKept), ...patches]);
  }
}

/** Finds the code in which each failed step's fault may lie. */
export class Suspects {
  readonly #reached = new Map<string, Map<string, Placed>>();

  /** `steps` tells of each step whether it is right. */
  constructor(
    private readonly steps: Map<string, boolean>,
    private readonly reading: Reading,
  ) {}

  /** The step first, then its private helpers, apart from those that a right step shows to be sound. */
  of(step: string): Suspect[] {
    const { reading } = this;
    const isSound = (name: string): boolean =>
      [...this.steps].some(([other, isRight]) => isRight && this.#reachedFrom(other).has(name));
    return [...this.#reachedFrom(step)]
      .filter(([name, { code }], i) => code.length <= LONGEST_SUSPECT && (i === 0 || !isSound(name)))
      .slice(0, MOST_SUSPECTS)
      .map(([name, placed]) => new Suspect(name, placed, reading));
  }

  /** A step's definition and those that it uses, at any depth, stopping at the lab's other steps. */
  #reachedFrom(step: string): Map<string, Placed> {
    const known = this.#reached.get(step);
    if (known) return known;
    const reached = new Map<string, Placed>();
    const steps = new Set([...this.steps.keys()].map(canonicalName));
    const names = new Set([step]);
    for (const name of names) {
      const isIt = (own: string): boolean => (name === step ? sameName(own, name) : own === name);
      const found = this.reading
        .definitionsOf(name)
        .findLast(({ callables }) => [...callables.keys()].some(isIt));
      if (!found || !DEFINES.test(found.node.name)) continue;
      reached.set([...found.callables.keys()].find(isIt) as string, found);
      for (const used of found.uses) if (!steps.has(canonicalName(used))) names.add(used);
    }
    this.#reached.set(step, reached);
    return reached;
  }
}
