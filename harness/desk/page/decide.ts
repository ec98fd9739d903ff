import type { Entry, Line } from "../../marks/entries.ts";
import { pointsBy } from "../../marks/rubric.ts";
import type { MarkView, StudentView } from "../views.ts";
import { save } from "./session.ts";
import { activeMark, klass, marker, student } from "./state.ts";

export const present = (): StudentView => student.value as StudentView;

export function entriesOf(field: string): Entry[] {
  const { entries } = present();
  return Object.hasOwn(entries, field) ? entries[field] : [];
}

/** The one to show and to edit: the marker's own, where there are several. */
export function entryOf(field: string): Entry | undefined {
  return entriesOf(field).find(({ by }) => by === marker.value) ?? entriesOf(field).at(-1);
}

function lineFor(set: string, change: Line): Line {
  const { row, work } = present();
  return { student: row.id, set, work, ...change };
}

/** Only `isFinal` settles a conflict, so that a key typed ahead cannot wipe out what a colleague entered. */
export function decide(
  set: string,
  change: Line,
  { isFinal = false, also = [] as Line[] } = {},
): Promise<void> {
  const { seen, disputed } = present();
  const isConflict = !isFinal && disputed.includes(set) && entriesOf(set).length > 1;
  const theirs = isConflict ? entriesOf(set).flatMap(({ id, by }) => (by === marker.value ? [] : id)) : [];
  return save(
    [...also, lineFor(set, change)],
    seen.filter((id) => !theirs.includes(id)),
  );
}

export function toggleItem(mark: MarkView, item: string): Promise<void> {
  const { items = [], reason } = entryOf(mark.field) ?? {};
  const wanted = items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
  return decide(mark.field, { items: wanted, reason, outOf: mark.outOf });
}

export async function applyKey(digit: number): Promise<void> {
  const mark = activeMark.value;
  if (!mark) return;
  if (digit === 0) return decide(mark.field, { value: mark.outOf, outOf: mark.outOf });
  const item = mark.items[digit - 1];
  if (!item) throw new Error(`${mark.title} has no item ${digit}. Press A to add one.`);
  await toggleItem(mark, item.id);
}

export function confirmHolds(): Promise<void> {
  return decide("confirm", { value: "yes", holds: present().holds });
}

/** Makes this entry the marker's own, for the work and the maximum as they are now. */
export function keep(field: string, { value, items = [], reason, edits }: Entry): Promise<void> {
  const outOf = maximumOf(field);
  const mark = klass.value?.marks.find((one) => one.field === field);
  const byItems =
    mark &&
    items.length > 0 &&
    pointsBy(
      mark,
      mark.items.filter(({ id }) => items.includes(id)),
    ) === value;
  const change = { ...(!byItems && { value }), ...(items.length > 0 && { items }), reason, edits, outOf };
  return decide(field, change, { isFinal: true });
}

export function maximumOf(field: string): number | undefined {
  const { maxima = {} } = klass.value ?? {};
  return Object.hasOwn(maxima, field) ? maxima[field] : undefined;
}
