import { UsageError } from "../errors.ts";
import { parseTypedDate } from "../intake/typed-date.ts";
import type { Lab } from "./lab.ts";
import { deadlineOf, lateness } from "./late.ts";
import type { Marks } from "./marks.ts";
import { addPoints, roundPoints } from "./score.ts";

/** A column of the marks file that the TA fills in. */
export interface MarksColumn {
  header: string;
  /** Adds a cell to what the row has said so far. A `UsageError` completes the sentence `"text" …`. */
  read(text: string, row: Marks): Marks;
  cell(marks: Marks): string | number | undefined;
}

const FIXED_HEADERS = ["id", "name", "extension", "submitted", "override", "comment"];
const UNITS: Record<string, string> = { w: "weeks", d: "days", h: "hours", m: "minutes" };

/** In the order in which they must be read. */
export function marksColumns(lab: Lab): MarksColumn[] {
  const available = addPoints([...lab.checks, ...lab.manual].map(({ points }) => points));
  const field = <Name extends Exclude<keyof Marks, "manual">>(
    header: Name,
    parse: (text: string, row: Marks) => Marks[Name],
  ): MarksColumn => ({
    header,
    read: (text, row) => ({ ...row, [header]: parse(text, row) }),
    cell: (marks) => marks[header],
  });
  return [
    field("extension", (text) => parseExtension(text, lab)),
    field("submitted", (text, row) => parseSubmitted(text, lab, row.extension)),
    ...lab.manual.map(manualColumn),
    field("override", (text) => parsePoints(text, available)),
    field("comment", (text) => text.replaceAll("\r\n", "\n")),
  ];
}

function manualColumn({ id, points }: Lab["manual"][number]): MarksColumn {
  return {
    header: FIXED_HEADERS.includes(id.toLowerCase()) ? `manual ${id}` : id,
    read: (text, row) => ({ ...row, manual: { ...row.manual, [id]: parsePoints(text, points) } }),
    cell: (marks) => marks.manual?.[id],
  };
}

/** `8.5`, `8,5`, `8.5/10` or `85%`. */
function parsePoints(text: string, outOf: number): number {
  const compact = text.normalize("NFKC").replace(/\s/g, "").replaceAll(",", ".").replace("−", "-");
  const [, amount, percent, denominator] =
    /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]\d+)?)(?:(%)|\/([\d.]+))?$/i.exec(compact) ?? [];
  if (amount === undefined || (denominator !== undefined && Number(denominator) !== outOf)) {
    throw new UsageError(`is not a mark out of ${outOf}. Write a number, or leave the cell empty.`);
  }
  const points = percent ? roundPoints((Number(amount) * outOf) / 100) : Number(amount);
  if (points < 0 || points > outOf) throw new UsageError(`is out of range. Write a mark from 0 to ${outOf}.`);
  return points;
}

/** A new due date, or a length of time such as `3 days`. */
function parseExtension(text: string, lab: Lab): string {
  if (lab.due === undefined) {
    throw new UsageError(
      'extends nothing, as the lab has no due date. Set "due" in the lab file, or empty the cell.',
    );
  }
  if (/^\+?\d{1,3}$/.test(text))
    throw new UsageError(`has no unit. Write "${text} days" or "${text} hours".`);
  const due = deadlineOf(lab.due, lab);
  const length = /^\+?(\d+(?:[.,]\d+)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|min(?:ute)?s?)$/.exec(
    text.toLowerCase(),
  );
  if (length) {
    const extended = due.plus({ [UNITS[length[2][0]]]: Number(length[1].replace(",", ".")) });
    return extended.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
  }
  const date = parseTypedDate(text);
  if (deadlineOf(date, lab) < due) {
    throw new UsageError(`is before the lab's due date, ${lab.due}. Write a later date, or empty the cell.`);
  }
  return date;
}

function parseSubmitted(text: string, lab: Lab, extendedTo: string | undefined): string {
  const date = parseTypedDate(text);
  const percentAt = (submittedAt: string): number =>
    lateness(lab, { submittedAt, extendedTo }).late?.percent ?? 0;
  if (!date.includes("T") && percentAt(`${date}T00:00`) !== percentAt(date)) {
    throw new UsageError(`needs a time, as a deadline falls on that day. Write it as ${date}T17:00.`);
  }
  return date;
}
