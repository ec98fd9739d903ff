import Papa from "papaparse";
import type { Lms } from "../../gradebook/export-gradebook.ts";
import type { Layout } from "../student.ts";
import type { Person } from "./people.ts";
import { prefixed, type Tree } from "./trees.ts";

/** How one LMS would write a class down. */
export interface Download {
  zipName: string;
  filesOf(person: Person): Tree;
  classFiles?(people: Person[]): Tree;
  roster(people: Person[]): string;
  /** Whether it says when work was handed in. */
  hasTimes: boolean;
  /** Where its marks go, and the column and cell that find a student there. */
  gradebook: { lms: Lms; idColumn: string; idOf(person: Person): string };
}

const fullName = ({ first, last }: Person): string => `${first} ${last}`;
const labelOf = (person: Person): string => person.group?.name ?? fullName(person);
const isLate = ({ attempts }: Person): boolean => attempts.length > 1;
const latest = ({ attempts }: Person): Tree => attempts.at(-1) ?? {};
const merge = (trees: Tree[]): Tree => Object.assign({}, ...trees);

function canvasRoster(people: Person[]): string {
  return Papa.unparse([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (8811)", "Lab 2 (8812)", "Group"],
    ["    Points Possible", "", "", "", "", "20.00", "10.00", ""],
    ...people.map(({ first, last, lmsId, number, login, group }) => [
      ...[`${last}, ${first}`, lmsId, number, login, "L01", "17", "", group?.name],
    ]),
    ["Student, Test", "99999999", "", "0a1b2c", "L01", "", "", ""],
  ]);
}

function plainRoster(people: Person[]): string {
  const rows = people.map((person) => [person.login, fullName(person), person.group?.name]);
  return Papa.unparse([["Class list"], [], ["USERNAME", "Name", "Team"], ...rows], { delimiter: ";" });
}

const TO_CANVAS: Download["gradebook"] = { lms: "canvas", idColumn: "ID", idOf: ({ lmsId }) => lmsId };
const TO_BLACKBOARD: Download["gradebook"] = {
  lms: "blackboard",
  idColumn: "Username",
  idOf: ({ login }) => login,
};

const canvas: Download = {
  zipName: "submissions.zip",
  filesOf(person) {
    const label = (person.group?.name ?? person.last + person.first).toLowerCase().replace(/[ =-]/g, "");
    const uploads = person.attempts.flatMap((tree, attempt) =>
      Object.entries(tree).map(([name, content], index) => {
        const file = attempt > 0 ? name.replace(".", "-1.") : name;
        const ids = `${person.lmsId}_9${person.lmsId}${attempt}${index}`;
        return [`${label}${attempt > 0 ? "_LATE" : ""}_${ids}_${file}`, content];
      }),
    );
    return Object.fromEntries(uploads);
  },
  roster: canvasRoster,
  hasTimes: false,
  gradebook: TO_CANVAS,
};

const moodle: Download = {
  zipName: "ML101-Lab 2-5512.zip",
  filesOf: (person) =>
    prefixed(`${labelOf(person)}_${(person.group ?? person).lmsId}_assignsubmission_file/`, latest(person)),
  roster: (people) =>
    `\ufeff${Papa.unparse([
      [
        ...["Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"],
        ...[
          "Grade can be changed",
          "Last modified (submission)",
          "Last modified (grade)",
          "Feedback comments",
        ],
      ],
      ...people.map((person) => {
        const day = isLate(person) ? "Saturday, 10 October 2026" : "Saturday, 3 October 2026";
        const [status, time] =
          person.oddity === "missing" ? ["No submission", "-"] : ["Submitted for grading", `${day}, 9:05 PM`];
        const who = [`Participant ${person.lmsId}`, fullName(person), `${person.login}@example.edu`];
        return [...who, status, person.group?.name, "", "10.00", "Yes", time, "-", ""];
      }),
    ])}`,
  hasTimes: true,
  gradebook: { lms: "moodle", idColumn: "Identifier", idOf: ({ lmsId }) => `Participant ${lmsId}` },
};

const brightspace: Download = {
  zipName: "Lab 2 Download Oct 20, 2026 900 AM.zip",
  filesOf: (person) =>
    merge(
      // As text, the later date comes first.
      person.attempts.map((tree, attempt) =>
        prefixed(`${person.lmsId}-90817 - ${labelOf(person)} - Oct ${attempt ? 10 : 3}, 2026 905 PM/`, tree),
      ),
    ),
  classFiles: () => ({ "index.html": "<html></html>" }),
  roster: (people) =>
    Papa.unparse([
      [
        ...["OrgDefinedId", "Username", "Last Name", "First Name", "Group"],
        ...["Lab 1 Points Grade <Numeric MaxPoints:20>", "Lab 2 Points Grade <Numeric MaxPoints:10>"],
        "End-of-Line Indicator",
      ],
      ...people.map((one) => [
        `#${one.number}`,
        `#${one.login}`,
        one.last,
        one.first,
        one.group?.name,
        17,
        "",
        "#",
      ]),
    ]),
  hasTimes: true,
  gradebook: { lms: "brightspace", idColumn: "OrgDefinedId", idOf: ({ number }) => `#${number}` },
};

const blackboard: Download = {
  zipName: "gradebook_ML101_Lab 2_2026-10-20-09-00-00.zip",
  filesOf: (person) =>
    merge(
      person.attempts.map((tree, attempt) => {
        const stem = `Lab 2_${person.group?.name ?? person.login}_attempt_2026-10-${attempt ? 10 : "03"}-21-05-44`;
        const stored = (name: string): string => `${stem}_${name.replace(/[^ -~]/g, "_")}`;
        const pairs = Object.keys(tree).map(
          (name) => `\tOriginal filename: ${name}\n\tFilename: ${stored(name)}\n`,
        );
        const who = person.group?.name ?? `${fullName(person)} (${person.login})`;
        return {
          [`${stem}.txt`]: `Name: ${who}\nAssignment: Lab 2\nCurrent Grade: Needs Grading\n\nComments:\nNone.\n\nFiles:\n${pairs.join("\n")}`,
          ...Object.fromEntries(Object.entries(tree).map(([name, content]) => [stored(name), content])),
        };
      }),
    ),
  roster: (people) =>
    Papa.unparse(
      [
        [
          ...["Last Name", "First Name", "Username", "Student ID", "Last Access", "Group"],
          ...["Total [Total Pts: up to 30 Score] |55100", "Lab 1 [Total Pts: 20 Score] |55101"],
          "Lab 2 [Total Pts: 10 Score] |55102",
        ],
        ...people.map((one) => [one.last, one.first, one.login, one.number, "", one.group?.name, 17, 17, ""]),
      ],
      { delimiter: "\t", quotes: true },
    ),
  hasTimes: true,
  gradebook: TO_BLACKBOARD,
};

const gradescope: Download = {
  zipName: "submissions.zip",
  filesOf: (person) => prefixed(`assignment_77_export/submission_${person.lmsId}/`, latest(person)),
  classFiles(people) {
    const records = people.flatMap((person, index) => {
      if (person.attempts.length === 0) return [];
      const members = people
        .slice(index, index + 2)
        .filter((one) => one === person || one.group === (person.group ?? 0));
      return [
        `submission_${person.lmsId}:`,
        "  :submitters:",
        ...members.map((one) => `  - :name: "${fullName(one)}"\n    :sid: '${one.number}'`),
        `  :created_at: 2026-10-${isLate(person) ? 11 : "04"} 01:05:44.120000000 Z`,
        "  :results:\n    output: |\n      done\n...",
        isLate(person)
          ? "  :history:\n  - :id: 17\n    :created_at: 2026-10-04 01:00:00.000000000 Z"
          : "  :history: []",
      ];
    });
    return { "assignment_77_export/submission_metadata.yml": `---\n${records.join("\n")}\n` };
  },
  roster: canvasRoster,
  hasTimes: true,
  gradebook: TO_CANVAS,
};

const repositories: Download = {
  zipName: "clones.zip",
  filesOf(person) {
    const owner = person.group?.name.toLowerCase().replace(" ", "-") ?? person.login;
    const files = { ...latest(person), ".git/HEAD": "ref: refs/heads/main\n", "README.md": "# Lab 2\n" };
    return person.attempts.length > 0 ? prefixed(`lab-2-submissions/ml-lab-2-${owner}/`, files) : {};
  },
  roster: plainRoster,
  hasTimes: false,
  gradebook: TO_BLACKBOARD,
};

const folder: Download = {
  zipName: "lab2.zip",
  filesOf(person) {
    const owner = `lab2/${person.group?.name ?? person.login}`;
    const [[name, content] = [], ...others] = Object.entries(latest(person));
    return name && content && others.length === 0
      ? { [owner + name.slice(name.lastIndexOf("."))]: content }
      : prefixed(`${owner}/`, latest(person));
  },
  roster: plainRoster,
  hasTimes: false,
  gradebook: TO_BLACKBOARD,
};

export const DOWNLOADS: Record<Layout, Download> = {
  canvas,
  moodle,
  brightspace,
  blackboard,
  gradescope,
  repositories,
  folder,
};
