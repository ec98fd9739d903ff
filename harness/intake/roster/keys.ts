import { groupBy } from "../../collections.ts";
import { withoutExtension } from "../files/file-kinds.ts";
import { SPELLINGS, squash, wordsOf } from "../names.ts";
import type { Layout, Student } from "../student.ts";
import type { RosterRow } from "./roster.ts";

/** One way to tell that a hand-in and a roster's row are the same person: they share a key. */
export interface Likeness {
  ofStudent(student: Student): string[];
  ofRow(row: RosterRow): string[];
}

export function labelOf({ name, lms }: Student): string | undefined {
  return lms.label ?? name;
}

export function lmsIdOf({ id, lms }: Student): string {
  return lms.moodleId ?? id;
}

/** The ids that a name such as `lab2-zcote` or `cote_400123456` may hold, longest first. */
export function aliasFinder(students: Student[], layout: Layout): (student: Student) => string[] {
  if (layout !== "folder" && layout !== "repositories") return () => [];
  const prefixesOf = (id: string): string[] =>
    [...id.matchAll(/[-_ ]/g)].map(({ index }) => id.slice(0, index + 1));
  const sharers = groupBy(
    students.flatMap(({ id }) => prefixesOf(id)),
    String,
  );
  const isCommon = (prefix: string): boolean => 2 * (sharers.get(prefix)?.length ?? 0) > students.length;
  return ({ id }) => [
    withoutExtension(id),
    ...prefixesOf(id)
      .filter(isCommon)
      .map((prefix) => id.slice(prefix.length)),
    ...(id.match(/\d{6,}/g) ?? []),
  ];
}

function sameField(fieldOf: (student: Student) => string | undefined): Likeness {
  const ofStudent = (student: Student): string[] => [fieldOf(student) ?? []].flat();
  return { ofStudent, ofRow: ({ student }) => ofStudent(student) };
}

/** From the surest to the loosest. Spreadsheets drop leading zeros, and group digits. */
export function idLikenesses(aliasesOf: (student: Student) => string[], isOtherLms: boolean): Likeness[] {
  const idsOf = ({ id, studentNumber, lms }: Student): string[] =>
    [id, studentNumber, lms.username, lms.email].filter((one) => one !== undefined);
  const lower = (id: string): string => id.toLowerCase();
  const loose = (id: string): string => lower(id).replace(/^0+(?=\d+$)|@.*|(?<=^[\d .]+)[ .](?=\d{3})/g, "");
  return [
    // Another LMS's own number may equal somebody's student number by chance.
    ...(isOtherLms ? [] : [sameField(lmsIdOf)]),
    sameField(({ studentNumber }) => studentNumber),
    { ofStudent: (student) => idsOf(student).map(lower), ofRow: ({ ids }) => ids.map(lower) },
    {
      ofStudent: (student) => [...idsOf(student), ...aliasesOf(student)].map(loose),
      ofRow: ({ ids }) => ids.map(loose),
    },
  ];
}

/** Given and family names come in either order, and Canvas runs them together. */
export const NAME_LIKENESSES: Likeness[] = SPELLINGS.map((spell, looseness) => ({
  ofStudent(student) {
    const key = wordsOf(spell(labelOf(student) ?? student.id)).join("");
    return key.length >= Math.max(1, 2 * looseness) ? [key] : [];
  },
  ofRow({ student: { name = "" } }) {
    const words = wordsOf(spell(name));
    return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(""));
  },
}));

/** "Group 3", "team-3" and "3" are one group, but "1.1" is not "11". Moodle files "R&D" as "Ramp;D". */
export function groupKey(name: string): string {
  return squash(name.replaceAll("amp;", "").replace(/(?<=\d)[\s._-]+(?=\d)/g, "x")).replace(
    /^(group|team)0*(?=.)/,
    "",
  );
}
