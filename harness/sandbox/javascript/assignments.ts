import type { AnyNode, Program } from "acorn";
import type { Assignment, Watchable } from "./code.ts";
import { boundNames, isFunction, positionOf, walk } from "./syntax.ts";

const CHANGES_ITS_OBJECT = /^(push|pop|shift|unshift|splice|sort|reverse|fill|set|add)$/;

function rootsOf(target: AnyNode): string[] {
  if (target.type === "MemberExpression") return rootsOf(target.object);
  return target.type === "Identifier" || target.type === "ArrayPattern" || target.type === "ObjectPattern"
    ? boundNames(target)
    : [];
}

/** What a statement gives a value to, apart from what happens in its blocks. */
function namesSetBy(node: AnyNode): string[] {
  switch (node.type) {
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => boundNames(id));
    case "ExpressionStatement":
      return namesSetBy(node.expression);
    case "AssignmentExpression":
      return rootsOf(node.left);
    case "UpdateExpression":
      return rootsOf(node.argument);
    case "CallExpression": {
      const { callee } = node;
      const method = callee.type === "MemberExpression" ? Object(callee.property).name : "";
      return CHANGES_ITS_OBJECT.test(method) ? rootsOf(callee) : [];
    }
    case "IfStatement":
      return namesSetBy(node.consequent);
    case "ForStatement":
    case "ForOfStatement":
    case "WhileStatement":
      return namesSetBy(node.body);
    default:
      return [];
  }
}

function assignmentsIn(whole: AnyNode): Assignment[] {
  const found: Assignment[] = [];
  const add = (node: AnyNode, end: number, names = namesSetBy(node)): void => {
    for (const name of names) found.push({ ...positionOf(node), name, end: end - whole.start });
  };
  walk(whole, (node) => {
    if (node.type === "BlockStatement") for (const statement of node.body) add(statement, statement.end);
    const counter = node.type === "ForStatement" ? node.init : node.type === "ForOfStatement" && node.left;
    const { body } = Object(node);
    if (counter && body.type === "BlockStatement") add(counter, body.start + 1);
    // A callback's parameters are the counters of its loop.
    if (node !== whole && "params" in node && body.type === "BlockStatement")
      add(node, body.start + 1, node.params.flatMap(boundNames));
  });
  return found.sort((a, b) => a.end - b.end);
}

function functionsIn(node: AnyNode | null | undefined): AnyNode[] {
  if (node?.type === "ExportNamedDeclaration") return functionsIn(node.declaration);
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(({ init }) => functionsIn(init));
  return node && isFunction(node) ? [node] : [];
}

/** The top-level functions, with the places at which their variables can be read. */
export function watchablesIn({ body }: Program, source: string): Watchable[] {
  return body
    .flatMap(functionsIn)
    .map((node) => ({ text: source.slice(node.start, node.end), assignments: assignmentsIn(node) }));
}
