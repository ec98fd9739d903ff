import type { SyntaxNode } from "@lezer/common";

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The node and all below it, apart from what lies under those that `stopsAt` names. */
export function within(node: SyntaxNode, stopsAt: RegExp = /^$/): SyntaxNode[] {
  return [
    node,
    ...(stopsAt.test(node.name) ? [] : childrenOf(node).flatMap((child) => within(child, stopsAt))),
  ];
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
