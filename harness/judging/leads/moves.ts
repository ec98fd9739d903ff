import type { SyntaxNode } from "@lezer/common";
import type { Edit, Suspect } from "./suspects.ts";

const FURTHEST = 4;

/** Each statement moved into a loop or a branch, out of one, or past its neighbours. */
export function movesIn(suspect: Suspect): Edit[] {
  const { source, nodes, isPython } = suspect;
  const statements = nodes.filter(
    ({ type, parent }) => type.is("Statement") && /^(Body|Block)$/.test(parent?.name ?? ""),
  );
  const newLineAt = ({ from }: SyntaxNode): string =>
    `\n${source.slice(source.lastIndexOf("\n", from) + 1, from).replace(/\S/g, " ")}`;
  // A Python block ends with its line break.
  const endOf = (node: SyntaxNode): number => node.from + suspect.text(node).trimEnd().length;

  return statements.flatMap((node, i) => {
    const removal = { from: node.from, to: endOf(node), text: isPython ? "pass" : ";" };
    const others = statements.filter(({ from }) => from < node.from || removal.to <= from);
    return others.slice(Math.max(0, i - FURTHEST), i + FURTHEST).flatMap((other) => {
      const text = suspect.text(node).trimEnd().replaceAll(newLineAt(node), newLineAt(other));
      const before = { from: other.from, to: other.from, text: text + newLineAt(other) };
      const after = { from: endOf(other), to: endOf(other), text: newLineAt(other) + text };
      const insertions = other.nextSibling?.type.is("Statement") ? [before] : [before, after];
      return insertions.map((insertion): Edit => ({ node, patches: [removal, insertion], isMove: true }));
    });
  });
}
