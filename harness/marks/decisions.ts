import Type, { type Static } from "typebox";
import type { MarksColumn } from "./columns.ts";
import type { Marks } from "./marks.ts";

/** Stands for the work of a student who handed nothing in. */
export const NO_WORK = "none";

/** What a person had before them. */
const BasisSchema = Type.Object({
  /** The fingerprint of the work that it is about. Absent for what is about the person, as an extension is. */
  work: Type.Optional(Type.String()),
  outOf: Type.Optional(Type.Number()),
  /** For `confirm`: the keys of the holds that it releases. */
  holds: Type.Optional(Type.Array(Type.String())),
});

/** One cell that a person filled in. */
const DecisionSchema = Type.Object({
  column: Type.String(),
  /** As it was understood, so that a spreadsheet's new spelling is no new decision. */
  value: Type.Union([Type.String(), Type.Number()]),
  ...BasisSchema.properties,
});

/** What the reports last showed of a student, and what people have decided for them. */
export const DossierSchema = Type.Object({
  id: Type.String(),
  work: Type.Optional(Type.String()),
  /** The keys of the holds that stood, confirmed or not. */
  holds: Type.Optional(Type.Array(Type.String())),
  /** The roster's time, and the work that it first came with. */
  listed: Type.Optional(Type.Object({ time: Type.String(), work: Type.Optional(Type.String()) })),
  /** Those in marks.csv. */
  decisions: Type.Array(DecisionSchema),
  /** By id, for lines of the markers' files that do not say what they were made for. */
  bound: Type.Optional(Type.Record(Type.String(), BasisSchema)),
});

export type Basis = Static<typeof BasisSchema>;
export type Decision = Static<typeof DecisionSchema>;
export type Dossier = Static<typeof DossierSchema>;

/** What each column of marks was out of, by its header. */
export type Maxima = Record<string, number>;

export function maximaOf(columns: MarksColumn[]): Maxima {
  return Object.fromEntries(
    columns.flatMap(({ header, outOf }) => (outOf === undefined ? [] : [[header, outOf]])),
  );
}

/** What the last reports showed. */
export interface Shown {
  dossier?: Dossier;
  maxima: Maxima;
}

/**
 * A student's entries, each with what it was made for. Nobody can tell when a cell was typed, so a new one is
 * taken to answer the last reports, and never work or a rubric that came since.
 */
export function decisionsOf(
  marks: Marks,
  columns: MarksColumn[],
  work: string | undefined,
  shown: Shown,
): Decision[] {
  return columns.flatMap((column): Decision[] => {
    const { header, isPersonal } = column;
    const value = column.cell(marks);
    if (value === undefined) return [];
    if (isPersonal) return [{ column: header, value }];
    const made: Basis =
      shown.dossier?.decisions.find((one) => one.column === header && isSame(one, value)) ??
      basisNow(header, column.outOf, shown);
    // A time can only be meant for work, so it waits for some.
    const isUnbound = made.work === undefined || (made.work === NO_WORK && header === "submitted");
    return [{ ...made, column: header, value, work: isUnbound ? work : made.work }];
  });
}

/** What the last reports give a new entry under this header to answer. */
export function basisNow(header: string, outOf: number | undefined, { dossier, maxima }: Shown): Basis {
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
