import { UsageError } from "../errors.ts";
import { couldName } from "../intake/names.ts";
import { type Columns, columnsOf, type Field } from "../intake/roster/columns.ts";
import type { Student } from "../intake/student.ts";
import { listIds } from "../reports/class/entry.ts";
import { htmlText } from "../reports/templates.ts";
import type { Cell } from "../tables/csv.ts";
import { idCell, type Line, stored, type Target } from "./target.ts";

/** The least that an English site takes, for when the roster is not the worksheet. */
const BARE_HEADER = ["Identifier", "Full name", "Grade", "Last modified (grade)"];

/**
 * Moodle skips a row that is dated before its own record of the grade, and any upload renews that record,
 * the feedback zip's included.
 */
const AFTER_ANY_UPLOAD = "2100-01-01T00:00:00Z";

export const moodle: Target = {
  rosterAdvice: `the assignment's "Download grading worksheet" file from Moodle`,
  refusesBonus: true,
  idOf: participantOf,
  rowOf: ({ lms }) => stored(lms.moodleRow),
  columnsOf({ lms }) {
    if (!lms.moodleRow) return undefined;
    const header: string[] = JSON.parse(lms.moodleHeader);
    const { grade = -1, maximum = -1 } = columnsOf(header);
    const outOf: string | undefined = JSON.parse(lms.moodleRow)[maximum];
    // In place of a maximum, a scale has its items, one to a line.
    if (outOf?.includes("\n")) {
      throw new UsageError(
        `The maximum is not one clear number, since the Moodle assignment is graded on a scale. Set its grade type to "Point", and download the worksheet again.`,
      );
    }
    return [{ header: header[grade] ?? "Grade", maximum: outOf, position: grade }];
  },
  cautions(students) {
    const locked = students.filter((student) => /^no$/i.test(worksheetCell(student, "changeable") ?? ""));
    if (locked.length === 0) return [];
    return [
      `Moodle will skip ${listIds(locked.map(({ id }) => id))}: the worksheet says that their grades cannot be changed. Unlock them in its gradebook, or turn off the assignment's rubric or marking guide.`,
    ];
  },
  table(lines) {
    const listed = lines.find(({ student }) => student.lms.moodleHeader)?.student;
    const worksheet = stored<string[]>(listed?.lms.moodleHeader) ?? BARE_HEADER;
    const { grade, gradedAt } = columnsOf(worksheet);
    const header = grade === undefined || gradedAt === undefined ? BARE_HEADER : worksheet;
    const columns = columnsOf(header);
    const table = [header, ...lines.map((line) => filledRow(line, header, columns))];
    if (lines.some(({ result }) => result.comment)) return table;
    // Each cell of this column, even an empty one, would replace a comment typed in Moodle since the download.
    return table.map((row) => row.filter((_, index) => index !== columns.comments));
  },
  feedback: { format: "html", placeOf: folderOf },
};

function worksheetCell({ lms }: Student, field: Field): string | undefined {
  const position = columnsOf(stored(lms.moodleHeader) ?? [])[field];
  return stored<string[]>(lms.moodleRow)?.[position ?? -1];
}

/**
 * A group's folder is named just as a participant's is, and its number may be somebody's. So a number
 * counts only once a roster has shown that the name beside it is a person's. Blind marking has no names.
 */
function participantOf({ lms, name = "", namedByRoster }: Student): string | undefined {
  const isPerson = lms.moodleRow || !lms.label || (namedByRoster && couldName(lms.label, name));
  return isPerson ? lms.moodleId : undefined;
}

function filledRow({ student, result, mark }: Line, header: string[], columns: Columns): Cell[] {
  const { moodleRow, moodleId } = student.lms;
  const given: string[] = moodleRow && header !== BARE_HEADER ? JSON.parse(moodleRow) : [];
  // An absentee's 0 keeps the worksheet's date, so that it yields to a mark entered in Moodle since.
  const mustGoIn = mark !== null && (result.status !== "missing" || result.overridden);
  return header.map((_, index) => {
    if (index === columns.gradedAt && mustGoIn) return AFTER_ANY_UPLOAD;
    if (index === columns.grade) return mark;
    if (index === columns.comments && result.comment) return commentHtml(result.comment);
    if (given.length > 0) return idCell(given[index]);
    if (index === columns.id) return `Participant ${moodleId}`;
    return index === columns.name ? student.name : idCell(index === columns.gradedAt ? "-" : "");
  });
}

/** As an entity, a bullet does not look like a formula, and needs no apostrophe. */
function commentHtml(comment: string): string {
  return htmlText(comment)
    .replaceAll("\n", "<br>")
    .replace(/^[=+@-]/, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Moodle goes by the number, which it finds by counting underscores. For teams it must be the group's. */
function folderOf(student: Student): string | undefined {
  const { moodleFolder = ownFolderOf(student), moodleFolderEnd = "assignsubmission_file" } = student.lms;
  const name = moodleFolder?.replace(/_(?!\d+$)|[/\\:]|^[.~]/g, " ").trim();
  return name && `${name}_${moodleFolderEnd}/`;
}

/** For work that has no numbered folder. Only a team assignment's worksheet has a column of groups. */
function ownFolderOf(student: Student): string | undefined {
  const { label = student.name ?? "Participant", moodleFolderEnd } = student.lms;
  const isTeams = worksheetCell(student, "group") !== undefined || (student.group && moodleFolderEnd);
  const participant = participantOf(student);
  return isTeams ? undefined : participant && `${label}_${participant}`;
}
