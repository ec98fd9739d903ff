import { UsageError } from "../errors.ts";
import { squash } from "../intake/names.ts";
import type { MarkColumn } from "../intake/roster/roster.ts";
import type { Student } from "../intake/student.ts";
import type { Lab } from "../scoring/lab.ts";
import type { Target } from "./target.ts";

export interface ColumnChoice {
  column: MarkColumn;
  /** What the TA should know or do before uploading. */
  advice: string[];
}

/** The gradebook's column for this lab. Where that is in doubt, a new one, so that no other is overwritten. */
export function chooseColumn(target: Target, students: Student[], lab: Lab, wanted?: string): ColumnChoice {
  const columns = firstColumns(target, students);
  if (!target.newHeader) {
    const advice = `Without the worksheet, only a site in English takes this file, and group work cannot be placed. Give --roster ${target.rosterAdvice}.`;
    return columns ? { column: columns[0], advice: [] } : { column: { header: "Grade" }, advice: [advice] };
  }
  if (wanted !== undefined && columns?.length) return { column: named(columns, wanted), advice: [] };
  if (wanted !== undefined) return { column: { header: target.newHeader(wanted) }, advice: [] };

  const assignment = students.find(({ lms }) => lms.assignment)?.lms.assignment;
  const column = columns && likeliest(columns, assignment, lab);
  if (column) return { column, advice: [] };
  const fix = columns?.length
    ? `choose one with --column: ${titlesOf(columns)}`
    : `give --roster ${target.rosterAdvice}`;
  return {
    column: { header: target.newHeader(assignment ?? lab.title) },
    advice: [
      `Unless the gradebook has a column of this name, it will make one. To fill an existing column, ${fix}.`,
    ],
  };
}

function firstColumns(target: Target, students: Student[]): MarkColumn[] | undefined {
  const listed = students.find((student) => target.columnsOf(student));
  return listed && target.columnsOf(listed);
}

function named(columns: MarkColumn[], wanted: string): MarkColumn {
  const [column, ...others] = columns.filter(({ header, title, id }) =>
    [header, title, id].some((name) => name && squash(name) === squash(wanted)),
  );
  if (column && others.length === 0) return column;
  const fault = column ? "more than one column" : "no column";
  throw new UsageError(
    `The roster has ${fault} called "${wanted}". Give --column one of ${titlesOf(columns)}.`,
  );
}

/** By the download's name for the assignment, or else by the lab's, or because there is no other. */
function likeliest(columns: MarkColumn[], assignment: string | undefined, lab: Lab): MarkColumn | undefined {
  const where = (fits: (title: string) => boolean): MarkColumn[] =>
    columns.filter(({ header, title = header }) => fits(squash(title)));
  const guesses = [
    where((title) => title === squash(assignment ?? lab.title)),
    where((title) => [lab.title, lab.name].map(squash).some((name) => name && title.includes(name))),
    columns,
  ];
  return guesses.find((found) => found.length === 1)?.[0];
}

function titlesOf(columns: MarkColumn[]): string {
  return columns.map(({ header }) => `"${header}"`).join(", ");
}
