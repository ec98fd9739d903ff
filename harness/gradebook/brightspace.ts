import type { Student } from "../intake/student.ts";
import { stored, type Target } from "./target.ts";

const IDENTIFIERS: Array<{ header: string; of(student: Student): string | undefined }> = [
  { header: "OrgDefinedId", of: ({ lms, studentNumber }) => lms.orgDefinedId ?? studentNumber },
  { header: "Username", of: ({ lms }) => lms.username },
];

export const brightspace: Target = {
  rosterAdvice: "the CSV file from Grades > Export in Brightspace, with both ids and the students' names",
  idOf: (student) => IDENTIFIERS.map(({ of }) => of(student)).find(Boolean),
  columnsOf: ({ lms }) => stored(lms.brightspaceColumns),
  rowOf: ({ lms }) => stored(lms.brightspaceRow),
  newHeader: (title) => `${title} Points Grade`,
  table(lines, column) {
    const used = IDENTIFIERS.filter(({ of }) => lines.some(({ student }) => of(student)));
    return [
      [...used.map(({ header }) => header), column.header.replace(/ <.*>$/, ""), "End-of-Line Indicator"],
      ...lines.map(({ student, mark }) => [
        ...used.map(({ of }) => of(student)?.replace(/^/, "#")),
        mark,
        "#",
      ]),
    ];
  },
  feedback: {
    format: "html",
    placeOf: ({ lms }) => lms.brightspaceFolder && `${lms.brightspaceFolder.replaceAll("\\", " ")}/`,
  },
};
