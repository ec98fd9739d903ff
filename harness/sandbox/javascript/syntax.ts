import type {
  AnyNode,
  BlockStatement,
  CallExpression,
  Identifier,
  Literal,
  NewExpression,
  Pattern,
  Program,
} from "acorn";
import type { Position } from "./code.ts";

const LOOP = /^(For|While|DoWhile)/;

export function positionOf(node: AnyNode): Position {
  return { line: node.loc?.start.line ?? 1, column: node.loc?.start.column ?? 0 };
}

function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) for (const item of value) item && children.push(item);
    else if (typeof value?.type === "string") children.push(value);
  }
  return children;
}

/** Visits children before their parent. */
export function walk(node: AnyNode, visit: (node: AnyNode) => void): void {
  for (const child of childrenOf(node)) walk(child, visit);
  visit(node);
}

export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => boundNames(part.type === "Property" ? part.value : part));
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "RestElement":
      return boundNames(pattern.argument);
    case "AssignmentPattern":
      return boundNames(pattern.left);
    default:
      return [];
  }
}

export function isFunction(node: AnyNode): boolean {
  return /^(Arrow)?Function/.test(node.type);
}

/** The bodies of the functions that lie in no other function. */
export function outermostBodies(node: AnyNode): BlockStatement[] {
  if (!isFunction(node)) return childrenOf(node).flatMap(outermostBodies);
  return childrenOf(node).filter((child) => child.type === "BlockStatement");
}

/** The bodies of the outermost functions that are called at once, or handed to one that is, as in UMD. */
export function bodiesRunAtOnce(node: AnyNode): BlockStatement[] {
  if (isFunction(node) || /^Class/.test(node.type) || LOOP.test(node.type)) return [];
  if (node.type !== "CallExpression") return childrenOf(node).flatMap(bodiesRunAtOnce);
  const { callee } = node;
  // Also `(function () {}).call(this)`.
  const called = callee.type === "MemberExpression" ? callee.object : callee;
  if (!isFunction(called)) return childrenOf(node).flatMap(bodiesRunAtOnce);
  return [called, ...node.arguments].filter(isFunction).flatMap(outermostBodies);
}

export function functionsDeclaredBy(node: AnyNode): string[] {
  if (node.type === "FunctionDeclaration") return boundNames(node.id);
  if (node.type !== "VariableDeclaration") return [];
  return node.declarations.flatMap(({ id, init }) => (init && isFunction(init) ? boundNames(id) : []));
}

const CHEAP_CALLEE = /^(require|createRequire|Math|Object|Number|Symbol|Map|Set|WeakMap|__\w+)$/;

/** True when running this calls none of the program's own functions and loops over nothing. */
export function isDefinition(node: AnyNode): boolean {
  if (isFunction(node)) return true;
  if (LOOP.test(node.type)) return false;
  if ((node.type === "CallExpression" || node.type === "NewExpression") && !isCheapCall(node)) return false;
  return childrenOf(node).every(isDefinition);
}

function isCheapCall({ callee }: CallExpression | NewExpression): boolean {
  // Enums and namespaces compile to functions that are called at once.
  if ("body" in callee && isFunction(callee)) return isDefinition(callee.body);
  const root = callee.type === "MemberExpression" ? callee.object : callee;
  return root.type === "Identifier" && CHEAP_CALLEE.test(root.name);
}

export function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

/** A module may live inside a function: UMD, a factory, a TypeScript namespace. */
export function isWrapper({ body }: BlockStatement): boolean {
  return body.flatMap(functionsDeclaredBy).length >= 2;
}

export function isDirective(node: AnyNode): boolean {
  return "directive" in node;
}

export function afterDirectives({ body, start }: BlockStatement): number {
  return body.findLast(isDirective)?.end ?? start + 1;
}

/** The exported names that could be assigned again. */
export function exportedVariables({ body }: Program): Set<string> {
  const variablesOf = (node: AnyNode | null | undefined): string[] =>
    node?.type === "VariableDeclaration" && node.kind !== "const"
      ? node.declarations.flatMap(({ id }) => boundNames(id))
      : [];
  const variables = new Set(body.flatMap(variablesOf));
  const exports = body.filter((node) => node.type === "ExportNamedDeclaration");
  return new Set(
    exports.flatMap(({ declaration, specifiers }) => [
      ...variablesOf(declaration),
      ...specifiers.map(({ local }) => nameOf(local)).filter((name) => variables.has(name)),
    ]),
  );
}

export function assignedNames(node: AnyNode): string[] {
  if (node.type === "AssignmentExpression") return boundNames(node.left);
  return node.type === "UpdateExpression" && node.argument.type === "Identifier" ? [node.argument.name] : [];
}
