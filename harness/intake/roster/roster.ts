import { readFile } from "node:fs/promises";
import { groupBy } from "../../collections.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { parseTable } from "../../tables/csv.ts";
import { timeReader } from "../../tables/dates.ts";
import { squash } from "../names.ts";
import type { Student } from "../student.ts";
import { isRounded, tidy, tidyId } from "./cells.ts";
import {
  type Columns,
  columnsOf,
  type Field,
  ID_FIELDS,
  MARK_HEADERS,
  pointsPossible,
  type RosterKind,
  rosterKindOf,
} from "./columns.ts";

export interface RosterRow {
  /** The student as the roster alone knows them. */
  student: Student;
  /** Every id of theirs, such as a login or an address. */
  ids: string[];
  group?: string;
  /** The id of the hand-in that the TA says is theirs. */
  handIn?: string;
}

export interface Roster {
  kind: RosterKind;
  rows: RosterRow[];
  /** Rows that cannot be used, one sentence each. */
  unusable: string[];
}

/** A gradebook's column of marks. */
export interface MarkColumn {
  header: string;
  title?: string;
  id?: string;
  maximum?: string;
  /** Where it is in the roster's rows. */
  position?: number;
}

type Cells = (field: Field) => string;

const IDS: Field[] = [...ID_FIELDS, "handIn"];
const ZIP = Buffer.from("504b0304", "hex");
const HEADER_WITHIN = 30;
const CANVAS_SETTINGS = /points\spossible|read\sonly|muted|manual\sposting/i;
/** Blackboard's and Canvas's totals take no upload. Canvas's may end in a grading period, as in "(2027)". */
const CALCULATED = /: up to |^(weighted )?total \[|(current|final|override) (score|points|grade) \(\d+\)$/i;
const SUMMARY = /^(total|average|mean|count):?$/i;

export async function readRoster(path: string): Promise<Roster> {
  try {
    const bytes = await readFile(path);
    if (!bytes.subarray(0, 4).equals(ZIP)) return parseRoster(bytes);
    return rosterIn(await (await import("./workbook.ts")).readWorkbook(bytes));
  } catch (error) {
    throw new UsageError(`The roster ${path} cannot be used. ${messageOf(error)}`);
  }
}

export function parseRoster(bytes: Uint8Array): Roster {
  return rosterOf(parseTable(bytes));
}

/** Other sheets may hold notes, but one of two lists is not ours to choose. */
function rosterIn(sheets: Array<{ name: string; table: string[][] }>): Roster {
  const lists = sheets.filter(({ table }) => headersIn(table).length > 0);
  if (lists.length > 1) {
    const names = lists.map(({ name }) => `"${name}"`).join(", ");
    throw new UsageError(
      `Several of its sheets list students: ${names}. Save the one that you mean by itself.`,
    );
  }
  return rosterOf(lists[0]?.table ?? []);
}

function rosterOf(table: string[][]): Roster {
  const { header, columns, body } = splitAtHeader(table);
  const kind = rosterKindOf(header, columns, body);
  const shared = sharedFields(kind, header, body);
  const timesOf = timeReader(body.map((cells) => tidy(cells[columns.submittedAt ?? -1] ?? "")));
  const isDueLater = laterThanOthers(body.map((cells) => tidy(cells[columns.due ?? -1] ?? "")));
  const rows: RosterRow[] = [];
  const unusable: string[] = [];
  for (const cells of body) {
    const at: Cells = (field) => (IDS.includes(field) ? tidyId : tidy)(cells[columns[field] ?? -1] ?? "");
    if (kind === "canvas" && !at("id") && CANVAS_SETTINGS.test(cells.join())) continue;
    if (cells.join() === header.join()) continue;
    const row = rowOf(kind, at, {
      ...shared,
      ...(kind !== "plain" && { [`${kind}Row`]: JSON.stringify(cells) }),
    });
    Object.assign(row.student, timeOf(at("submittedAt"), timesOf));
    // Moodle's overrides show only here, not in the status.
    if (isDueLater(at("due"))) row.student.hasExtension = true;
    const fault = faultOf(row, cells, header);
    if (fault) unusable.push(`The roster's row "${cells.filter(Boolean).slice(0, 4).join(", ")}" ${fault}.`);
    else rows.push(row);
  }
  if (rows.length === 0) throw new UsageError(["It lists no students.", ...unusable.slice(0, 1)].join(" "));
  return { kind, rows: withoutRepeats(rows, unusable), unusable };
}

/** The header is the row that names most of the columns that we know, so title rows are passed over. */
function splitAtHeader(table: string[][]): { header: string[]; columns: Columns; body: string[][] } {
  const [best] = headersIn(table).sort(
    (a, b) => Object.keys(b.columns).length - Object.keys(a.columns).length,
  );
  if (!best) {
    throw new UsageError('It has no id column. Head one "id", "student number", "username" or "email".');
  }
  return { ...best, body: table.slice(best.index + 1) };
}

function headersIn(table: string[][]): Array<{ header: string[]; index: number; columns: Columns }> {
  return table
    .slice(0, HEADER_WITHIN)
    .map((header, index) => ({ header, index, columns: columnsOf(header) }))
    .filter(({ columns }) => ID_FIELDS.some((field) => field in columns));
}

/** What an export needs of the header. Each student carries it, so that the output folder is enough. */
function sharedFields(kind: RosterKind, header: string[], body: string[][]): Student["lms"] {
  if (kind === "plain") return {};
  if (kind === "moodle") return { moodleHeader: JSON.stringify(header) };
  const possible = pointsPossible(body);
  const marks = header.flatMap((cell, index): MarkColumn[] => {
    const match = MARK_HEADERS[kind].exec(cell.normalize("NFKC"));
    if (!match || CALCULATED.test(cell)) return [];
    return [
      { header: cell, ...match.groups, maximum: match.groups?.maximum ?? possible?.[index], position: index },
    ];
  });
  return { [`${kind}Columns`]: JSON.stringify(marks) };
}

function rowOf(kind: RosterKind, at: Cells, shared: Student["lms"]): RosterRow {
  const own = kind === "moodle" ? at("id").replace(/^\D+(?=\d+$)/, "") : at("id");
  const others = ID_FIELDS.slice(1).map(at);
  const ids = (kind === "blackboard" ? [at("username"), ...others] : [own, ...others]).filter(Boolean);
  const name = nameOf(kind, at);
  const studentNumber = at("studentNumber") || (kind === "plain" && /^\d{6,}$/.test(own) ? own : "");
  const lms = { ...shared, ...lmsIds(kind, at, own), email: at("email") };
  const student: Student = {
    id: ids[0] ?? "",
    ...(name && { name }),
    ...(studentNumber && { studentNumber }),
    ...statusOf(kind, at("status")),
    lms: Object.fromEntries(Object.entries(lms).filter(([, value]) => value)),
  };
  return { student, ids, group: at("group") || undefined, handIn: at("handIn") || undefined };
}

/** Canvas's two forms of export give one name, the family name first. */
function nameOf(kind: RosterKind, at: Cells): string {
  const parts = [at("firstName"), at("lastName")].filter(Boolean);
  return at("name") || (kind === "canvas" ? parts.reverse().join(", ") : parts.join(" "));
}

function lmsIds(kind: RosterKind, at: Cells, own: string): Student["lms"] {
  if (kind === "moodle") return { moodleId: own, moodleStatus: at("status") };
  if (kind === "canvas") {
    return {
      canvasId: own,
      sisUserId: at("studentNumber"),
      sisLoginId: at("username"),
      section: at("section"),
    };
  }
  return { username: at("username"), ...(kind === "brightspace" && { orgDefinedId: at("studentNumber") }) };
}

function statusOf(kind: RosterKind, status: string): Pick<Student, "hasExtension" | "flags"> {
  // In any language, the only date in a Moodle status is the end of an extension.
  const hasExtension = /\bextension\b/i.test(status) || (kind === "moodle" && /\b20\d\d\b/.test(status));
  const advice = hasExtension ? " An extension counts only once it is in marks.csv." : "";
  const flags = advice || /\bdraft\b/i.test(status) ? [`The roster says "${status}".${advice}`] : [];
  return { ...(hasExtension && { hasExtension }), flags };
}

/** Whether a date in this column is after the earliest. */
function laterThanOthers(column: string[]): (written: string) => boolean {
  const timesOf = timeReader(column);
  const [earliest] = column.flatMap((written) => timesOf(written).slice(-1)).sort();
  return (written) => (timesOf(written).at(-1) ?? "") > earliest;
}

function timeOf(
  written: string,
  timesOf: (written: string) => string[],
): Pick<Student, "submittedAt" | "possibleTimes"> {
  // A spreadsheet writes #### for a date that its column is too narrow for.
  if (!/\d|#|late/i.test(written)) return {};
  const times = timesOf(written);
  return times.length === 1 ? { submittedAt: times[0] } : { possibleTimes: times };
}

function faultOf({ student: { id } }: RosterRow, cells: string[], header: string[]): string | undefined {
  const isRemark = header.length > 1 && cells.filter(Boolean).length === 1 && id.includes(" ");
  if (!squash(id) || isRemark || SUMMARY.test(id)) return "has no id";
  if (isRounded(id)) return "has an id that a spreadsheet has rounded. Export it again";
  return undefined;
}

/** A student may be listed twice, as for two sections. Two people may not share an id. */
function withoutRepeats(rows: RosterRow[], unusable: string[]): RosterRow[] {
  return [...groupBy(rows, ({ student }) => student.id)].flatMap(([id, same]) => {
    const names = same.flatMap(({ student }) => student.name ?? []);
    if (new Set(names.map(squash)).size <= 1) return [same[0]];
    const doubt = `The roster gives the id ${id} to ${names.join(" and to ")}.`;
    unusable.push(doubt);
    return [{ student: { id, unsettled: true, flags: [doubt], lms: {} }, ids: [id] }];
  });
}
