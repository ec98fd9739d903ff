import type { SyntaxNode } from "@lezer/common";
import type { Edit as Patch } from "../../source/tree.ts";
import { type Edit, insertionAt, type Suspect } from "./suspects.ts";

const FURTHEST_MOVE = 4;
/** As in `total = 0`, or `rows = []`. */
const RESET = /^(?:let |var )?\s*(\w+)\s*= *(0|0\.0|\[\]);?$/;
/** The test of a search for the best, as in `error < lowest`. */
const BETTER = /^if \(?(\w+(?:\[\w+\])?) [<>]=? (\w+)\)?/;

/** Statements moved into a loop or a branch, out of one or past their neighbours, and those that are often forgotten. */
export function statementEditsIn(suspect: Suspect): Edit[] {
  const { source, nodes, isPython } = suspect;
  const isStatement = (node: SyntaxNode | null): boolean => node?.type.is("Statement") ?? false;
  const statements = nodes.filter(
    (node) => isStatement(node) && /^(Body|Block)$/.test(node.parent?.name ?? ""),
  );
  // A Python block ends with its line break.
  const textOf = (node: SyntaxNode): string => suspect.text(node).trimEnd();
  const newLineAt = ({ from }: SyntaxNode): string =>
    `\n${source.slice(source.lastIndexOf("\n", from) + 1, from).replace(/\S/g, " ")}`;
  const before = (node: SyntaxNode, text: string): Patch => insertionAt(node.from, text + newLineAt(node));

  const moves = statements.flatMap((node, i) => {
    const removal = { from: node.from, to: node.from + textOf(node).length, text: isPython ? "pass" : ";" };
    const others = statements.filter(({ from }) => from < node.from || removal.to <= from);
    return others.slice(Math.max(0, i - FURTHEST_MOVE), i + FURTHEST_MOVE).flatMap((other) => {
      const text = textOf(node).replaceAll(newLineAt(node), newLineAt(other));
      const after = isStatement(other.nextSibling)
        ? []
        : [insertionAt(other.from + textOf(other).length, newLineAt(other) + text)];
      return [before(other, text), ...after].map(
        (insertion): Edit => ({ node, patches: [removal, insertion], kind: "move" }),
      );
    });
  });
  const resets = statements.flatMap((first, i) => {
    const [, name, value] = RESET.exec(textOf(first)) ?? [];
    const later = statements.slice(i + 1).filter((node) => name && textOf(node).split(/\W+/).includes(name));
    return later.map(
      (node): Edit => ({ node, patches: [before(node, `${name} = ${value};`)], kind: "addition" }),
    );
  });
  const records = statements.flatMap((node): Edit[] => {
    const [, candidate, best] = BETTER.exec(textOf(node.parent?.parent ?? node)) ?? [];
    return best ? [{ node, patches: [before(node, `${best} = ${candidate};`)], kind: "addition" }] : [];
  });
  const branches = statements
    .filter(({ name, prevSibling }) => name === "IfStatement" && prevSibling?.name === name)
    .map((node) => ({ node, patches: [insertionAt(node.from, isPython ? "el" : "else ")] }));
  return [...records, ...branches, ...resets, ...moves];
}
