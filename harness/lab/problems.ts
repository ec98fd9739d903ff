import { distance } from "fastest-levenshtein";
import { DateTime, IANAZone } from "luxon";
import { unknownName } from "../nearest-name.ts";
import { builtInContents } from "../paper/built-in.ts";
import { LEAKS } from "../programs/leaks/mistakes.ts";
import { LIBRARIES } from "../sandbox/javascript/code.ts";
import { deadlineOf, tierEnd } from "../scoring/late.ts";
import type { Lab } from "./lab.ts";

const NICKNAMES = new Map([
  ["np", "numpy"],
  ["pd", "pandas"],
  ["sp", "scipy"],
  ["scikit-learn", "sklearn"],
]);

/** A misspelt library would forbid nothing. Other names pass, since the standard library has many. */
export function forbiddenProblem({ forbidden, allowedImports }: Lab): string | undefined {
  const known = [...allowedImports, ...LIBRARIES];
  for (const [i, dotted] of forbidden.entries()) {
    const [library] = dotted.split(".");
    const meant = NICKNAMES.get(library) ?? known.find((name) => distance(name, library) === 1);
    if (meant && !known.includes(library))
      return `forbidden.${i}: ${unknownName("library", library, known, meant)}`;
  }
  return undefined;
}

/** A misspelt id would give nobody the credit that it promises. `files` are those in mistakes/, by id. */
export function mistakesProblem(lab: Lab, files: Map<string, unknown> = new Map()): string | undefined {
  const hasBuiltIn = lab.program || lab.checks.some(({ design }) => !design);
  const ids = Object.keys(lab.mistakes ?? {});
  const known = [
    ...files.keys(),
    ...(lab.program ? Object.keys(LEAKS) : []),
    ...(hasBuiltIn && ids.length > 0 ? Object.keys(builtInContents().mistakes) : []),
  ];
  const stray = ids.find((id) => !known.includes(id));
  if (stray === undefined) return undefined;
  const offer = lab.folder ? ` A mistake of your own needs its file, such as mistakes/${stray}.py.` : "";
  return `mistakes.${stray}: ${unknownName("mistake", stray, known)}${offer}`;
}

/** The first thing wrong with the due date and late tiers, with the path of its field. */
export function scheduleProblem({ timeZone, due, late }: Lab): string | undefined {
  if (timeZone !== undefined && !IANAZone.isValidZone(timeZone)) {
    return `timeZone: "${timeZone}" is not an IANA time zone such as America/Toronto.`;
  }
  if (due !== undefined && timeZone === undefined)
    return "timeZone: a due date needs one, such as America/Toronto.";

  const notADate = (field: string, text: string): string =>
    `${field}: "${text}" is not a date such as 2027-01-29T23:30.`;
  if (due !== undefined && !isDate(due)) return notADate("due", due);
  const deadline = due === undefined ? undefined : deadlineOf(due, { timeZone });

  let previous = deadline;
  for (const [i, tier] of late.entries()) {
    const { until, days } = tier;
    if (until !== undefined && days !== undefined) return `late.${i}: give "until" or "days", not both.`;
    if (until === undefined && days === undefined) {
      if (i < late.length - 1) return `late.${i}: only the last tier may have no end.`;
      continue;
    }
    if (until !== undefined && !deadline) return `due: late.${i}.until has no due date to follow.`;
    if (until !== undefined && !isDate(until)) return notADate(`late.${i}.until`, until);
    const end = deadline && tierEnd(tier, deadline, { timeZone });
    if (end && previous && end <= previous)
      return `late.${i}: it must end after ${i ? `late.${i - 1}` : "the due date"}.`;
    previous = end;
  }
  return undefined;
}

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d([T ]|$)/.test(text) && DateTime.fromISO(text.replace(" ", "T")).isValid;
}
