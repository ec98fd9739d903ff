import type { Cell } from "../intake/csv.ts";
import type { MarkColumn } from "../intake/roster/roster.ts";
import type { Student } from "../intake/student.ts";
import type { Result } from "../scoring/result.ts";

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
  /** The header of a column that no roster has. Absent when the file belongs to one assignment anyway. */
  newHeader?(title: string): string;
  /** With its header. */
  table(lines: Line[], column: MarkColumn): Cell[][];
  quoteAll?: true;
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

export function storedColumns(json: string | undefined): MarkColumn[] | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}
