import { placeOf } from "../../reports/view/wording.ts";
import type { Location } from "../../sandbox/outcome.ts";
import { isNotebook } from "../../source/language.ts";
import { readNotebook } from "../../source/notebook.ts";
import { outlineOf } from "../../source/outline/outline-of.ts";
import { locationIn, type Reading, sameName, type Unit, withPlainLineEnds } from "../../source/reading.ts";

export interface Explanation {
  message: string;
  location?: Location;
}

const DEFINITION =
  /^(?<lead>[ \t`]*)(?<comment>(?:#|\/\/)[ \t]*)?(?:export )?(?:async )?(?:def|class|function|const|let|var) +(?<name>[\w$]+) *[(:={<]/;

/** The first line of the unit that seems to define the step, with what stands before it. */
function definitionIn(
  unit: Unit,
  step: string,
): { location: Location; lead: string; comment?: string } | undefined {
  return unit.source.split("\n").flatMap((text, i) => {
    const { lead = "", comment, name = "" } = DEFINITION.exec(text)?.groups ?? {};
    return sameName(name, step) ? { location: locationIn(unit, i + 1), lead, comment } : [];
  })[0];
}

function isAnswer(code: string, step: string, reading: Reading): boolean {
  const { definitions } = outlineOf({ path: reading.isPython ? "unit.py" : "unit.ts", text: code });
  return definitions.some(({ name, isStub }) => sameName(name, step) && !isStub);
}

/** A handout's text cells show signatures too, so the definition must give something back. */
export function answerInTextCell(step: string, reading: Reading): Explanation | undefined {
  const cells = reading.entries
    .filter(({ path }) => isNotebook(path))
    .flatMap(({ path, text }) =>
      ["markdown", "raw"].flatMap((type) => {
        const notebook = readNotebook(text, type);
        return "cells" in notebook ? notebook.cells.map((cell) => ({ ...cell, file: path })) : [];
      }),
    );
  for (const cell of cells) {
    const source = withPlainLineEnds(cell.source);
    const found = definitionIn({ ...cell, source }, step);
    if (!found || found.comment) continue;
    const [code] = source
      .split("\n")
      .slice(found.location.line - 1)
      .join("\n")
      .slice(found.lead.length)
      .split("```");
    if (!/\breturn +(?!None|\.\.\.)[^\s]|=>|\bself\.\w+ *=/.test(code) || !isAnswer(code, step, reading))
      continue;
    const message = `Your answer is in cell ${cell.cell}, which is a text cell, so it never runs. Change that cell's type to Code.`;
    return { message, location: found.location };
  }
  return undefined;
}

export function answerReplacedByStub(step: string, reading: Reading): Explanation | undefined {
  // A variable of that name may well be the starter's own.
  const definitions = reading.definitionsOf(step).filter(({ callables }) => callables.size > 0);
  const stub = definitions.pop();
  const earlier = definitions.findLast(({ code }) => code !== stub?.code && isAnswer(code, step, reading));
  if (!stub || !earlier) return undefined;
  return {
    message: `Your answer at ${placeOf(earlier.location)} does not count, because this stub comes after it and replaces it. Delete the stub.`,
    location: stub.location,
  };
}

export function answerOutOfReach(step: string, reading: Reading): Explanation | undefined {
  const found = reading.entries
    .flatMap((file) => reading.unitsOf(file))
    .flatMap((unit) => definitionIn(unit, step) ?? [])
    .find(({ lead, comment }) => lead || comment);
  if (!found) return undefined;
  const message = found.comment
    ? "Its definition is commented out."
    : "Its definition is inside something else, where the lab cannot reach it. Move it to the top level.";
  return { message, location: found.location };
}
