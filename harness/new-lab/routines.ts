import type { SyntaxNode } from "@lezer/common";
import type { SourceFile } from "../intake/submission.ts";
import { languageIn, type Unit, unitsOf } from "../source/code.ts";
import { parametersIn, type SourceParameter, type Statement } from "../source/statement.ts";
import { childrenOf, edited, textOf, within } from "../source/tree.ts";

export interface Parameter extends SourceParameter {
  name: string;
  /** Such as `{ rate, epochs }`. Its name is made up. */
  isPattern: boolean;
}

export interface Method {
  name: string;
  parameters: Parameter[];
  doc: string;
  /** Without comments or docstrings. */
  code: string;
}

/** A top-level function, or a class with the parameters of its constructor. */
export interface Routine extends Method {
  isClass: boolean;
  /** The public ones, inherited ones too. */
  methods: Method[];
  statement: Statement;
  node: SyntaxNode;
  /** With its comments. */
  text: string;
  /** It holds a BEGIN SOLUTION, or stands after one. */
  isMarked: boolean;
}

const DEFINITION = /^((Function|Class)(Definition|Declaration|Expression)|ArrowFunction)$/;

function routinesOfUnit({ source, statements, file }: Unit): Routine[] {
  const isPython = languageIn(file) === "python";
  const text = (node: SyntaxNode | null | undefined): string => textOf(node, source);
  const isDocstring = (node: SyntaxNode): boolean =>
    node.name === "ExpressionStatement" && node.firstChild?.name === "String" && !node.firstChild.nextSibling;

  function methodOf(name: string, node: SyntaxNode, outer = node): Method {
    const prose = within(node).filter((part) => part.name.endsWith("Comment") || isDocstring(part));
    const comment = /\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\s*$/.exec(
      source.slice(Math.max(0, outer.from - 4000), outer.from),
    );
    return {
      name,
      parameters: parametersIn(node.getChild("ParamList"), source).map((each, i) => ({
        ...each,
        name: each.name ?? `options${i || ""}`,
        isPattern: !each.name,
      })),
      doc: isPython
        ? text(childrenOf(node.getChild("Body")).find(isDocstring))
        : (comment?.[1] ?? "").replace(/^\s*\* ?/gm, ""),
      code: edited(
        source,
        prose.map(({ from, to }) => ({ from, to, text: "" })),
        node,
      ),
    };
  }

  function methodsOf(node: SyntaxNode): Method[] {
    if (isPython) {
      return (node.getChild("Body")?.getChildren("FunctionDefinition") ?? [])
        .map((part) => methodOf(text(part.getChild("VariableName")), part))
        .map((method) => ({ ...method, parameters: method.parameters.slice(1) }));
    }
    return (node.getChild("ClassBody")?.getChildren("MethodDeclaration") ?? [])
      .filter((part) => !/^(private|protected|static|get|set)\s|^#/.test(text(part)))
      .map((part) =>
        methodOf(text(part.getChild("PropertyDefinition")).replace(/^constructor$/, "__init__"), part),
      );
  }

  return statements.flatMap((statement) => {
    const nodes = within(statement.node, DEFINITION).filter(({ name }) => DEFINITION.test(name));
    // A definition under a condition may never run.
    if (nodes.length !== statement.callables.size || /^(If|Try|For|While|With)/.test(statement.node.name))
      return [];
    return [...statement.callables].map(([name, { isClass }], i): Routine => {
      const node = nodes[i];
      const methods = isClass ? methodsOf(node) : [];
      return {
        ...methodOf(name, node, statement.node),
        isClass,
        methods,
        statement,
        node,
        text: text(statement.node),
        isMarked:
          text(statement.node).includes("BEGIN SOLUTION") ||
          source.lastIndexOf("BEGIN SOLUTION", node.from) > source.lastIndexOf("END SOLUTION", node.from),
      };
    });
  });
}

/** In order. A name that is defined twice is there twice. */
export function routinesIn(files: SourceFile[]): Routine[] {
  const all = files.flatMap(unitsOf).flatMap(routinesOfUnit);
  for (const routine of all.filter(({ isClass }) => isClass)) {
    const heading: string[] = routine.code.split(/[:{]/)[0].match(/\w+/g) ?? [];
    const bases = all
      .slice(0, all.indexOf(routine))
      .filter(({ name }) => name !== routine.name && heading.includes(name));
    const maker = routine.methods.find(({ name }) => name === "__init__");
    const methods = [...bases.flatMap((base) => base.methods), ...routine.methods];
    routine.parameters = (maker ?? bases[0])?.parameters ?? [];
    routine.doc += `\n${maker?.doc ?? ""}`;
    routine.methods = [...new Map(methods.map((method) => [method.name, method])).values()].filter(
      ({ name }) => !name.startsWith("_") || name === "__call__",
    );
  }
  return all;
}

/** Its code, with that of every function and class that it uses. */
export function reachOf(routine: Routine, all: Routine[]): string {
  const reached = new Set([routine]);
  for (const { statement } of reached)
    for (const name of statement.uses) reached.add(all.findLast((other) => other.name === name) ?? routine);
  return [...reached].map(({ name, code }) => `${name}\n${code}`).join("\n");
}

export const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();

const CHORES: Array<[reason: string, name: RegExp, code?: RegExp]> = [
  ["private", /^_/],
  ["runs the examples", /^(main|tests?|demo|example)\d*(_|$)|_(demo|example|main)$/],
  [
    "plots or prints",
    /^(plot|draw|show|display|print|visuali[sz]e)(_|$)|_(plot|visuali[sz]ation)$/,
    /\b(plt|pyplot|sns)\.\w/,
  ],
  [
    "loads or saves",
    /^(load|read|save|write|download|fetch)(_|$)/,
    /\b(open|read_csv|loadtxt|genfromtxt|loadmat|readFileSync)\(/,
  ],
];

/** Why a function is no step, if it is none. */
export function choreOf(routine: Routine, all: Routine[]): string | undefined {
  const { name, code, isClass, parameters, methods } = routine;
  if (!routine.isMarked && all.some(({ isMarked }) => isMarked)) return "has no BEGIN SOLUTION";
  const isExported = (each: Routine): boolean => /^(export\s|(module\.)?exports\.)/.test(each.text);
  if (all.some(isExported) && !isExported(routine)) return "private";
  const chore = CHORES.find(
    ([, names, does]) => names.test(snakeCase(name)) || (!isClass && does?.test(code)),
  );
  if (chore) return chore[0];
  if (!isClass) return parameters.length === 0 ? "takes nothing" : undefined;
  const isBase = all.some(
    (other) => other !== routine && new RegExp(`^class \\w+[^:{]*\\b${name}\\b`).test(other.code),
  );
  if (isBase) return "base class";
  return methods.length === 0 ? "has no methods" : undefined;
}
