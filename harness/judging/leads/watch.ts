import type { SyntaxNode } from "@lezer/common";
import type { Rewrite } from "../../sandbox/contract.ts";
import { HOOKS, type Telling } from "../../sandbox/javascript/code.ts";
import { childrenOf, within } from "../../source/tree.ts";
import { isSet, localsOf } from "./names.ts";
import { insertionAt, type Suspect } from "./suspects.ts";

const INNER = /^(Block|ParamList|ForSpec|For(In|Of)Spec)$/;

/** The suspect, made to report its variables. Python watches the code as it is written. */
export function watched(suspect: Suspect): Rewrite {
  if (suspect.isPython) return suspect.rewritten([]);
  const locals = localsOf(suspect);
  const see = (place: SyntaxNode, names: SyntaxNode[], tells: Telling): string =>
    [...new Set(names.map((node) => suspect.text(node)))]
      .filter((name) => locals.has(name))
      .map(
        (name) => `;${HOOKS}.see(${JSON.stringify(suspect.locate(place))},"${name}",()=>${name},"${tells}");`,
      )
      .join("");

  const patches = suspect.nodes
    .filter(({ name }) => name === "Block")
    .flatMap((block) => {
      const head =
        block.parent?.getChild("ParamList") ??
        (/Spec$/.test(block.prevSibling?.name ?? "") ? block.prevSibling : null);
      const counters = head ? within(head).filter(({ name }) => name === "VariableDefinition") : [];
      const isOutermost = !suspect.nodes.some(
        ({ name, from, to }) => name === "Block" && from < block.from && block.to < to,
      );
      const statements = childrenOf(block).filter(({ type }) => type.is("Statement"));
      return [
        // A callback's parameters are the counters of its loop. The function's own are the call, which is shown.
        insertionAt(block.from + 1, head ? see(head, counters, isOutermost ? "never" : "always") : ""),
        ...statements.map((statement) => {
          const nodes = within(statement, INNER);
          // Whatever a statement names, it may have changed in place, as `sort` and `splice` do.
          const names = nodes.filter(({ name }) => name === "VariableName");
          const isSimple = nodes.every(({ name }) => name !== "Block") || !/Statement$/.test(statement.name);
          return insertionAt(
            statement.to,
            see(statement, nodes.filter(isSet), "always") +
              (isSimple ? see(statement, names, "if changed") : ""),
          );
        }),
      ];
    });
  return suspect.rewritten(patches);
}
