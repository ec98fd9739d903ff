import { UsageError } from "../errors.ts";
import type { Basis, Decision } from "../store/schemas.ts";
import { MARKS_FILE } from "../store/store.ts";
import { type MarksColumn, meaningsOf } from "./columns.ts";
import { basisNow, type Context } from "./decisions.ts";
import { type Entry, FILE, isBlank, MEND, NOTE } from "./entries.ts";
import type { Marks } from "./marks.ts";
import { pointsBy, type RubricItem } from "./rubric.ts";

/** What one person, or marks.csv, says of one thing. */
export interface Claim {
  entry: Entry;
  decision: Decision;
  items: RubricItem[];
  /** Why it gives no mark as it stands. */
  problem?: string;
}

/** Its id follows its value, so a new cell is never taken for one that a marker replaced. */
export function sheetClaim(decision: Decision): Claim {
  const { column, value } = decision;
  return {
    entry: { id: `${MARKS_FILE}: ${column} ${value}`, by: MARKS_FILE, set: column, value },
    decision,
    items: [],
  };
}

/** As the columns of marks.csv spell it, where it is one of them. */
export function fieldOf({ set = "" }: Entry, columns: MarksColumn[]): string {
  const headers = columns.map(({ header }) => header);
  const [header = set, rival] = meaningsOf(set, headers);
  return rival === undefined ? header : set;
}

/** A line that does not say what it was made for is tied to it as a cell of marks.csv is. */
export function basisOf(entry: Entry, context: Context): Basis {
  const { columns, work, dossier } = context;
  const field = fieldOf(entry, columns);
  const column = columns.find(({ header }) => header === field);
  if (column?.isPersonal) return {};
  const taken = dossier?.bound?.[entry.id] ?? basisNow(field, column?.outOf, context);
  return {
    work: entry.work ?? taken.work ?? work,
    outOf: column?.outOf === undefined ? undefined : (entry.outOf ?? taken.outOf),
    holds: entry.holds ?? taken.holds,
  };
}

/** Undefined for an entry that only withdraws others. `marks` are those that were read before it. */
export function claimOf(entry: Entry, marks: Marks, context: Context): Claim | undefined {
  if (isBlank(entry)) return undefined;
  const field = fieldOf(entry, context.columns);
  const column = context.columns.find(({ header }) => header === field);
  const decision = { ...basisOf(entry, context), column: field, value: entry.value ?? "" };
  const claim: Claim = { entry, decision, items: [] };
  const refused = (problem: string): Claim => ({ ...claim, problem });
  if (field === MEND && !(Number(entry.value ?? 0) >= 0))
    return refused(`${entry.by}'s deduction "${entry.value}" is not a number from 0.`);
  if ([NOTE, FILE, MEND].includes(field)) return claim;
  if (!column) return refused(`${entry.by} has set "${field}", which this lab does not have. Undo that.`);

  const rubric = column.mark === undefined ? undefined : context.rubrics.get(column.mark);
  const wanted = (entry.items ?? []).filter((id) => !rubric?.removed.includes(id));
  claim.items = rubric?.items.filter(({ id }) => wanted.includes(id)) ?? [];
  const unknown = wanted.find((id) => !claim.items.some((item) => item.id === id));
  if (unknown) return refused(`${entry.by} gave the item "${unknown}", which the rubric of ${field} lacks.`);
  if (decision.value === "") {
    if (!rubric || wanted.length === 0) return undefined;
    decision.value = pointsBy(rubric, claim.items);
    const disputed = [rubric.start, ...claim.items].find(({ isDisputed }) => isDisputed);
    const versions = disputed?.versions.map(
      ({ by, value, reason }) => `${by} has ${value} "${reason ?? ""}"`,
    );
    return versions ? refused(`An item of ${field} is in conflict: ${versions.join(", and ")}.`) : claim;
  }
  // Points above a maximum that has since been lowered have a hold of their own.
  const isPlain = typeof decision.value === "number" && decision.value >= 0 && column.outOf !== undefined;
  if (isPlain) return claim;
  try {
    const value = column.cell(column.read(String(decision.value), marks));
    return value === undefined ? undefined : { ...claim, decision: { ...decision, value } };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return refused(`${entry.by}'s "${decision.value}" for ${field} ${error.message}`);
  }
}
