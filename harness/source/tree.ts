import type { SyntaxNode } from "@lezer/common";

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The node and all below it, apart from what lies under those that `stopsAt` names. */
export function within(node: SyntaxNode, stopsAt: RegExp = /^$/): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (parent: SyntaxNode): void => {
    nodes.push(parent);
    if (!stopsAt.test(parent.name)) childrenOf(parent).forEach(visit);
  };
  visit(node);
  return nodes;
}

/** The nodes between each comma and the next, without the brackets. */
export function itemsOf(list: SyntaxNode | null | undefined): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of childrenOf(list)) {
    if (child.name === ",") items.push([]);
    else if (!/^[()]$|Comment$/.test(child.name)) items.at(-1)?.push(child);
  }
  return items.filter((item) => item.length > 0);
}

/** Whether it reads a name, in either language: not a keyword argument or a decorator's attribute. `{ name }` reads that name. */
export function isUse({ name, parent, prevSibling, nextSibling }: SyntaxNode): boolean {
  if (name === "PropertyDefinition") return parent?.name === "Property" && !nextSibling;
  if (name !== "VariableName") return name === "TypeName";
  return prevSibling?.name !== "." && !(parent?.name === "ArgList" && nextSibling?.name === "AssignOp");
}

export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  text: string;
}

export const textOf = (span: Span | null | undefined, source: string): string =>
  span ? source.slice(span.from, span.to) : "";

/** The source, or a part of it, with some changes. An edit that starts inside an earlier one only lengthens it. */
export function edited(
  source: string,
  edits: Edit[],
  { from = 0, to = source.length }: Partial<Span> = {},
): string {
  let [text, end] = ["", from];
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    if (edit.from >= end) text += source.slice(end, edit.from) + edit.text;
    end = Math.max(end, edit.to);
  }
  return text + source.slice(end, to);
}
