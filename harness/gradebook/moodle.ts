import type { Cell } from "../intake/csv.ts";
import { couldName } from "../intake/names.ts";
import { type Columns, columnsOf } from "../intake/roster/columns.ts";
import type { Student } from "../intake/student.ts";
import { htmlText } from "../reports/escape.ts";
import { idCell, type Line, stored, type Target } from "./target.ts";

/** The least that an English site takes, for when the roster is not the worksheet. */
const BARE_HEADER = ["Identifier", "Full name", "Grade", "Last modified (grade)"];

export const moodle: Target = {
  rosterAdvice: `the assignment's "Download grading worksheet" file from Moodle`,
  idOf: participantOf,
  rowOf: ({ lms }) => stored(lms.moodleRow),
  columnsOf({ lms }) {
    if (!lms.moodleRow) return undefined;
    const header: string[] = JSON.parse(lms.moodleHeader);
    const { grade = -1, maximum = -1 } = columnsOf(header);
    return [
      { header: header[grade] ?? "Grade", maximum: JSON.parse(lms.moodleRow)[maximum], position: grade },
    ];
  },
  table(lines) {
    const listed = lines.find(({ student }) => student.lms.moodleHeader)?.student;
    const worksheet = stored<string[]>(listed?.lms.moodleHeader) ?? BARE_HEADER;
    const { grade, gradedAt } = columnsOf(worksheet);
    const header = grade === undefined || gradedAt === undefined ? BARE_HEADER : worksheet;
    const columns = columnsOf(header);
    return [header, ...lines.map((line) => filledRow(line, header, columns))];
  },
  feedback: { format: "html", placeOf: folderOf },
};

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
  return header.map((_, index) => {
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

/** Moodle goes by the number, which it finds by counting underscores. */
function folderOf(student: Student): string | undefined {
  const { label = student.name ?? "Participant", moodleFolderEnd = "assignsubmission_file" } = student.lms;
  const moodleId = participantOf(student);
  return moodleId && `${label.replace(/[_/\\:]|^[.~]/g, " ").trim()}_${moodleId}_${moodleFolderEnd}/`;
}
