import { groupBy } from "../collections.ts";
import { unusedIn } from "../marks/book.ts";
import { maximaOf } from "../marks/decisions.ts";
import { type Entry, inForce } from "../marks/entries.ts";
import type { Rubric } from "../marks/rubric.ts";
import { marksOwed } from "../reports/class/entry.ts";
import { hasLateRule } from "../scoring/late.ts";
import type { Desk, Seat } from "./desk.ts";
import { groupsOf } from "./groups.ts";
import type { Action, ClassView, MarkView, Row } from "./views.ts";

export function rowOf({ result }: Seat): Row {
  const { id, name, status, finalScore, held = [] } = result;
  return { id, name, status, finalScore, owed: marksOwed(result).map((mark) => mark.id), held };
}

export function classView(desk: Desk): ClassView {
  const { run, book } = desk;
  const { lab } = run;
  return {
    title: lab.title,
    maxima: maximaOf(desk.columns),
    hasLateRule: hasLateRule(lab),
    timeZone: lab.timeZone,
    rows: [...desk.seats.values()].map(rowOf),
    marks: markViews(desk),
    groups: groupsOf(desk),
    notices: [...run.unattributed, ...unusedIn(book)],
  };
}

function markViews({ run, book, columns, seats }: Desk): MarkView[] {
  return run.lab.manual.map(({ id, title, bonus }) => {
    const field = columns.find(({ mark }) => mark === id)?.header ?? id;
    const given = [...seats.values()].flatMap(({ settled }) => [
      ...new Set(settled.claims.get(field)?.flatMap(({ items }) => items.map((item) => item.id))),
    ]);
    const uses = Object.fromEntries([...groupBy(given, String)].map(([item, all]) => [item, all.length]));
    return { id, field, title, bonus, uses, ...(book.marking.rubrics.get(id) as Rubric) };
  });
}

/** Newest first, of those that have an entry that is `wanted`. */
export function actionsOf({ book }: Desk, wanted: (entry: Entry) => boolean): Action[] {
  const { entries } = book.marking;
  const live = new Set(inForce(entries).map(({ id }) => id));
  const keyOf = ({ at, by, id }: Entry): string => (at ? at + by : id);
  const decisions = entries.filter(({ undo }) => undo === undefined);
  const keys = new Set(decisions.filter(wanted).map(keyOf));
  const actions = groupBy(
    decisions.filter((entry) => keys.has(keyOf(entry))),
    keyOf,
  );
  return [...actions.values()].toReversed().map((all) => ({
    ids: all.map(({ id }) => id),
    first: all.findLast((entry) => wanted(entry) && entry.value !== null) ?? (all.find(wanted) as Entry),
    students: new Set(all.flatMap(({ student }) => student ?? [])).size,
    isUndone: !all.some(({ id }) => live.has(id)),
  }));
}
