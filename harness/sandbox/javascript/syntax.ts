import type { AnyNode, BlockStatement, CallExpression, NewExpression, Pattern } from "acorn";

export function childrenOf(node: AnyNode): AnyNode[] {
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

export function functionsDeclaredBy(node: AnyNode): string[] {
  if (node.type === "FunctionDeclaration") return boundNames(node.id);
  if (node.type !== "VariableDeclaration") return [];
  return node.declarations.flatMap(({ id, init }) => (init && isFunction(init) ? boundNames(id) : []));
}

const LOOP = /^(For|While|DoWhile)/;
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
