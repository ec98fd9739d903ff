import type { SyntaxNode } from "@lezer/common";
import type { UnitStatement } from "../../source/code.ts";
import { childrenOf, edited, itemsOf, textOf, within } from "../../source/tree.ts";
import { dedented, indented, NOT_STARTED, type StubWriter, wantedIn } from "./stub-writer.ts";
import { type Surroundings, withoutComments } from "./surroundings.ts";

const INDENT = "    ";
const raising = (message: string): string => `raise NotImplementedError("${message}")`;
const DEFINITION = /^(Function|Class)Definition$/;
const PRIVATE = /^_(?!_\w+__$)|^__post_init__$/;
/** Their fields are their constructor's parameters. */
const RECORD = /dataclass|NamedTuple|TypedDict/;

const nameOf = (node: SyntaxNode, source: string): string => textOf(node.getChild("VariableName"), source);

function nodeOf(name: string, { node, unit }: UnitStatement): SyntaxNode | undefined {
  const found = within(node, DEFINITION).findLast(
    (part) =>
      (DEFINITION.test(part.name) || part.name === "AssignStatement") && nameOf(part, unit.source) === name,
  );
  return found?.name === "AssignStatement" ? (found.getChild("LambdaExpression") ?? undefined) : found;
}

function docOf(node: SyntaxNode, source: string): string[] {
  const first = childrenOf(node.getChild("Body")).find(({ name }) => !/^(:|Comment)$/.test(name));
  const isDoc =
    first?.name === "ExpressionStatement" && /^(Continued)?String$/.test(`${first.firstChild?.name}`);
  return isDoc ? [dedented(textOf(first, source), source, first.from)] : [];
}

/** An annotation that cannot be spelt is dropped, and such a default becomes None. */
function signed(node: SyntaxNode, source: string, around: Surroundings): string {
  const edits = childrenOf(node).flatMap((part) => {
    const { from, to } = part;
    if (part.name === "TypeDef") return { from, to, text: around.spell(part, source) ?? "" };
    const isDefault = part.prevSibling?.name === "AssignOp" && part.name !== "Comment";
    return isDefault ? { from, to, text: around.spell(part, source) ?? "None" } : [];
  });
  const text = edited(source, [...edits, ...withoutComments(node)], node);
  return dedented(text, source, node.from).replace(/[ \t]+$/gm, "");
}

function decoratorsOf(node: SyntaxNode, source: string, around: Surroundings): string[] {
  const decorators = node.parent?.getChildren("Decorator") ?? [];
  return decorators.flatMap((decorator) => {
    const text = textOf(decorator, source).trim();
    return /^@\w+\.(setter|deleter)$/.test(text) ? text : (around.spell(decorator, source)?.trim() ?? []);
  });
}

function block(
  node: SyntaxNode,
  heading: string,
  body: string,
  source: string,
  around: Surroundings,
): string {
  return [...decoratorsOf(node, source, around), `${heading}:`, indented(body, INDENT)].join("\n");
}

function functionStub(name: string, node: SyntaxNode, source: string, around: Surroundings): string {
  const [list, returns] = [node.getChild("ParamList"), node.getChild("TypeDef")?.lastChild];
  const written = list ? signed(list, source, around) : "";
  const parameters = node.name === "LambdaExpression" ? `(${written})` : written;
  const type = returns && around.spell(returns, source);
  const start = `${node.getChild("async") ? "async " : ""}def ${name}`;
  const heading = start + textOf(node.getChild("TypeParamList"), source) + parameters;
  const body = [...docOf(node, source), raising(NOT_STARTED)].join("\n");
  return block(node, type ? `${heading} -> ${type}` : heading, body, source, around);
}

function member(part: SyntaxNode, source: string, around: Surroundings): string {
  const node = part.getChild("FunctionDefinition") ?? part;
  const name = nameOf(node, source);
  return node.name === "FunctionDefinition" && !PRIVATE.test(name)
    ? functionStub(name, node, source, around)
    : "";
}

interface Lineage {
  bases: string[];
  members: Array<{ name: string; text: string }>;
}

/** A base class that is left out hands its own bases and its public methods down. */
function lineageOf(node: SyntaxNode, source: string, around: Surroundings, depth = 0): Lineage {
  const isRecord = RECORD.test(
    [...(node.parent?.getChildren("Decorator") ?? []), node.getChild("ArgList")]
      .map((part) => textOf(part, source))
      .join(),
  );
  const members = childrenOf(node.getChild("Body")).flatMap((part) => {
    const isField = isRecord && part.name === "AssignStatement" && part.getChild("TypeDef");
    const text = isField
      ? signed(part, source, around).replace(/^(\w+)(?= *(=|$))/, "$1: object")
      : member(part, source, around);
    return text ? { name: nameOf(part.getChild("FunctionDefinition") ?? part, source), text } : [];
  });
  const bases: string[] = [];
  for (const item of itemsOf(node.getChild("ArgList"))) {
    const base = item.at(-1) as SyntaxNode;
    const spelt = around.spell(base, source);
    if (spelt !== undefined) bases.push(source.slice(item[0].from, base.from) + spelt);
    const parent = spelt === undefined && depth < 10 ? around.definitionOf(textOf(base, source)) : undefined;
    const definition = parent && nodeOf(textOf(base, source), parent);
    if (!parent || definition?.name !== "ClassDefinition") continue;
    const inherited = lineageOf(definition, parent.unit.source, around, depth + 1);
    bases.push(...inherited.bases);
    members.unshift(...inherited.members.filter(({ name }) => !members.some((own) => own.name === name)));
  }
  return { bases: [...new Set(bases)], members };
}

function classStub(name: string, node: SyntaxNode, source: string, around: Surroundings): string {
  const { bases, members } = lineageOf(node, source, around);
  const parts = [...docOf(node, source), ...members.map(({ text }) => text)];
  const heading = `class ${name}${bases.length > 0 ? `(${bases.join(", ")})` : ""}`;
  return block(node, heading, parts.join("\n\n") || "pass", source, around);
}

export const PYTHON_STUBS: StubWriter = {
  comment: "#",
  raising,
  gap: "\n\n\n",
  functions: /^FunctionDefinition$/,
  member,

  stub(name, statement, around) {
    const node = nodeOf(name, statement);
    if (!node) return `${name} = None  # YOUR CODE HERE`;
    const write = node.name === "ClassDefinition" ? classStub : functionStub;
    return write(name, node, statement.unit.source, around);
  },

  importOf(text, isWanted) {
    const [, start, list] = /^(.*?\bimport\b)(.*)$/s.exec(text.replace(/#.*|[()\\]/g, "")) ?? [];
    const wanted = wantedIn(list, (name) => isWanted(name.split(".")[0]));
    return wanted && `${start} ${wanted}`;
  },

  synopsis(name, statement, around) {
    const { source } = statement.unit;
    const node = nodeOf(name, statement);
    const [doc = ""] = node ? docOf(node, source) : [];
    const optional = itemsOf(node?.getChild("ParamList")).filter((item) => item.at(-2)?.name === "AssignOp");
    return {
      doc: doc.replace(/^\w*("""|'''|"|')(.*)\1$/s, "$2").trim(),
      defaults: Object.fromEntries(
        optional.map((item) => [
          textOf(item[0], source),
          around.spell(item.at(-1) as SyntaxNode, source) ?? "",
        ]),
      ),
    };
  },
};
