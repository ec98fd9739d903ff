import { UsageError } from "../errors.ts";
import { type Lab, stepNames } from "../lab/lab.ts";
import { deadlineOf, lateness } from "../scoring/late.ts";
import { addPoints, regularPoints, roundPoints } from "../scoring/score.ts";
import { parseTypedDate } from "../tables/typed-date.ts";
import { checkName } from "./entered-points.ts";
import type { Marks } from "./marks.ts";

/** A column of the marks file that the TA fills in. */
export interface MarksColumn {
  header: string;
  /** For a column of points. */
  outOf?: number;
  /** What bonus points allow above that. */
  bonus?: number;
  /** The id of the manual mark that it holds. */
  mark?: string;
  /** It is about the person, and so stands whatever they hand in. */
  isPersonal?: boolean;
  /** A new file leaves it out, as it does the columns of steps and checks. */
  isOptional?: boolean;
  /** Adds a cell to what the row has said so far. A `UsageError` completes the sentence `"text" …`. */
  read(text: string, row: Marks): Marks;
  /** Adds a value that has been read already. */
  put(value: string | number, row: Marks): Marks;
  /** For a step: whether its points leave room for those that were entered for its checks. */
  fits?(row: Marks): boolean;
  cell(marks: Marks): string | number | undefined;
}

const FIXED_HEADERS = ["id", "name", "extension", "submitted", "override", "comment", "confirm"];
const REFUSALS = /^(?:no?|false|0|not? .*)$/i;
const UNITS: Record<string, string> = { w: "weeks", d: "days", h: "hours", m: "minutes" };

/** The maxima that a column has had, under which its entries may have been made. */
export type FormerMaxima = (header: string) => number[];

/** In the order in which they must be read. */
export function marksColumns(lab: Lab, formerly: FormerMaxima = () => []): MarksColumn[] {
  const parts = [...lab.checks, ...lab.manual];
  const available = regularPoints(parts);
  const bonus = addPoints(parts.map((part) => (part.bonus ? part.points : 0)));
  const field = <Name extends Exclude<keyof Marks, "manual" | "points" | "mended">>(
    header: Name,
    parse: (text: string, row: Marks) => Marks[Name],
  ): MarksColumn => ({
    header,
    read: (text, row) => ({ ...row, [header]: parse(text, row) }),
    put: (value, row) => ({ ...row, [header]: value }),
    cell: (marks) => marks[header],
  });
  const pointsIn = (group: "manual" | "points", id: string, header: string, outOf: number): MarksColumn => {
    const former = formerly(header);
    const put: MarksColumn["put"] = (value, row) => ({ ...row, [group]: { ...row[group], [id]: value } });
    return {
      header,
      outOf,
      isOptional: group === "points",
      ...(group === "manual" && { mark: id }),
      put,
      read: (text, row) => put(parsePoints(text, outOf, former), row),
      cell: (marks) => (marks[group] && Object.hasOwn(marks[group], id) ? marks[group][id] : undefined),
    };
  };
  const manual = lab.manual.map(({ id, points }) =>
    pointsIn("manual", id, FIXED_HEADERS.includes(id.toLowerCase()) ? `manual ${id}` : id, points),
  );
  const taken = [...FIXED_HEADERS, ...manual.map(({ header }) => header)].map(headerKey);
  const steps = stepNames(lab).map((step): MarksColumn => {
    const checks = lab.checks.filter((check) => check.step === step);
    const header = taken.includes(headerKey(step)) ? `step ${step}` : step;
    const column = pointsIn("points", step, header, addPoints(checks.map(({ points }) => points)));
    const fits = (row: Marks): boolean => leavesRoom(row, step, checks);
    const read: MarksColumn["read"] = (text, before) => {
      const row = column.read(text, before);
      if (fits(row)) return row;
      throw new UsageError(
        "disagrees with the points entered for this step's checks. Empty one of the cells.",
      );
    };
    return { ...column, read, fits };
  });
  const formerTotals = formerly("override");
  return [
    { ...field("extension", (text) => parseExtension(text, lab)), isPersonal: true },
    field("submitted", (text, row) => parseSubmitted(text, lab, row.extension)),
    ...lab.checks.map((check) => pointsIn("points", checkName(check), checkName(check), check.points)),
    ...steps,
    ...manual,
    {
      ...field("override", (text) => parsePoints(text, available, formerTotals, bonus)),
      outOf: available,
      bonus,
    },
    { ...field("comment", (text) => text.replaceAll("\r\n", "\n")), isPersonal: true },
    field("confirm", (text) => (REFUSALS.test(text) ? undefined : text)),
  ];
}

/** Headers match in any letter case, and may carry a remark in brackets. */
export function headerKey(header: string): string {
  return header.toLowerCase().replace(/\(.*\)|[\s_-]/g, "");
}

/** Which of `known` a header may mean. Its very spelling decides, since "Q1 (a)" and "Q1 (b)" have one key. */
export function meaningsOf(header: string, known: string[]): string[] {
  if (known.includes(header)) return [header];
  return known.filter((one) => header !== "" && headerKey(one) === headerKey(header));
}

function leavesRoom({ points = {} }: Marks, step: string, checks: Lab["checks"]): boolean {
  if (!Object.hasOwn(points, step) || !checks.some((check) => checkName(check) in points)) return true;
  const least = addPoints(checks.map((check) => points[checkName(check)] ?? 0));
  const most = addPoints(checks.map((check) => points[checkName(check)] ?? check.points));
  return points[step] >= least && points[step] <= most;
}

/** `8.5`, `8,5`, `8.5/10` or `85%`. */
function parsePoints(text: string, outOf: number, former: number[], bonus = 0): number {
  const compact = text.normalize("NFKC").replace(/\s/g, "").replaceAll(",", ".").replace("−", "-");
  const [, amount, percent, denominator] =
    /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]\d+)?)(?:(%)|\/([\d.]+))?$/i.exec(compact) ?? [];
  if (amount === undefined || ![outOf, ...former].includes(Number(denominator ?? outOf))) {
    throw new UsageError(`is not a mark out of ${outOf}. Write a number, or leave the cell empty.`);
  }
  const points = percent ? roundPoints((Number(amount) * outOf) / 100) : Number(amount);
  if (points < 0 || [outOf, ...former].every((maximum) => points > maximum + bonus))
    throw new UsageError(`is out of range. Write a mark from 0 to ${outOf + bonus}.`);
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
    if (!(extended.year <= 9999)) throw new UsageError("is too long. Write a shorter time, or a date.");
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
