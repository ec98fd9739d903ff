import { UsageError } from "../errors.ts";
import { type Entry, FILE, inForce, isBlank, type Line, MEND, NOTE, START } from "../marks/entries.ts";
import { lineProblem } from "../marks/journal.ts";
import type { Desk, Seat } from "./desk.ts";

/**
 * What to write for the changes that a marker asks for. Each replaces only what they have `seen`, so what
 * somebody else entered meanwhile stands beside it as a conflict.
 */
export function linesFor(desk: Desk, changes: Line[], seen: string[]): Line[] {
  const known = new Set(seen);
  const named = new Set(changes.map(({ student }) => student));
  const lines = changes.flatMap(
    ({ id: _id, at: _at, by: _by, undo: _undo, replaces: _replaces, ...change }) => {
      const problem = lineProblem(change);
      if (problem) throw new UsageError(problem);
      if (change.student === undefined) return [replacing(change, versionsOf(desk, change), known)];
      const seat = desk.seat(change.student);
      const isPersonal = desk.columns.some(({ header, isPersonal }) => header === change.set && isPersonal);
      const team =
        isPersonal || change.group ? [] : desk.teamOf(seat).filter(({ result }) => !named.has(result.id));
      return [seat, ...team].map((one) => {
        const line = understood(desk, one, { ...change, student: one.result.id });
        return replacing(line, rivalsOf(one, line), known);
      });
    },
  );
  return lines.filter((line) => line.replaces || !isBlank(line));
}

function replacing(line: Line, present: Entry[], seen: Set<string>): Line {
  const replaces = present.map(({ id }) => id).filter((id) => seen.has(id));
  return replaces.length > 0 ? { ...line, replaces } : line;
}

function versionsOf({ book }: Desk, { set = "", item, value }: Line): Entry[] {
  const rubric = book.marking.rubrics.get(set);
  if (!rubric) throw new UsageError(`${set} is no manual mark of this lab.`);
  if (Math.abs(Number(value)) > rubric.outOf)
    throw new UsageError(`An item cannot be worth more than the whole mark, ${rubric.outOf}.`);
  return (item === START ? rubric.start : rubric.items.find(({ id }) => id === item))?.versions ?? [];
}

/** A note replaces only those in the same place. */
function rivalsOf({ settled }: Seat, line: Line): Entry[] {
  const placeOf = ({ file, cell, line, step, group }: Line): string =>
    JSON.stringify([file, cell, line, step, group]);
  const entries = settled.claims.get(line.set ?? "")?.map(({ entry }) => entry) ?? [];
  return entries.filter((entry) => line.set !== NOTE || placeOf(entry) === placeOf(line));
}

/** Reads a value as marks.csv would, and refuses what that would refuse. */
function understood({ columns }: Desk, { settled, result }: Seat, line: Line): Line {
  const { set, value } = line;
  if (isBlank(line) || value === undefined || set === NOTE || set === FILE) return line;
  if (set === MEND) {
    const deduction = Number(String(value).replace(",", "."));
    if (deduction >= 0 && deduction <= result.maxScore) return { ...line, value: deduction };
    throw new UsageError(`"${value}" is not a deduction from 0 to ${result.maxScore}.`);
  }
  const column = columns.find(({ header }) => header === set);
  if (!column) throw new UsageError(`This lab has no ${set}.`);
  try {
    const marks = column.read(String(value).trim(), settled.marks);
    const unfit = columns.find(({ fits }) => fits?.(marks) === false && fits(settled.marks));
    if (unfit)
      throw new UsageError(
        `disagrees with the points entered for all of ${unfit.header}. Clear those first.`,
      );
    return column.outOf === undefined ? line : { ...line, value: column.cell(marks) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`"${value}" ${error.message.replace("the cell", "it")}`);
  }
}

/** The lines that undo these entries, or that bring them back. */
export function undoing({ book }: Desk, ids: string[], isRestoring: boolean): Line[] {
  const wanted = new Set(ids);
  const live = inForce(book.marking.entries);
  return live
    .filter(({ id, undo = "" }) => wanted.has(isRestoring ? undo : id))
    .map(({ id }) => ({ undo: id }));
}
