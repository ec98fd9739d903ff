import { squash } from "../names.ts";

/** The headers that each field goes by, squashed, in order of preference. */
const HEADERS = {
  id: ["id", "identifier", "userid", "canvasid", "canvasuserid"],
  studentNumber: [
    ...[
      "studentnumber",
      "studentno",
      "studentnum",
      "sisuserid",
      "orgdefinedid",
      "studentid",
      "idnumber",
      "sid",
    ],
  ],
  username: ["username", "sisloginid", "login", "loginid", "macid", "netid"],
  github: ["githubusername", "githublogin", "github"],
  email: ["email", "emailaddress"],
  name: ["name", "fullname", "student", "studentname"],
  firstName: ["firstname", "givenname", "first"],
  lastName: ["lastname", "surname", "familyname", "last"],
  group: [
    ...["group", "groupname", "team", "teamname", "groupe", "gruppe", "grupo", "groep", "gruppo"],
    ...["grupp", "grupa", "ryhmä", "группа", "グループ", "小组", "그룹"].map(squash),
  ],
  handIn: ["submissionid", "submission"],
  section: ["section"],
  status: ["status", "statut", "estado", "stato", "статус", "ステータス", "状态"].map(squash),
  due: ["duedate"],
  submittedAt: ["lastmodifiedsubmission", "submittedat", "submitted"],
  grade: ["grade"],
  maximum: ["maximumgrade"],
  changeable: ["gradecanbechanged"],
  gradedAt: ["lastmodifiedgrade"],
  comments: ["feedbackcomments"],
};

export type Field = keyof typeof HEADERS;
export type Columns = Partial<Record<Field, number>>;
export type RosterKind = "plain" | "canvas" | "moodle" | "brightspace" | "blackboard";

export const ID_FIELDS = ["id", "studentNumber", "username", "github", "email"] as const;

/** The header of a column of marks, capturing its title and the LMS's id or maximum for it. */
export const MARK_HEADERS = {
  canvas: /^(?<title>.+) \((?<id>\d+)\)$/,
  brightspace: /^(?<title>.+) Points Grade(?: <[^>]*?(?:Max ?Points: ?(?<maximum>[\d.,]+)[^>]*)?>)?$/i,
  blackboard: /^(?<title>.+?)(?: \[[^\]:]+: (?<maximum>[\d.,]+)[^\]]*\])? ?\|(?<id>\d+)$/,
};

export function columnsOf(header: string[]): Columns {
  const squashed = header.map(squash);
  const found = Object.entries(HEADERS).flatMap(([field, names]) => {
    const name = names.find((name) => squashed.includes(name));
    return name ? [[field, squashed.indexOf(name)]] : [];
  });
  return { ...translatedWorksheet(header), ...Object.fromEntries(found) };
}

/** In any language, Moodle's worksheet has "Grade", then "Modified (submission)" and "Modified (grade)". */
function translatedWorksheet(header: string[]): Columns {
  const bracketed = header.map((cell) => /^(.+)\((\D+)\)$/.exec(cell.normalize("NFKC")));
  const gradedAt = bracketed.findLastIndex(
    (match) => match && bracketed.filter((other) => other?.[1] === match[1]).length === 2,
  );
  const [, stem, gradeWord] = bracketed[gradedAt] ?? [];
  const grade = gradeWord ? header.findIndex((cell) => squash(cell) === squash(gradeWord)) : -1;
  if (grade < 0) return {};
  const submittedAt = bracketed.findIndex((match) => match?.[1] === stem);
  // Blind marking leaves out the name and the address, so that only the status comes before the grade.
  const hasName = grade > 3 && !HEADERS.status.includes(squash(header[1]));
  const comments = gradedAt + 1 < header.length && { comments: gradedAt + 1 };
  const columns = { id: 0, ...(hasName && { name: 1 }), grade, submittedAt, gradedAt, ...comments };
  return bracketed[grade + 1] ? columns : { ...columns, maximum: grade + 1 };
}

/** Canvas's row of each column's maximum, even if its label went with a deleted column. */
export function pointsPossible(rows: string[][]): string[] | undefined {
  return rows.find((cells) => cells.some((cell) => ["pointspossible", "readonly"].includes(squash(cell))));
}

export function rosterKindOf(header: string[], columns: Columns, rows: string[][]): RosterKind {
  const has = (name: string): boolean => header.some((cell) => squash(cell) === name);
  const hasMarks = (kind: keyof typeof MARK_HEADERS): boolean =>
    header.some((cell) => MARK_HEADERS[kind].test(cell));
  const namesParticipants = has("identifier") && /^Participant \d+$/i.test(rows[0]?.[columns.id ?? 0] ?? "");
  if (columns.gradedAt !== undefined || namesParticipants) return "moodle";
  // The name may be in one column or two, and a TA may have deleted any but the id.
  const isCanvas =
    has("sisloginid") ||
    has("sisuserid") ||
    (hasMarks("canvas") && pointsPossible(rows) !== undefined) ||
    (has("student") && (has("section") || hasMarks("canvas")));
  if (has("id") && isCanvas) return "canvas";
  if (has("orgdefinedid") || has("endoflineindicator")) return "brightspace";
  return has("username") && (has("lastaccess") || hasMarks("blackboard")) ? "blackboard" : "plain";
}
