import type { MarkColumn } from "../intake/roster/roster.ts";
import type { Student } from "../intake/student.ts";
import type { Result } from "../scoring/result.ts";
import type { Cell } from "../tables/csv.ts";

export const EXCUSED = /^(ex|excused|exempt)$/i;

export interface Line {
  student: Student;
  result: Result;
  /** Null when there is no mark yet. */
  mark: number | null;
  blankBecause?: string;
  /** The path of the student's HTML page. */
  page: string;
}

/** How one LMS takes marks and feedback. */
export interface Target {
  /** Where the TA finds the file that tells students and columns apart. */
  rosterAdvice: string;
  /** What the LMS will find this student by. Undefined when we know nothing that it could use. */
  idOf(student: Student): string | undefined;
  /** The columns of marks that the roster had. Undefined without one. */
  columnsOf(student: Student): MarkColumn[] | undefined;
  /** The student's row of that roster. */
  rowOf(student: Student): string[] | undefined;
  /** The header of a column that no roster has. Absent when the file belongs to one assignment anyway. */
  newHeader?(title: string): string;
  /** What the roster shows that the LMS will refuse. */
  cautions?(students: Student[]): string[];
  /** With its header. */
  table(lines: Line[], column: MarkColumn): Cell[][];
  quoteAll?: true;
  /** Its import passes over a mark that is above the maximum. */
  refusesBonus?: true;
  feedback?: {
    format: "text" | "html";
    /** The entry's path in the zip, up to the file's own name. Members of a group may share it. */
    placeOf(student: Student): string | undefined;
  };
}

/** An id is written as it is, unless it holds what only a formula would. */
export function idCell(id = ""): Cell {
  return /^[\w.+-][\w.@+-]*$/.test(id) ? { verbatim: id } : id;
}

/** What the roster left with the student, as JSON. */
export function stored<Value>(json: string | undefined): Value | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

export function cellOf(target: Target, student: Student, { position = -1 }: MarkColumn): string {
  return target.rowOf(student)?.[position] ?? "";
}

/** What the gradebook already has for the student, unless that is no mark, as "Needs Grading" is not. */
export function markInGradebook(target: Target, student: Student, column: MarkColumn): string | undefined {
  const cell = cellOf(target, student, column);
  return /\d|^[a-f][+-]?$/i.test(cell) || EXCUSED.test(cell) ? cell : undefined;
}
