import { crc32 } from "node:zlib";
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { childrenOf, type Edit, edited } from "../tree.ts";
import type { Definition, Outline } from "./outline.ts";
import { locateImports, type PythonImport, readImports } from "./python-imports.ts";

/** Parsing takes about a second for this much, and only pasted data makes a file so long. */
const MOST_PARSED = 500_000;
const PASTED_NUMBERS = /\[[-+\d\s.,eE[\]()]{2000}[-+\d\s.,eE[\]()]*/g;

const OTHER_LANGUAGE = /^\s*%%(?!time\b|capture\b|prun\b)/;
const RUN = /^([ \t]*)%run +(?:-\w +)*["']?(?:\.\/)?([\w/]+)(?:\.py|\.ipynb)?["']?(?!\S).*/gm;
const MAGIC = /^([ \t]*)(?:%time +|(?:%%?[a-z]|![^=]|get_ipython\(\)).*)/gm;
const COMPUTED_IMPORT = /\b(?:import_module|__import__)\(["']([\w.]+)/g;
const DEFINITION_LINE = /^(?:async +)?(?:def|class) +(\w+)/gm;
const IMPORT_LINE = /^(?:from +\S+ +)?import .*/gm;

const PLACEHOLDER = /^(pass|\.\.\.|return( None| NotImplemented| \.\.\.)?)$/;
/** What an expression must be for its value to be a function or a class. */
const MAY_BE_CALLABLE = /^(Lambda|Call|Member|Conditional|Parenthesized|Tuple)Expression$|^VariableName$/;
const DEFINING = /^(Import|Assign|Decorated)Statement$|Definition$/;
/** Blocks that may run as the file does. */
const BLOCK =
  /^(If|Try|With|For|While|Match|Decorated)Statement$|^(Body|StatementGroup|MatchBody|MatchClause)$/;

/** `units` are a script's text, or a notebook's cells. */
export function outlinePython(path: string, units: string[]): Outline {
  let allowance = MOST_PARSED;
  const parts = units
    .filter((unit) => !OTHER_LANGUAGE.test(unit))
    .map((unit) => {
      const text = plainPython(unit);
      allowance -= text.length;
      return new UnitOutline(text, allowance >= 0);
    });
  return {
    definitions: parts.flatMap((part) => part.definitions()),
    imports: locateImports(
      path,
      parts.flatMap(({ imports }) => imports),
    ),
    code: parts.map((part) => part.code()).join("\n"),
    onlyDefines: parts.every((part) => part.onlyDefines()),
  };
}

function plainPython(unit: string): string {
  return unit
    .replace(RUN, (_, indent, module) => `${indent}from ${module.replaceAll("/", ".")} import *`)
    .replace(MAGIC, (line, indent) => (indent && !line.endsWith(" ") ? `${indent}pass` : indent))
    .replace(PASTED_NUMBERS, shortened);
}

/** Keeps the brackets that are left open or close earlier ones, and the blanks before the next statement. */
function shortened(numbers: string): string {
  const body = numbers.slice(0, numbers.lastIndexOf("]") + 1);
  let depth = 0;
  for (const character of body) depth += Number(character === "[") - Number(character === "]");
  const [opening, closing] = ["[".repeat(Math.max(depth, 0)), "]".repeat(Math.max(-depth, 0))];
  // The digest still tells two lists apart.
  return body ? `${opening}[${crc32(body)}]${closing}${numbers.slice(body.length)}` : numbers;
}

const partsOf = (node: SyntaxNode | null): SyntaxNode[] =>
  childrenOf(node).filter(({ name }) => name !== "Comment");

class UnitOutline {
  readonly imports: PythonImport[];
  /** With its comments blanked. */
  readonly #text: string;
  readonly #statements: SyntaxNode[];
  /** Otherwise lines are read too, since a syntax error can swallow what follows it. */
  #isParsedWhole: boolean;

  constructor(text: string, parse: boolean) {
    const tree = parser.parse(parse ? text : "");
    const comments: Edit[] = [];
    const imports: SyntaxNode[] = [];
    this.#isParsedWhole = parse;
    tree.iterate({
      enter: (node) => {
        if (node.type.isError) this.#isParsedWhole = false;
        if (node.name === "ImportStatement") imports.push(node.node);
        const { name, from, to } = node;
        if (name === "Comment") comments.push({ from, to, text: " ".repeat(to - from) });
      },
    });
    this.#text = edited(text, comments);
    this.#statements = partsOf(tree.topNode).filter((node) => !this.#isProse(node));
    const lines = this.#isParsedWhole ? [] : (this.#text.match(IMPORT_LINE) ?? []);
    this.imports = [
      ...[...imports.map((node) => this.#source(node)), ...lines].flatMap(readImports),
      ...[...this.#text.matchAll(COMPUTED_IMPORT)].map(([, module]) => ({ module, names: [] })),
    ];
  }

  code(): string {
    return this.#isParsedWhole ? this.#statements.map((node) => this.#source(node)).join("\n") : this.#text;
  }

  onlyDefines(): boolean {
    return this.#isParsedWhole && this.#statements.every((node) => this.#onlyDefines(node));
  }

  definitions(): Definition[] {
    const parsed = this.#statements.flatMap((node) => this.#definedBy(node));
    if (this.#isParsedWhole) return parsed;
    const known = new Set(parsed.map(({ name }) => name));
    const missed = [...this.#text.matchAll(DEFINITION_LINE)].filter(([, name]) => !known.has(name));
    return [...parsed, ...missed.map(([, name]) => ({ name, isStub: false }))];
  }

  #source({ from, to }: SyntaxNode): string {
    return this.#text.slice(from, to).trim();
  }

  /** A docstring, or the text cell of an exported notebook. */
  #isProse(node: SyntaxNode): boolean {
    return node.name === "ExpressionStatement" && partsOf(node).every(({ name }) => name === "String");
  }

  #onlyDefines(node: SyntaxNode): boolean {
    return DEFINING.test(node.name) && !(node.name === "AssignStatement" && node.getChild("CallExpression"));
  }

  #definedBy(node: SyntaxNode): Definition[] {
    if (BLOCK.test(node.name)) return partsOf(node).flatMap((child) => this.#definedBy(child));
    const code = this.#source(node);
    if (node.name === "AssignStatement") return this.#assignedBy(node);
    if (node.name === "ImportStatement") {
      return readImports(code)
        .flatMap(({ names }) => names)
        .map(({ name, alias }) => ({ name: alias ?? name, isStub: false, isSetting: !alias, code }));
    }
    const name = node.name.endsWith("Definition") && node.getChild("VariableName");
    return name ? [{ name: this.#source(name), isStub: this.#isStub(node), code }] : [];
  }

  #assignedBy(node: SyntaxNode): Definition[] {
    const parts = partsOf(node);
    const operator = parts.findLastIndex(({ name }) => name === "AssignOp");
    const value = parts.slice(operator + 1);
    const isStub = value.every(({ name }) => name === "None" || name === "Ellipsis");
    const isSetting = !isStub && !value.some(({ name }) => MAY_BE_CALLABLE.test(name));
    return parts
      .slice(0, Math.max(operator, 0))
      .flatMap((target) => (/^(Tuple|Array)Expression$/.test(target.name) ? partsOf(target) : target))
      .filter(({ name }) => name === "VariableName")
      .map((target) => ({ name: this.#source(target), isStub, isSetting, code: this.#source(node) }));
  }

  /** A function that cannot yet return anything, or a class with no other methods than those and its constructor. */
  #isStub(definition: SyntaxNode): boolean {
    const body = partsOf(definition.getChild("Body")).slice(1);
    if (definition.name === "ClassDefinition") {
      const methods = body
        .map((node) => node.getChild("FunctionDefinition") ?? node)
        .filter(({ name }) => name === "FunctionDefinition");
      const own = methods.filter((method) => !/^def +__init__/.test(this.#source(method)));
      return methods.length > 0 && (own.length > 0 ? own : methods).every((method) => this.#isStub(method));
    }
    const lines = body.filter((node) => !this.#isProse(node)).map((node) => this.#source(node));
    const raises = lines.findIndex((line) => /^raise\b/.test(line));
    if (raises >= 0) return !lines.slice(0, raises).some((line) => /\breturn\b/.test(line));
    return lines.every((line) => PLACEHOLDER.test(line));
  }
}
