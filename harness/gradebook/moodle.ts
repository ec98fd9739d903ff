import type { Cell } from "../intake/csv.ts";
import { type Columns, columnsOf } from "../intake/roster/columns.ts";
import type { Student } from "../intake/student.ts";
import { htmlText } from "../reports/escape.ts";
import { idCell, type Line, type Target } from "./target.ts";

/** The least that an English site takes, for when the worksheet was not given. */
const BARE_HEADER = ["Identifier", "Full name", "Grade", "Last modified (grade)"];

export const moodle: Target = {
  rosterAdvice: `the assignment's "Download grading worksheet" file from Moodle`,
  idOf: ({ lms }) => lms.moodleId,
  columnsOf({ lms }) {
    if (!lms.moodleRow) return undefined;
    const header: string[] = JSON.parse(lms.moodleHeader);
    const { grade = -1, maximum = -1 } = columnsOf(header);
    return [{ header: header[grade] ?? "Grade", maximum: JSON.parse(lms.moodleRow)[maximum] }];
  },
  table(lines) {
    const stored = lines.find(({ student }) => student.lms.moodleHeader)?.student.lms.moodleHeader;
    const worksheet: string[] = stored ? JSON.parse(stored) : BARE_HEADER;
    const { grade, gradedAt } = columnsOf(worksheet);
    const header = grade === undefined || gradedAt === undefined ? BARE_HEADER : worksheet;
    const columns = columnsOf(header);
    return [header, ...lines.map((line) => rowOf(line, header, columns))];
  },
  feedback: { format: "html", placeOf: folderOf },
};

function rowOf({ student, result, mark }: Line, header: string[], columns: Columns): Cell[] {
  const { moodleRow, moodleId } = student.lms;
  const given: string[] = moodleRow && header !== BARE_HEADER ? JSON.parse(moodleRow) : [];
  return header.map((_, index) => {
    if (index === columns.grade) return mark;
    if (index === columns.comments && result.comment)
      return htmlText(result.comment).replaceAll("\n", "<br>");
    if (given.length > 0) return idCell(given[index]);
    if (index === columns.id) return `Participant ${moodleId}`;
    return index === columns.name ? student.name : idCell(index === columns.gradedAt ? "-" : "");
  });
}

/** Moodle goes by the number, which it finds by counting underscores. */
function folderOf({ name = "Participant", lms }: Student): string | undefined {
  const { moodleId, label = name, moodleFolderEnd = "assignsubmission_file" } = lms;
  return moodleId && `${label.replace(/[_/\\:]|^[.~]/g, " ").trim()}_${moodleId}_${moodleFolderEnd}/`;
}
