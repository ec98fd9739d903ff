import type { SyntaxNode } from "@lezer/common";
import type { UnitStatement } from "../../source/code.ts";
import { childrenOf, type Edit, edited, itemsOf, textOf, within } from "../../source/tree.ts";
import { dedented, indented, NOT_STARTED, type StubWriter, wantedIn } from "./stub-writer.ts";
import { type Surroundings, withoutComments } from "./surroundings.ts";

const INDENT = "  ";
const raising = (message: string): string => `throw new Error("${message}");`;
const BODY = ` {\n${INDENT}${raising(NOT_STARTED)}\n}`;
const CALLABLE = /^(Function|Class)(Declaration|Expression)$|^ArrowFunction$/;

function nodeOf(name: string, { node, callables }: UnitStatement): SyntaxNode | undefined {
  // They are found in the order in which the statement lists them.
  return within(node, CALLABLE).filter((part) => CALLABLE.test(part.name))[
    [...callables.keys()].indexOf(name)
  ];
}

function docOf({ prevSibling }: SyntaxNode, source: string): string {
  const text = textOf(prevSibling, source);
  const isDoc = prevSibling?.name === "BlockComment" && text.startsWith("/**");
  return isDoc ? `${dedented(text, source, prevSibling.from)}\n` : "";
}

/** From its type parameters to its return type. What cannot be spelt becomes `any` or `undefined`. */
function signatureOf(node: SyntaxNode, source: string, around: Surroundings): string {
  const editsIn = (part: SyntaxNode): Edit[] => {
    const { name, from, to } = part;
    if (name === "TypeAnnotation") return [{ from, to, text: around.spell(part, source) ?? ": any" }];
    if (name === "TypeParamList")
      return [{ from, to, text: around.spell(part, source) ?? textOf(part, source) }];
    if (part.prevSibling?.name === "Equals")
      return [{ from, to, text: around.spell(part, source) ?? "undefined" }];
    return childrenOf(part).flatMap(editsIn);
  };
  const parts = childrenOf(node).filter(({ name }) =>
    /^(TypeParamList|ParamList|TypeAnnotation|TypePredicate)$/.test(name),
  );
  return parts
    .map((part) => {
      const text = edited(source, [...editsIn(part), ...withoutComments(part)], part);
      const isBare = part.name === "ParamList" && !text.startsWith("(");
      return dedented(isBare ? `(${text})` : text, source, part.from).replace(/[ \t]+$/gm, "");
    })
    .join("");
}

function member(node: SyntaxNode, source: string, around: Surroundings): string {
  const name = node.getChild("PropertyDefinition");
  const callable = node.name === "MethodDeclaration" ? node : node.getChild("ArrowFunction");
  const isPrivate = /^(private|protected)$/.test(textOf(node.getChild("Privacy"), source));
  if (!name || !callable || isPrivate || textOf(name, source).startsWith("_")) return "";
  const start = source.slice(node.from, name.to).replace(/\b(abstract|override|readonly)\s+/g, "");
  return docOf(node, source) + start + signatureOf(callable, source, around) + BODY;
}

/** A base class that is left out hands its own base and its public methods down. */
function lineageOf(
  node: SyntaxNode,
  source: string,
  around: Surroundings,
  depth = 0,
): { base: string; members: Map<string, string> } {
  const members = new Map(
    childrenOf(node.getChild("ClassBody")).flatMap((part): Array<[string, string]> => {
      const text = member(part, source, around);
      const key = textOf(part.getChild("PropertyDefinition"), source) + (part.getChild("set") ? "=" : "");
      return text ? [[key, text]] : [];
    }),
  );
  const base = node.getChild("extends")?.nextSibling;
  if (!base) return { base: "", members };
  const spelt = around.spell(base, source);
  if (spelt !== undefined) return { base: ` extends ${spelt}`, members };
  const parent = depth < 10 ? around.definitionOf(textOf(base, source)) : undefined;
  const definition = parent && nodeOf(textOf(base, source), parent);
  if (!parent || !definition) return { base: "", members };
  const inherited = lineageOf(definition, parent.unit.source, around, depth + 1);
  return { base: inherited.base, members: new Map([...inherited.members, ...members]) };
}

export const JAVASCRIPT_STUBS: StubWriter = {
  comment: "//",
  raising,
  gap: "\n\n",
  functions: /^(FunctionDeclaration|FunctionExpression|ArrowFunction|MethodDeclaration|Property)$/,
  member,

  stub(name, statement, around) {
    const { source } = statement.unit;
    const node = nodeOf(name, statement);
    const start = `${docOf(statement.node, source)}export`;
    if (!node) return `${start} const ${name} = undefined; // YOUR CODE HERE`;
    if (!node.name.startsWith("Class")) {
      return `${start} ${node.getChild("async") ? "async " : ""}function ${name}${signatureOf(node, source, around)}${BODY}`;
    }
    const { base, members } = lineageOf(node, source, around);
    const body = indented([...members.values()].join("\n\n"), INDENT);
    return `${start} class ${name}${signatureOf(node, source, around)}${base} {\n${body}\n}`;
  },

  importOf(text, isWanted) {
    const [, start, list, end] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(text) ?? [];
    const isAnyWanted = (part: string): boolean =>
      (part.split(/["']/)[0].match(/[\w$]+/g) ?? []).some(isWanted);
    if (list === undefined) return isAnyWanted(text) ? text : "";
    const wanted = wantedIn(list, isWanted);
    return wanted || isAnyWanted(start) ? `${start}{ ${wanted} }${end}` : "";
  },

  synopsis(name, statement, around) {
    const { source } = statement.unit;
    const list = nodeOf(name, statement)?.getChild("ParamList");
    const optional = itemsOf(list).filter((item) =>
      item.some((part) => /^(Equals|Optional)$/.test(part.name)),
    );
    const valueIn = (item: SyntaxNode[]): string | undefined =>
      item.at(-2)?.name === "Equals" ? around.spell(item.at(-1) as SyntaxNode, source) : undefined;
    return {
      doc: docOf(statement.node, source)
        .replace(/^\/\*\*|\*\/\s*$|^[ \t]*\*(?!\/) ?/gm, "")
        .trim(),
      defaults: Object.fromEntries(optional.map((item) => [textOf(item[0], source), valueIn(item) ?? ""])),
    };
  },
};
