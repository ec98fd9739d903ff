import { groupBy } from "../../collections.ts";
import { couldName } from "../names.ts";
import type { Layout, Student } from "../student.ts";
import {
  aliasFinder,
  groupKey,
  idLikenesses,
  type Likeness,
  labelOf,
  lmsIdOf,
  NAME_LIKENESSES,
} from "./keys.ts";
import type { Roster, RosterRow } from "./roster.ts";

export interface Matches {
  /** The rows of the people whose work each hand-in is: one, or a group's members. */
  owners: Map<Student, RosterRow[]>;
  /** The hand-ins whose owners are a group's members. */
  groups: Set<Student>;
  /** The hand-ins whose number is that of a row with another name. */
  misnamed: Set<Student>;
  /** For each hand-in or row that fits more than one of the other, a sentence that says so. */
  doubts: Map<Student | RosterRow, string>;
  /** Whether the roster lists the very ids that the download uses, so that names need not be tried. */
  sharesIds: boolean;
}

/** Only pairs that fit each other and nobody else are matched. */
export function matchRoster(students: Student[], roster: Roster, layout: Layout): Matches {
  const sharesIds = roster.kind === layout && layout !== "brightspace";
  const matches: Matches = {
    owners: new Map(),
    groups: new Set(),
    misnamed: new Set(),
    doubts: new Map(),
    sharesIds,
  };
  const taken = new Set<RosterRow>();
  function assign(student: Student, rows: RosterRow[]): void {
    const free = rows.filter((row) => !taken.has(row));
    if (free.length > 0) matches.owners.set(student, free);
    for (const row of free) taken.add(row);
  }

  const named = groupBy(roster.rows, ({ handIn }) => handIn);
  for (const student of students) assign(student, named.get(student.id) ?? []);

  const aliasesOf = aliasFinder(students, layout);
  const members = membersOfGroups(students, roster, aliasesOf);
  const byId = idLikenesses(aliasesOf, roster.kind !== "plain" && roster.kind !== layout);
  for (const likeness of [...byId, ...(sharesIds ? [] : NAME_LIKENESSES)]) {
    const open = students.filter(
      (one) => !members.has(one) && !matches.owners.has(one) && !matches.doubts.has(one),
    );
    const free = roster.rows.filter((row) => !taken.has(row) && !matches.doubts.has(row));
    const pairs = pairsBy(likeness, open, free).filter((pair) => {
      if (NAME_LIKENESSES.includes(likeness)) return !numbersDiffer(pair);
      const isMisnamed = contradicts(pair, layout);
      if (isMisnamed) matches.misnamed.add(pair.student);
      return !isMisnamed;
    });
    for (const { student, row } of settle(pairs, matches.doubts)) assign(student, [row]);
  }

  for (const [student, rows] of members) if (!matches.owners.has(student)) assign(student, rows);
  for (const [student, rows] of matches.owners) {
    if (rows.length > 1 || members.has(student)) matches.groups.add(student);
  }
  return matches;
}

interface Pair {
  student: Student;
  row: RosterRow;
}

function pairsBy(likeness: Likeness, students: Student[], rows: RosterRow[]): Pair[] {
  const keyed = rows.flatMap((row) => likeness.ofRow(row).map((key) => ({ key, row })));
  const byKey = groupBy(keyed, ({ key }) => key);
  return students.flatMap((student) => {
    const found = likeness.ofStudent(student).flatMap((key) => byKey.get(key) ?? []);
    return [...new Set(found.map(({ row }) => row))].map((row) => ({ student, row }));
  });
}

/** The pairs that are alone on both sides. The others go into `doubts`. */
function settle(pairs: Pair[], doubts: Matches["doubts"]): Pair[] {
  const byStudent = groupBy(pairs, ({ student }) => student);
  const byRow = groupBy(pairs, ({ row }) => row);
  return pairs.filter(({ student, row }) => {
    const [rows = [], students = []] = [byStudent.get(student), byRow.get(row)];
    if (rows.length === 1 && students.length === 1) return true;
    if (doubts.has(student) && doubts.has(row)) return false;
    const works = students.map((pair) => pair.student.id).join(" or ");
    const people = rows
      .map((pair) => `${pair.row.student.name ?? "id"} (${pair.row.student.id})`)
      .join(" or ");
    const doubt = `It is not clear whether submission ${works} belongs to ${people}. Put the submission's id in a "submission" column of the roster.`;
    doubts.set(student, doubt).set(row, doubt);
    return false;
  });
}

/** The hand-ins that bear a group's name, with that group's rows. A name that two bear is nobody's. */
function membersOfGroups(
  students: Student[],
  { rows }: Roster,
  aliasesOf: (student: Student) => string[],
): Map<Student, RosterRow[]> {
  const byGroup = groupBy(rows, ({ group }) => group && groupKey(group));
  const ids = new Set(rows.flatMap((row) => row.ids));
  function groupOf(student: Student): RosterRow[] | undefined {
    const label = student.lms.label;
    const names = label ? [label] : ids.has(student.id) ? [] : [student.id, ...aliasesOf(student)];
    return names
      .map(groupKey)
      .filter(Boolean)
      .map((key) => byGroup.get(key))
      .find(Boolean);
  }
  return new Map(
    [...groupBy(students, groupOf)].flatMap(([members, [student, ...rivals]]) =>
      members && rivals.length === 0 ? [[student, members]] : [],
    ),
  );
}

/** Moodle's and Brightspace's numbers are internal, and may equal another's id, or a group's, by chance. */
function contradicts({ student, row }: Pair, layout: Layout): boolean {
  const label = labelOf(student);
  const { name, id } = row.student;
  const isInternal = (layout === "moodle" || layout === "brightspace") && id === lmsIdOf(student);
  return isInternal && !!label && !!name && !couldName(label, name);
}

function numbersDiffer({ student, row }: Pair): boolean {
  const [given, listed] = [student.studentNumber, row.student.studentNumber];
  return !!given && !!listed && given !== listed;
}
