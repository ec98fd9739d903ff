import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";
import { type Callable, parametersIn, type Statement } from "./statement.ts";
import { childrenOf, isUse, textOf, within } from "./tree.ts";

const typescript = parser.configure({ dialect: "ts" });

const FUNCTION = /^(FunctionDeclaration|FunctionExpression|ArrowFunction|ClassDeclaration|ClassExpression)$/;
const INSIDE =
  /^(ParamList|TypeParamList|Block|ClassBody|FunctionExpression|ArrowFunction|ClassExpression|ForSpec|For(In|Of)Spec)$/;

export function javaScriptStatements(source: string): Statement[] {
  const text = (node: SyntaxNode | null | undefined): string => textOf(node, source);

  function callableOf(node: SyntaxNode): Callable {
    const methods = node.getChild("ClassBody")?.getChildren("MethodDeclaration");
    const maker = methods?.find((method) => text(method.getChild("PropertyDefinition")) === "constructor");
    return {
      isClass: methods !== undefined,
      parameters: parametersIn((methods ? maker : node)?.getChild("ParamList"), source),
    };
  }

  /** What a function is declared as or assigned to, as in `const f = …` and `exports.f = …`. */
  function nameOf(node: SyntaxNode): string {
    if (node.name.endsWith("Declaration")) return text(node.getChild("VariableDefinition"));
    let target = node.prevSibling?.name === "Equals" ? node.prevSibling.prevSibling : null;
    if (target?.name === "TypeAnnotation") target = target.prevSibling;
    return text(target).replace(/^(module\.)?exports\./, "");
  }

  function statementOf(node: SyntaxNode): Statement {
    const parts = within(node, INSIDE);
    const functions = parts.filter((part) => FUNCTION.test(part.name) && /^[^.[]+$/.test(nameOf(part)));
    const callables = new Map(functions.map((part) => [nameOf(part), callableOf(part)]));
    const declared = parts
      .filter(({ name }) => name === "VariableDefinition" || name === "TypeDefinition")
      .map(text);
    const isImport =
      node.name === "ImportDeclaration" || /^(const|let|var)\b[^=]*=\s*require\(/.test(text(node));
    const own =
      functions.length === 1
        ? [...callables.values()].flatMap(({ isClass, parameters }) => (isClass ? [] : parameters))
        : [];
    return {
      node,
      from: node.from,
      to: node.to,
      binds: [...new Set([...declared, ...callables.keys()])],
      uses: isImport
        ? []
        : within(node)
            .filter(isUse)
            .map(text)
            .filter((used) => !own.some(({ name }) => name === used)),
      callables,
      imports: isImport ? /["']([^"']+)/.exec(text(node))?.[1] : undefined,
      actsOn: node.name === "ExpressionStatement" ? /^[\p{ID_Continue}$]+/u.exec(text(node))?.[0] : undefined,
    };
  }

  return childrenOf(typescript.parse(source).topNode)
    .filter(({ name }) => !name.endsWith("Comment"))
    .map(statementOf);
}
