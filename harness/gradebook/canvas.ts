import { idCell, stored, type Target } from "./target.ts";

export const canvas: Target = {
  rosterAdvice: "the CSV file from Grades > Export in Canvas",
  idOf: ({ lms, studentNumber }) => lms.canvasId ?? (studentNumber ?? lms.username)?.replace(/^/, "SIS "),
  columnsOf: ({ lms }) => stored(lms.canvasColumns),
  rowOf: ({ lms }) => stored(lms.canvasRow),
  newHeader: (title) => title,
  table: (lines, { header, maximum }) => [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", header],
    ["Points Possible", "", "", "", "", maximum],
    // A blank erases a mark, and only the roster shows that there is none.
    ...lines
      .filter(({ student, mark }) => mark !== null || student.lms.canvasRow)
      .map(({ student: { id, name, studentNumber, lms }, mark }) => [
        name ?? lms.label ?? id,
        // Canvas's own id is enough, and a number from elsewhere could only contradict it.
        ...(lms.canvasId
          ? [lms.canvasId, lms.sisUserId, lms.sisLoginId]
          : ["", studentNumber, lms.username]
        ).map((one) => idCell(one)),
        lms.section,
        mark,
      ]),
  ],
  // Canvas gives the file the name of the student's own upload, under which a page would not open.
  feedback: {
    format: "text",
    placeOf: ({ lms }) => lms.canvasUpload && withoutNumberInName(lms.canvasUpload),
  },
};

/** Canvas takes the first two numbers between underscores for the ids, even if a group is called "7". */
function withoutNumberInName(upload: string): string {
  return /^(LATE_)?anon_/.test(upload)
    ? upload
    : upload.replace(/(?<=^|_)\d+(?=_.*(?<=_)\d+_\d+_$)/g, "no$&");
}
