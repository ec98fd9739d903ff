import {
  type AnyNode,
  type BlockStatement,
  type ExportAllDeclaration,
  type ExportDefaultDeclaration,
  type ExportNamedDeclaration,
  type ImportDeclaration,
  type Program,
  parse,
  type VariableDeclaration,
} from "acorn";
import MagicString from "magic-string";
import { HOOKS, type Import, SCRIPT_PARAMETERS, type Script } from "./code.ts";
import {
  afterDirectives,
  assignedNames,
  bodiesRunAtOnce,
  boundNames,
  exportedVariables,
  functionsDeclaredBy,
  isDefinition,
  isDirective,
  isFunction,
  isWrapper,
  nameOf,
  outermostBodies,
  positionOf,
  walk,
} from "./syntax.ts";

const DEFAULT_EXPORT = `${HOOKS}Default`;

/**
 * Rewrites JavaScript, ESM or CommonJS, as a function in which each top-level statement can fail or be passed
 * over by itself, and each top-level name can be read and replaced from outside. Throws acorn's SyntaxError.
 */
export function instrument(source: string): Script {
  const text = source.replace(/^#!/, "//");
  return new Rewriter(text).rewrite(parseEitherKind(text));
}

/** The cells as one script. Each is parsed by itself, since a later one may declare a name again. */
export function instrumentCells(cells: string[]): Script {
  let before = "";
  const programs = cells.map((cell) => {
    const program = parseEitherKind(before + cell);
    before += cell.replace(/[^\n]/g, " ");
    return program;
  });
  const whole = { ...programs[programs.length - 1], body: programs.flatMap(({ body }) => body) };
  return new Rewriter(cells.join("")).rewrite(whole);
}

function parseEitherKind(text: string): Program {
  const options = { ecmaVersion: "latest", locations: true, allowReturnOutsideFunction: true } as const;
  try {
    return parse(text, { ...options, sourceType: "module" });
  } catch (moduleError) {
    try {
      return parse(text, { ...options, allowAwaitOutsideFunction: true });
    } catch {
      throw moduleError;
    }
  }
}

function accessorsFor(names: string[]): string {
  return `{${names.map((name) => `get ${name}(){return ${name}},set ${name}(${HOOKS}){${name}=${HOOKS}}`)}}`;
}

class Rewriter {
  readonly #text: MagicString;
  readonly #script: Script = { kind: "script", text: "", statements: [], imports: [] };
  readonly #names = new Set<string>();
  /** Where the last statement ended. Guards go there, so that the next one's columns stay as mapped. */
  #cursor = 0;

  constructor(source: string) {
    this.#text = new MagicString(source);
  }

  rewrite(program: Program): Script {
    this.#rewriteExpressions(program);
    this.#rewriteWrappers(program);
    for (const statement of program.body) this.#rewriteStatement(statement);
    const isStrict =
      this.#script.exports || program.body.some((node) => Object(node).directive === "use strict");
    const imported = this.#script.imports.flatMap(({ bindings }) => bindings.map(({ local }) => local));
    const head = [
      `(async function(${SCRIPT_PARAMETERS}){${isStrict ? '"use strict";' : ""}`,
      `var ${[...imported, `${HOOKS}Imports`]}=${HOOKS}.link(${accessorsFor([...this.#names])});`,
      `if(${HOOKS}Imports)await ${HOOKS}Imports;`,
    ];
    return { ...this.#script, text: `${head.join("")}\n${this.#text}\n})` };
  }

  #rewriteExpressions(program: Program): void {
    const published = exportedVariables(program);
    const { original } = this.#text;
    if (published.size === 0 && !/\bimport\s*[^\s\w{*"']/.test(original)) return;
    walk(program, (node) => {
      if (node.type === "ImportExpression") {
        this.#text.update(node.start, node.start + "import".length, `${HOOKS}.import`);
      } else if (node.type === "MetaProperty" && node.meta.name === "import") {
        this.#text.update(node.meta.start, node.meta.end, HOOKS);
      } else if (assignedNames(node).some((name) => published.has(name))) {
        this.#text.prependRight(node.start, `${HOOKS}.publish(`).appendLeft(node.end, ")");
      }
    });
  }

  #rewriteWrappers(program: Program): void {
    const runAtOnce = bodiesRunAtOnce(program);
    for (const body of outermostBodies(program).filter(isWrapper)) {
      this.#exposeWrapped(body);
      if (runAtOnce.includes(body)) this.#guardWrapped(body);
      else this.#makeReplaceable(body);
    }
    // What a wrapper declares is not in reach of the file's own accessors.
    this.#names.clear();
    this.#cursor = 0;
  }

  #exposeWrapped(wrapper: BlockStatement): void {
    const exposure = `${HOOKS}.expose(${wrapper.start},${accessorsFor(wrapper.body.flatMap(functionsDeclaredBy))})`;
    // The function may be called in a hot loop, or be turned into text and run elsewhere.
    this.#text.appendLeft(
      afterDirectives(wrapper),
      `;if(typeof ${HOOKS}=="object"&&${HOOKS}.isLoading)${exposure};`,
    );
  }

  #makeReplaceable({ body }: BlockStatement): void {
    for (const node of body) {
      if (
        node.type === "VariableDeclaration" &&
        node.kind === "const" &&
        functionsDeclaredBy(node).length > 0
      )
        this.#text.update(node.start, node.start + "const".length, "let  ");
    }
  }

  /** Its statements count as top-level ones, so that a demo among them cannot take the functions with it. */
  #guardWrapped(wrapper: BlockStatement): void {
    this.#cursor = afterDirectives(wrapper);
    for (const node of wrapper.body) if (!isDirective(node)) this.#rewriteStatement(node);
  }

  /** Returns the names that the statement declares. */
  #rewriteStatement(node: AnyNode): string[] {
    switch (node.type) {
      case "ImportDeclaration":
      case "ExportAllDeclaration":
        this.#import(node);
        return [];
      case "ExportNamedDeclaration":
        this.#exportNamed(node);
        return [];
      case "ExportDefaultDeclaration":
        this.#exportDefault(node);
        return [];
      case "VariableDeclaration":
        return this.#variables(node);
      case "FunctionDeclaration":
        this.#cursor = node.end;
        return this.#declare([node.id?.name ?? DEFAULT_EXPORT]);
      case "ClassDeclaration": {
        const name = node.id?.name ?? DEFAULT_EXPORT;
        this.#guard(node, `var ${name}=`);
        return this.#declare([name]);
      }
      default:
        this.#guard(node, "");
        return [];
    }
  }

  #declare(names: string[]): string[] {
    for (const name of names) this.#names.add(name);
    return names;
  }

  /** All become `var`, which outlives the guard's block. */
  #variables(node: VariableDeclaration): string[] {
    let gapStart = node.start;
    for (const declarator of node.declarations) {
      this.#blank(gapStart, declarator.start);
      if (declarator.id.type === "Identifier" && (!declarator.init || isFunction(declarator.init))) {
        this.#surround(declarator.end, "var ", ";");
      } else this.#guard(declarator, "var ");
      gapStart = declarator.end;
    }
    this.#blank(gapStart, node.end);
    return this.#declare(node.declarations.flatMap(({ id }) => boundNames(id)));
  }

  #guard(node: AnyNode, opening: string, end = node.end): void {
    const defines = isDefinition(node) || bodiesRunAtOnce(node).some(isWrapper);
    const index = this.#script.statements.push({ ...positionOf(node), isDefinition: defines }) - 1;
    const closing = `;}catch(${HOOKS}Error){${HOOKS}.fail(${index},${HOOKS}Error)}`;
    this.#surround(end, `if(${HOOKS}.enter(${index}))try{${opening}`, closing);
  }

  #surround(end: number, opening: string, closing: string): void {
    this.#text.appendLeft(this.#cursor, opening).appendLeft(end, closing);
    this.#cursor = end;
  }

  #blank(start: number, end: number): void {
    if (start === end) return;
    this.#text.update(start, end, this.#text.original.slice(start, end).replace(/./g, " "));
  }

  #export(exported: string, local: string): void {
    this.#script.exports ??= [];
    this.#script.exports.push({ exported, local });
  }

  #import(node: ImportDeclaration | ExportAllDeclaration | ExportNamedDeclaration): void {
    const bindings = node.type === "ImportDeclaration" ? importedBindings(node) : this.#reexports(node);
    const exportsAll = node.type === "ExportAllDeclaration" && !node.exported;
    this.#script.exports ??= [];
    this.#script.imports.push({
      ...positionOf(node),
      specifier: String(node.source?.value),
      bindings,
      exportsAll,
    });
    this.#declare(bindings.map(({ local }) => local));
    this.#blank(node.start, node.end);
  }

  #reexports(node: ExportAllDeclaration | ExportNamedDeclaration): Import["bindings"] {
    const pairs =
      node.type === "ExportNamedDeclaration"
        ? node.specifiers.map(({ local, exported }) => [nameOf(local), nameOf(exported)])
        : [node.exported ?? []].flat().map((exported) => ["*", nameOf(exported)]);
    return pairs.map(([imported, exported], index) => {
      const local = `${HOOKS}${node.start}_${index}`;
      this.#export(exported, local);
      return { local, imported };
    });
  }

  #exportNamed(node: ExportNamedDeclaration): void {
    this.#script.exports ??= [];
    if (node.source) {
      this.#import(node);
      return;
    }
    this.#blank(node.start, node.declaration?.start ?? node.end);
    for (const { exported, local } of node.specifiers) this.#export(nameOf(exported), nameOf(local));
    if (node.declaration)
      for (const name of this.#rewriteStatement(node.declaration)) this.#export(name, name);
  }

  #exportDefault(node: ExportDefaultDeclaration): void {
    const { declaration } = node;
    // The expression's own range leaves out any brackets around it.
    const keywords = /^export\b[\s\S]*?\bdefault\b/.exec(
      this.#text.original.slice(node.start, declaration.start),
    );
    this.#blank(node.start, node.start + (keywords?.[0].length ?? 0));
    if (
      (declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration") &&
      declaration.id
    ) {
      this.#export("default", this.#rewriteStatement(declaration)[0]);
      return;
    }
    this.#guard(declaration, `var ${DEFAULT_EXPORT}=`, node.end);
    this.#export("default", this.#declare([DEFAULT_EXPORT])[0]);
  }
}

function importedBindings({ specifiers }: ImportDeclaration): Import["bindings"] {
  return specifiers.map((node) => {
    if (node.type === "ImportSpecifier") return { local: node.local.name, imported: nameOf(node.imported) };
    return { local: node.local.name, imported: node.type === "ImportDefaultSpecifier" ? "default" : "*" };
  });
}
