import { type Basis, type Decision, type Dossier, type Ledger, NO_WORK } from "../store/schemas.ts";
import type { MarksColumn } from "./columns.ts";
import type { Marks } from "./marks.ts";
import type { Rubric } from "./rubric.ts";

export function maximaOf(columns: MarksColumn[]): Ledger["maxima"] {
  return Object.fromEntries(
    columns.flatMap(({ header, outOf }) => (outOf === undefined ? [] : [[header, outOf]])),
  );
}

/** What one student's entries are read against. */
export interface Context {
  columns: MarksColumn[];
  rubrics: Map<string, Rubric>;
  /** The fingerprint of the work as it is now, or `NO_WORK`. Absent when it is not known. */
  work?: string;
  /** What the last reports showed of the student, and were out of. */
  dossier?: Dossier;
  maxima: Ledger["maxima"];
}

/**
 * A student's entries, each with what it was made for. Nobody can tell when a cell was typed, so a new one is
 * taken to answer the last reports, and never work or a rubric that came since.
 */
export function decisionsOf(marks: Marks, context: Context): Decision[] {
  const { columns, work, dossier } = context;
  return columns.flatMap((column): Decision[] => {
    const { header, isPersonal } = column;
    const value = column.cell(marks);
    if (value === undefined) return [];
    if (isPersonal) return [{ column: header, value }];
    const made: Basis =
      dossier?.decisions.find((one) => one.column === header && isSame(one, value)) ??
      basisNow(header, column.outOf, context);
    // A time can only be meant for work, so it waits for some.
    const isUnbound = made.work === undefined || (made.work === NO_WORK && header === "submitted");
    return [{ ...made, column: header, value, work: isUnbound ? work : made.work }];
  });
}

/** What the last reports give a new entry under this header to answer. */
export function basisNow(header: string, outOf: number | undefined, { dossier, maxima }: Context): Basis {
  return {
    work: dossier?.work,
    outOf: Object.hasOwn(maxima, header) ? maxima[header] : outOf,
    holds: header === "confirm" ? dossier?.holds : undefined,
  };
}

function isSame({ column, value }: Decision, now: string | number): boolean {
  return column === "confirm" ? gistOf(String(value)) === gistOf(String(now)) : value === now;
}

/** What is left of a remark when a spreadsheet has taken it for a date or a number, and spelt that anew. */
function gistOf(remark: string): string {
  const words = remark.toLowerCase().match(/\d+|[^\d\s\p{P}]+/gu) ?? [];
  return words
    .map((word) => (/\d/.test(word) ? String(Number(word) % 2000) : word))
    .sort()
    .join();
}
