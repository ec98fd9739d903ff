import { UsageError } from "../errors.ts";
import { squash } from "../intake/names.ts";
import type { MarkColumn } from "../intake/roster/roster.ts";
import type { Student } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { markInGradebook, type Target } from "./target.ts";

export interface ColumnChoice {
  column: MarkColumn;
  /** What the TA should know or do before uploading. */
  advice: string[];
}

/** The gradebook's column for this lab. Where that is in doubt, a new one, so that no other is overwritten. */
export function chooseColumn(target: Target, students: Student[], lab: Lab, wanted?: string): ColumnChoice {
  const columns = firstColumns(target, students);
  if (!target.newHeader) {
    const advice = `Without the worksheet, only a site in English takes this file. Give --roster ${target.rosterAdvice}.`;
    if (!columns) return { column: { header: "Grade" }, advice: [advice] };
    return { column: columns[0], advice: target.cautions?.(students) ?? [] };
  }
  if (wanted !== undefined && columns?.length) return { column: named(columns, wanted), advice: [] };
  if (wanted !== undefined) return { column: { header: target.newHeader(wanted) }, advice: [] };

  const assignment = students.find(({ lms }) => lms.assignment)?.lms.assignment;
  const isEmpty = (one: MarkColumn): boolean =>
    !students.some((student) => markInGradebook(target, student, one));
  const column = columns && likeliest(columns, assignment ?? lab.title, lab, isEmpty);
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

/**
 * The column with the assignment's or the lab's very name. Failing that, one that names the lab or is the only one,
 * but such a guess must have no marks in it, nor another number: "Lab 1" is never taken for "Lab 2".
 */
function likeliest(
  columns: MarkColumn[],
  assignment: string,
  lab: Lab,
  isEmpty: (column: MarkColumn) => boolean,
): MarkColumn | undefined {
  const titleOf = ({ header, title = header }: MarkColumn): string => title;
  const only = (found: MarkColumn[]): MarkColumn | undefined => (found.length === 1 ? found[0] : undefined);
  const titled = (name: string): MarkColumn | undefined =>
    only(columns.filter((column) => squash(titleOf(column)) === squash(name)));
  const exact = titled(assignment) ?? (numbersDiffer(lab.name, assignment) ? undefined : titled(lab.name));
  if (exact) return exact;
  const names = [lab.title, lab.name].map(squash).filter(Boolean);
  const naming = columns.filter((column) => names.some((name) => squash(titleOf(column)).includes(name)));
  const guess = only(naming) ?? only(columns);
  const isAnothers = guess && numbersDiffer(titleOf(guess), `${assignment} ${lab.name}`);
  return guess && isEmpty(guess) && !isAnothers ? guess : undefined;
}

function numbersDiffer(...titles: [string, string]): boolean {
  const [one, other] = titles.map((title) => /\d+/.exec(title)?.[0]);
  return one !== undefined && other !== undefined && Number(one) !== Number(other);
}

function titlesOf(columns: MarkColumn[]): string {
  return columns.map(({ header }) => `"${header}"`).join(", ");
}
