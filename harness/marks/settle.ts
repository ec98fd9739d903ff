import { groupBy } from "../collections.ts";
import type { Decision, Dossier } from "../store/schemas.ts";
import { MARKS_FILE } from "../store/store.ts";
import { basisOf, type Claim, claimOf, fieldOf, sheetClaim } from "./claims.ts";
import { type Context, decisionsOf } from "./decisions.ts";
import { type Edit, type Entry, FILE, MEND, NOTE, standing } from "./entries.ts";
import type { Marks } from "./marks.ts";

/** How a marker has changed what is run. */
export interface Amendment {
  entry?: string;
  edits: Edit[];
}

/** Everything that people have decided for one student, in marks.csv and in the markers' files. */
export interface Settled {
  marks: Marks;
  /** What they were read against. */
  context: Context;
  /** By field, every claim that stands. */
  claims: Map<string, Claim[]>;
  /** The claims that gave `marks`, and every note and confirmation. */
  counting: Claim[];
  /** What gives no mark until somebody enters it anew. No confirmation releases these. */
  disputes: Array<{ field: string; reason: string }>;
  amendment?: Amendment;
  flags: string[];
  record: Pick<Dossier, "decisions" | "bound">;
}

/** Several of these can all be right. */
const ADDING_UP = [NOTE, "comment", "confirm"];

/** `live` are the student's entries that nobody has undone. */
export function settle(row: Marks, live: Entry[], context: Context): Settled {
  const { columns } = context;
  const decisions = decisionsOf(row, context);
  const replaced = new Set(live.flatMap(({ replaces = [] }) => replaces));
  const cells = decisions.map(sheetClaim);
  const entries = groupBy(standing(live), (entry) => fieldOf(entry, columns));
  const unbound = live.filter((entry) => entry.work === undefined && entry.set !== undefined);
  const bound = Object.fromEntries(unbound.map((entry) => [entry.id, basisOf(entry, context)]));
  const settled: Settled = {
    marks: {},
    context,
    claims: new Map(),
    counting: [],
    disputes: [],
    flags: cells.filter(({ entry }) => replaced.has(entry.id)).map(({ decision }) => replacedFlag(decision)),
    record: { decisions, ...(unbound.length > 0 && { bound }) },
  };
  for (const field of new Set([...columns.map(({ header }) => header), ...entries.keys()])) {
    const claims = [
      ...cells.filter(({ entry }) => entry.set === field && !replaced.has(entry.id)),
      ...(entries.get(field) ?? []).flatMap((entry) => claimOf(entry, settled.marks, context) ?? []),
    ];
    if (claims.length > 0) settleField(settled, field, claims);
  }
  return withAmendment(settled);
}

function settleField(settled: Settled, field: string, claims: Claim[]): void {
  const { columns, work } = settled.context;
  settled.claims.set(field, claims);
  const column = columns.find(({ header }) => header === field);
  const addsUp = ADDING_UP.includes(field);
  const reason = claims.find(({ problem }) => problem)?.problem ?? (addsUp ? undefined : conflict(claims));
  if (reason) {
    settled.disputes.push({ field, reason });
    return;
  }
  // Of claims that agree, one that was made for the present work vouches for the rest.
  const worth = ({ decision, items, entry }: Claim): number =>
    4 * Number(decision.work === work) +
    2 * Number(decision.outOf === column?.outOf) +
    Number(items.length > 0 || entry.reason !== undefined);
  const [best] = claims.toSorted((a, b) => worth(b) - worth(a));
  settled.counting.push(...(addsUp ? claims : [best]));
  if (!column) return;
  const texts = new Set(claims.map(({ decision }) => decision.value));
  settled.marks = column.put(
    field === "comment" ? [...texts].join("\n\n") : best.decision.value,
    settled.marks,
  );
  if (column.fits?.(settled.marks) === false) {
    const reason = `The points entered for ${field} disagree with those entered for its checks. Clear one of them.`;
    settled.disputes.push({ field, reason });
  }
}

function conflict(claims: Claim[]): string | undefined {
  const differ = (of: (claim: Claim) => unknown[]): boolean =>
    new Set(claims.flatMap(of).map((each) => JSON.stringify(each))).size > 1;
  const isConflict =
    differ(({ decision, entry }) => [[decision.value, entry.edits]]) ||
    differ(({ items }) => (items.length > 0 ? [items.map(({ id }) => id)] : []));
  if (!isConflict) return undefined;
  const sides = claims.map(({ entry, decision }) => `${entry.by} has "${decision.value}"`);
  return `The entries for ${claims[0].decision.column} are in conflict: ${sides.join(", and ")}. Keep one.`;
}

function replacedFlag({ column, value }: Decision): string {
  return `The "${value}" under "${column}" in ${MARKS_FILE} was replaced by a marker's entry, and does not count.`;
}

/** One that was made for other work is not tried on this work. */
function withAmendment(settled: Settled): Settled {
  const { work } = settled.context;
  const [file, mend] = [FILE, MEND].map((field) =>
    settled.counting.find(({ decision }) => decision.column === field && decision.work === work),
  );
  if (!file && !mend) return settled;
  const entry = file && String(file.decision.value);
  const edits = mend?.entry.edits ?? [];
  const mended = mend && { edits, deduction: Number(mend.decision.value), reason: mend.entry.reason };
  return { ...settled, amendment: { entry, edits }, marks: { ...settled.marks, ...(mended && { mended }) } };
}
