import { PARTS } from "../../source/siblings.ts";
import type { Editor } from "./edits.ts";
import { statementEditsIn } from "./statements.ts";
import type { Edit } from "./suspects.ts";

/** The edits of one suspect, in rounds. Each round is likelier to hold a cure, for its size, than the next. */
export const ROUNDS: Array<(editor: Editor) => Edit[]> = [
  (editor) => [
    ...editor.traps(),
    ...editor.words(),
    ...editor.resultsKept(),
    ...editor.otherParts(),
    ...editor.keywordsCopied(),
  ],
  (editor) => [...editor.otherNames(true), ...editor.leftOut(), ...editor.regrouped(), ...editor.swapped()],
  (editor) => [...editor.otherNames(false), ...statementEditsIn(editor.suspect)],
  (editor) =>
    twice(editor, [...editor.traps(), ...editor.words(), ...editor.leftOut(), ...editor.otherNames(true)]),
  (editor) => [...editor.withUnused(), ...editor.furtherArguments(), ...editor.otherHelpers()],
  (editor) => [...editor.wrapped(), ...editor.shortened()],
  (editor) => [
    ...editor.callsAdded(),
    ...twice(editor, [...editor.callsAdded(), ...editor.otherNames(false)]),
  ],
  (editor) => [...editor.borrowed(), ...editor.withNeighbours()],
  (editor) => editor.combined(),
];

/** One slip is often made twice, as for the training and the validation rows. */
function twice({ suspect }: Editor, edits: Edit[]): Edit[] {
  const alike = new Map<string, Edit[]>();
  for (const edit of edits) {
    const [{ from, to, text }] = edit.patches;
    const [before, after] = [suspect.source.slice(from, to), text].map(
      (code): string[] => code.match(/\w+|\S/g) ?? [],
    );
    const change = [
      before.filter((word) => !after.includes(word)),
      after.filter((word) => !before.includes(word)),
    ];
    const key = JSON.stringify([edit.node.name, change]).replace(new RegExp(PARTS, "g"), "");
    alike.set(key, [...(alike.get(key) ?? []), edit]);
  }
  return [...alike.values()].flatMap((group) =>
    group.flatMap(({ node, patches }, i) => {
      const next = group.slice(i + 1).find((other) => other.patches[0].from >= patches[0].to);
      return next ? { node, patches: [...patches, ...next.patches] } : [];
    }),
  );
}
