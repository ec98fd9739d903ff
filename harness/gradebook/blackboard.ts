import { idCell, stored, type Target } from "./target.ts";

export const blackboard: Target = {
  rosterAdvice: "the file from Work Offline > Download in Blackboard's Grade Center",
  idOf: ({ lms }) => lms.username,
  columnsOf: ({ lms }) => stored(lms.blackboardColumns),
  rowOf: ({ lms }) => stored(lms.blackboardRow),
  newHeader: (title) => title,
  table: (lines, { header }) => [
    ["Username", header],
    ...lines.map(({ student, mark }) => [idCell(student.lms.username), mark]),
  ],
  quoteAll: true,
};
