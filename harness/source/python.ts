import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { type Callable, parametersIn, type Statement } from "./statement.ts";
import { childrenOf, isUse, itemsOf, textOf, within } from "./tree.ts";

const MAGIC = /^([ \t]*)[%!](?=[%\w])/gm;
const MAIN_GUARD = /^if\s*\(?\s*(__name__\s*==\s*["']__main__|["']__main__["']\s*==)/;
const DEFINITION = /^(Function|Class)Definition$/;
/** Comments at the margin after a body are about whatever comes next. */
const TRAILER = /(\r?\n(#.*|[ \t]*))*$/;

export function pythonStatements(source: string): Statement[] {
  const text = (node: SyntaxNode | null | undefined): string => textOf(node, source);
  const isName = ({ name }: SyntaxNode): boolean => name === "VariableName";

  function callableOf(node: SyntaxNode): Callable {
    if (node.name !== "ClassDefinition")
      return { isClass: false, parameters: parametersIn(node.getChild("ParamList"), source) };
    const methods = node.getChild("Body")?.getChildren("FunctionDefinition") ?? [];
    const maker = methods.find((method) => text(method.getChild("VariableName")) === "__init__");
    return { isClass: true, parameters: parametersIn(maker?.getChild("ParamList"), source).slice(1) };
  }

  /** The names that this one node sets, without those that statements inside it do. */
  function setBy(node: SyntaxNode): string[] {
    const children = childrenOf(node);
    const before = (stop: number): string[] =>
      children.slice(0, Math.max(stop, 0)).flatMap((child) =>
        within(child, /^(MemberExpression|TypeDef)$/)
          .filter(isName)
          .map(text),
      );
    if (DEFINITION.test(node.name)) return [text(node.getChild("VariableName"))];
    if (node.name === "AssignStatement")
      return before(children.findLastIndex(({ name }) => name === "AssignOp"));
    if (node.name === "UpdateStatement") return before(1);
    if (node.name === "ForStatement") return before(children.findIndex(({ name }) => name === "in"));
    if (node.name === "WithStatement")
      return children.filter((child) => child.prevSibling?.name === "as").map(text);
    if (node.name !== "ImportStatement") return [];
    const imported = children.slice(children.findIndex(({ name }) => name === "import") + 1);
    const parts = imported
      .map((child) => (isName(child) || [",", "as"].includes(child.name) ? text(child) : ""))
      .join(" ")
      .split(",");
    return parts.flatMap((part) => /(?<= as +)\S+/.exec(part)?.[0] ?? /\S+/.exec(part)?.[0] ?? []);
  }

  function usedBy(node: SyntaxNode): string[] {
    return within(node, /^FunctionDefinition$/).flatMap((inner) => {
      if (inner.name !== "FunctionDefinition") return isUse(inner) ? [text(inner)] : [];
      const [list, body] = [inner.getChild("ParamList"), inner.getChild("Body")];
      const inside = body ? within(body, DEFINITION) : [];
      const globals = inside.filter(({ name }) => name === "ScopeStatement").flatMap(usedBy);
      const locals = [...parametersIn(list, source).map(({ name }) => name), ...inside.flatMap(setBy)];
      const heading = [...itemsOf(list).flatMap((item) => item.slice(1)), ...inner.getChildren("TypeDef")];
      const free = body
        ? usedBy(body).filter((name) => globals.includes(name) || !locals.includes(name))
        : [];
      return [...heading.flatMap(usedBy), ...free];
    });
  }

  function statementOf(node: SyntaxNode): Statement {
    const parts = MAIN_GUARD.test(text(node)) ? [] : within(node, DEFINITION);
    const callables = new Map<string, Callable>();
    for (const part of parts) {
      const value =
        part.name === "AssignStatement"
          ? part.getChild("LambdaExpression")
          : DEFINITION.test(part.name) && part;
      if (value) for (const name of setBy(part)) callables.set(name, callableOf(value));
    }
    const binds = parts.flatMap(setBy);
    const imports = node.name === "ImportStatement" ? /^\w+\s+([\w.]+)/.exec(text(node))?.[1] : undefined;
    const acted = parts.filter(({ name }) => /^(Expression|Assign|Update)Statement$/.test(name));
    return {
      node,
      from: node.from,
      to: node.from + text(node).replace(TRAILER, "").length,
      binds,
      uses: imports === undefined ? usedBy(node) : [],
      callables,
      imports,
      isAmbient: imports === "__future__" || (imports !== undefined && node.getChild("*") !== null),
      actsOn: acted.flatMap((part) =>
        setBy(part).length > 0 ? [] : (/^[\p{ID_Continue}]+/u.exec(text(part)) ?? []),
      )[0],
    };
  }

  // A comment of the same length, so that every position stays true.
  const { topNode } = parser.parse(source.replace(MAGIC, "$1#"));
  return childrenOf(topNode)
    .filter(({ name }) => name !== "Comment")
    .map(statementOf);
}
