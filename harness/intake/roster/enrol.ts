import { couldName, looksLikeGroup } from "../names.ts";
import type { Layout, Student } from "../student.ts";
import { labelOf } from "./keys.ts";
import { type Matches, matchRoster } from "./match.ts";
import type { Roster, RosterRow } from "./roster.ts";

export interface Enrolled {
  student: Student;
  /** The hand-in whose work is theirs. Absent for one who is only on the roster. */
  source?: Student;
}

/** On a group's work these are the group's own, and Moodle's may be some participant's too. */
const OWN_IDS = ["moodleId", "username"];

/** The class as the download and the roster describe it together. */
export function enrol(
  students: Student[],
  roster: Roster | undefined,
  layout: Layout,
): { enrolled: Enrolled[]; unattributed: string[] } {
  if (!roster)
    return { enrolled: students.map((source) => ({ student: alone(source), source })), unattributed: [] };
  const matches = matchRoster(students, roster, layout);
  const present = students.flatMap((source) =>
    peopleOf(source, matches).map((student) => ({ student, source })),
  );
  const placed = new Set([...matches.owners.values()].flat());
  const loose = students.filter((student) => mayBeAnyones(student, matches));
  const absent = roster.rows
    .filter((row) => !placed.has(row) && row.student.name !== "Student, Test")
    .map((row) => ({ student: absentee(row, matches, loose) }));
  return {
    enrolled: [...present, ...absent],
    unattributed: [...roster.unusable, ...new Set(matches.doubts.values())],
  };
}

function alone(student: Student): Student {
  return looksLikeGroup(student.lms.label ?? "") ? asUnlistedGroup(student) : student;
}

function asUnlistedGroup(student: Student): Student {
  const flag = `"${student.lms.label}" seems to be a group. Give --roster with a "group" column, so that each member gets the mark.`;
  return { ...student, flags: [...student.flags, flag], lms: without(student.lms, ...OWN_IDS) };
}

function without(lms: Student["lms"], ...fields: string[]): Student["lms"] {
  return Object.fromEntries(Object.entries(lms).filter(([field]) => !fields.includes(field)));
}

/** Canvas files a group's work under the group's name and one member's id. */
function isUnlistedGroup(student: Student, { owners, groups, misnamed, sharesIds }: Matches): boolean {
  const { label, canvasUpload } = student.lms;
  if (!label || groups.has(student)) return false;
  const name = owners.get(student)?.[0].student.name;
  if (name) return canvasUpload !== undefined && (looksLikeGroup(label) || !couldName(label, name));
  return looksLikeGroup(label) || (sharesIds && misnamed.has(student));
}

function peopleOf(source: Student, matches: Matches): Student[] {
  const rows = matches.owners.get(source);
  if (isUnlistedGroup(source, matches)) return [asUnlistedGroup(rows ? merged(source, rows[0]) : source)];
  if (!rows)
    return [{ ...source, flags: [...source.flags, matches.doubts.get(source) ?? "Not on the roster."] }];
  if (!matches.groups.has(source)) return [merged(source, rows[0])];
  const lms = without(source.lms, "label", "canvasId", ...OWN_IDS);
  const group = labelOf(source) ?? source.id;
  return rows.map((row) => merged({ ...source, id: row.student.id, name: undefined, group, lms }, row));
}

function merged(source: Student, { student: listed }: RosterRow): Student {
  const name = listed.name ?? source.name;
  return {
    ...listed,
    ...source,
    name,
    ...(listed.name !== undefined && { namedByRoster: true }),
    ...(listed.id !== source.id && { rosterId: listed.id }),
    flags: [...source.flags, ...listed.flags],
    lms: { ...source.lms, ...listed.lms },
  };
}

/** Work that an absentee may have had a part in. */
function mayBeAnyones(student: Student, matches: Matches): boolean {
  const { owners, doubts, sharesIds } = matches;
  if (isUnlistedGroup(student, matches)) return true;
  const isAnonymous = student.lms.canvasUpload !== undefined && student.lms.canvasId === undefined;
  return !owners.has(student) && !doubts.has(student) && (!sharesIds || isAnonymous);
}

function absentee(row: RosterRow, { doubts }: Matches, loose: Student[]): Student {
  // The time is of work that the download lacks, which may not be the work that was graded before.
  const { submittedAt, ...untimed } = row.student;
  const student = submittedAt ? { ...untimed, possibleTimes: [submittedAt] } : untimed;
  const doubt = doubts.get(row) ?? whyUnsettled(student, loose);
  return doubt ? { ...student, unsettled: true, flags: [...student.flags, doubt] } : student;
}

function whyUnsettled({ lms }: Student, [loose]: Student[]): string | undefined {
  if (/^submitted/i.test(lms.moodleStatus ?? "")) return "Moodle shows a submission that the download lacks.";
  return loose && `No work was found, but some has no known owner or members, such as ${loose.id}.`;
}
