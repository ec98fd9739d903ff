import type { SyntaxNode } from "@lezer/common";
import { distance } from "fastest-levenshtein";
import { childrenOf } from "../../source/tree.ts";
import type { Suspect } from "./suspects.ts";

const ASSIGNS = /^(AssignOp|Equals)$/;

/** Whether a name is given a value here, as a parameter, a loop's variable or the target of `=`. */
export function isSet(node: SyntaxNode): boolean {
  const { name, parent } = node;
  if (name !== "VariableName" || !parent) return name === "VariableDefinition";
  if (parent.name === "ParamList") return !ASSIGNS.test(node.prevSibling?.name ?? "");
  if (parent.name === "TupleExpression") return isTarget(parent);
  return parent.name !== "ArgList" && isTarget(node);
}

export function isTarget({ parent, from }: SyntaxNode): boolean {
  if (!parent || !/^(Assign|ForStatement)|Comprehension/.test(parent.name)) return false;
  const siblings = childrenOf(parent);
  if (parent.name.startsWith("Assign"))
    return siblings.some((sign) => sign.from > from && ASSIGNS.test(sign.name));
  return siblings.findLast((word) => word.from < from && /^(for|in)$/.test(word.name))?.name === "for";
}

/** The first place at which each of its own variables is set. */
export function localsOf(suspect: Suspect): Map<string, SyntaxNode> {
  const locals = new Map<string, SyntaxNode>();
  for (const node of suspect.nodes.filter(isSet)) {
    const name = suspect.text(node);
    if (name !== suspect.name && !name.startsWith("_") && !locals.has(name)) locals.set(name, node);
  }
  return locals;
}

/** The variables and parameters that nothing reads. To add to a list of one's own is not to read it. */
export function unusedIn(suspect: Suspect): SyntaxNode[] {
  const locals = localsOf(suspect);
  const isOnlyFilled = (node: SyntaxNode): boolean =>
    locals.get(suspect.text(node))?.nextSibling?.nextSibling?.name === "ArrayExpression" &&
    /^\w+\.(append|push)$/.test(suspect.text(node.parent));
  const read = suspect.nodes
    .filter((node) => /^(VariableName|PropertyDefinition)$/.test(node.name))
    .filter((node) => !isSet(node) && !isKey(node) && !isOnlyFilled(node))
    .map((node) => suspect.text(node));
  return [...locals].flatMap(([name, node]) => (read.includes(name) || isCounter(node) ? [] : node));
}

/** Those of them that nothing else could read: not a class's, an outer one, or one that a string may name. */
export function surelyUnusedIn(suspect: Suspect): SyntaxNode[] {
  if (/\b(eval|exec|locals|vars|query)\(/.test(suspect.text(suspect.node))) return [];
  return unusedIn(suspect).filter((node) => {
    let scope = node.parent;
    while (scope && !/^(ParamList|Block|(Function|Class)Definition)$/.test(scope.name)) scope = scope.parent;
    // A parameter does not count, since a lab may give a step an argument that it should ignore.
    return suspect.isPython
      ? scope?.name === "FunctionDefinition"
      : scope?.name === "Block" && node.name === "VariableDefinition";
  });
}

/** A loop or a callback often has no need of its own. */
const isCounter = ({ parent }: SyntaxNode): boolean =>
  /^(ForStatement|ForOfSpec|\w*Comprehension\w*)$/.test(parent?.name ?? "") ||
  parent?.parent?.parent?.name === "ArgList";

/** The `axis` of `axis=0`, or the `a` of `{ a: 1 }`. */
export function isKey({ parent, nextSibling }: SyntaxNode): boolean {
  return /^(ArgList AssignOp|Property :)$/.test(`${parent?.name} ${nextSibling?.name}`);
}

export function isAlike(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => name.toLowerCase());
  return first.startsWith(second) || second.startsWith(first) || distance(first, second) <= a.length / 2;
}
