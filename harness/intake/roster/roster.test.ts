import fc from "fast-check";
import { encode } from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { UsageError } from "../../errors.ts";
import { SEEDED, soupOf } from "../../testing/soup.ts";
import { enrol } from "./enrol.ts";
import { underPresentIds } from "./present-ids.ts";
import { parseRoster } from "./roster.ts";

const roster = (...lines) => parseRoster(Buffer.from(lines.join("\n")));
const studentsOf = ({ rows }) => rows.map(({ student }) => student);
const handIn = (id, label, lms = {}) => ({ id, flags: [], lms: { ...(label && { label }), ...lms } });

/** For each person: their id, the hand-in that is theirs or why there is none, and the roster's name for them. */
function joined(layout, students, ...lines) {
  const { enrolled } = enrol(students, roster(...lines), layout);
  return enrolled.map(({ student, source }) =>
    [student.id, source?.id ?? (student.unsettled ? "unsettled" : "missing"), student.name ?? "?"].join(
      " | ",
    ),
  );
}

describe("parseRoster", () => {
  it.each([
    "400,123,456",
    "400.123.456",
    "400\u202f123\u202f456",
    "400,123,456.00",
    "4.00123456E+08",
    "４００１２３４５６",
  ])("reads the id that a spreadsheet shows as %s, and takes its errors for no id", (id) => {
    const { rows, unusable } = roster("id;name", `${id};Al`, "#N/A;Bo");
    expect([rows.map(({ ids }) => ids), unusable.length]).toEqual([[["400123456"]], 1]);
  });

  it("keeps the dots of an id that is marked as text, and matches work that is named with them", () => {
    expect(studentsOf(roster("OrgDefinedId", "#123.456"))[0].id).toBe("123.456");
    expect(joined("folder", [handIn("123.456")], "id,name", "123.456,Al")).toEqual([
      "123.456 | 123.456 | Al",
    ]);
  });

  it("finds Moodle's extensions in a status of any language, and in overridden due dates", () => {
    const students = studentsOf(
      roster(
        "Identifier;Statut;Due date;Grade;Last modified (grade)",
        "Participant 1;Remis - en retard de 2 jours;Friday, 5 February 2027, 11:59 PM;;-",
        "Participant 2;Remis - Prolongation jusqu'au lundi 8 février 2027, 23:59;Friday, 5 February 2027, 11:59 PM;;-",
        "Participant 3;Remis;Monday, 8 February 2027, 11:59 PM;;-",
      ),
    );
    expect(students.map(({ hasExtension }) => hasExtension)).toEqual([undefined, true, true]);
  });

  it("reads the same people however the file was saved", () => {
    const saving = fc.record({
      ids: fc.uniqueArray(fc.stringMatching(/^(00\d{3}|[a-z]{2}\d)$/), { minLength: 1 }),
      name: fc.constantFrom("Côté, Zoë", 'Bo "B" O’Lee; Jr', "Al Ng"),
      header: fc.constantFrom("id", "ID", "Student Number", "student_id", " Username "),
      title: fc.constantFrom([], [["ML 101, autumn"], []], [["Course", "ML; 101"]]),
      delimiter: fc.constantFrom(",", ";", "\t"),
      newline: fc.constantFrom("\n", "\r\n", "\r"),
      quotes: fc.boolean(),
      encoding: fc.constantFrom("utf8", "utf16le", "utf16be"),
    });
    const readsBack = ({ ids, name, header, title, encoding, ...style }) => {
      const text = Papa.unparse(
        [
          ...title,
          ["NAME", header],
          ...ids.flatMap((id) => [
            [name, id],
            ["", ""],
          ]),
        ],
        style,
      );
      const students = studentsOf(parseRoster(encode(text, encoding, { addBOM: true })));
      expect(students.map((student) => [student.id, student.name])).toEqual(ids.map((id) => [id, name]));
    };
    fc.assert(fc.property(saving, readsBack), { seed: 4, numRuns: 200 });
  });

  it("reports rows that it cannot use, and merges repeats", () => {
    const { rows, unusable } = roster(
      "id,name",
      '="007",A',
      "007,A",
      ",B",
      "4.00123E+08,C",
      "8,D",
      "8,E",
      "5 students",
      "Total,5",
    );
    expect(studentsOf({ rows })).toMatchObject([{ id: "007" }, { id: "8", unsettled: true }]);
    expect(unusable).toHaveLength(5);
  });

  it("needs an id column and a student", () => {
    expect(() => roster("name", "A")).toThrow(/no id column/);
    expect(() => roster("id")).toThrow(/no students/);
  });

  it("reads Moodle's worksheet in French", () => {
    const worksheet = roster(
      "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,Dernière modification (travail remis),Dernière modification (note)",
      'Participant7731,Zoë Côté,z@example.edu,Remis,,"10,00","samedi 3 octobre 2026, 21:05",-',
    );
    expect(worksheet.kind).toBe("moodle");
    expect(studentsOf(worksheet)).toMatchObject([
      { id: "7731", name: "Zoë Côté", submittedAt: "2026-10-03T21:05:00" },
    ]);
  });
});

describe("enrol", () => {
  it("matches ids that lost their zeros or case, but never two to one", () => {
    const students = ["00412", "ADA", "07", "007"].map((id) => handIn(id));
    expect(joined("folder", students, "id,name", "412,A", "ada,B", "7,C", "9,D")).toEqual([
      ...["00412 | 00412 | A", "ADA | ADA | B", "07 | 07 | ?", "007 | 007 | ?"],
      ...["7 | unsettled | C", "9 | missing | D"],
    ]);
  });

  it("finds logins in repositories' names, where every part may hold hyphens", () => {
    const students = ["ml-lab-mary-ann", "ml-lab-bo", "ml-lab-cy"].map((id) => handIn(id));
    expect(
      joined("repositories", students, "github_username,name", "ann,A", "mary-ann,M", "bo,B", "cy,C"),
    ).toEqual([
      ...["ml-lab-mary-ann | ml-lab-mary-ann | M", "ml-lab-bo | ml-lab-bo | B", "ml-lab-cy | ml-lab-cy | C"],
      "ann | missing | A",
    ]);
  });

  it("matches names in either order or garbled, and takes no chance number for an id", () => {
    const students = [handIn("1", "Bo Lee"), handIn("2", "Zo├½ C├┤t├⌐"), handIn("3", "Rene Ng")];
    expect(joined("brightspace", students, "id,name", '2,"Lee, Bo"', "1,Zoë Côté", "8,René Ng")).toEqual([
      ...["1 | 1 | Lee, Bo", "2 | 2 | Zoë Côté", "3 | 3 | René Ng"],
    ]);
  });

  it("does not guess between namesakes, until the roster names the submission", () => {
    const students = [handIn("1", "Wei Li")];
    expect(joined("brightspace", students, "id,name", "a,Wei Li", "b,Wei Li")).toEqual([
      ...["1 | 1 | ?", "a | unsettled | Wei Li", "b | unsettled | Wei Li"],
    ]);
    expect(joined("brightspace", students, "id,name,submission", "a,Wei Li,", "b,Wei Li,1")).toEqual([
      ...["1 | 1 | Wei Li", "a | missing | Wei Li"],
    ]);
  });

  it("gives nobody a zero while a group's members are unknown", () => {
    const canvas = ["Student,ID,Section", '"Lee, Bo",1,L', '"Ng, Al",2,L'];
    const upload = (label) => [handIn("1", label, { canvasId: "1", canvasUpload: "x" })];
    expect(joined("canvas", upload("leebo"), ...canvas)[1]).toBe("2 | missing | Ng, Al");
    expect(joined("canvas", upload("thefitters"), ...canvas)[1]).toBe("2 | unsettled | Ng, Al");
  });

  it("does not take a Moodle group's number for a participant's", () => {
    const worksheet = ["Identifier,Full name,Grade", "Participant 1,Bo Lee,"];
    const { enrolled } = enrol(
      [handIn("1", "The Fitters", { moodleId: "1" })],
      roster(...worksheet),
      "moodle",
    );
    expect(enrolled.map(({ student }) => [student.lms.moodleId, student.unsettled])).toEqual([
      [undefined, undefined],
      ["1", true],
    ]);
  });

  it("does not take another LMS's number for a student number", () => {
    const students = [{ ...handIn("2"), studentNumber: "2" }];
    const canvas = ["Student,ID,SIS User ID,Section", "A,1,2,L", "B,2,3,L"];
    expect(joined("gradescope", students, ...canvas)[0]).toBe("2 | 2 | A");
  });

  it("does not give a Canvas student's work to a namesake with another id", () => {
    const students = [handIn("5", "leebo", { canvasId: "5" })];
    expect(joined("canvas", students, "Student,ID,Section", '"Lee, Bo",1,L')).toEqual([
      "5 | 5 | ?",
      "1 | missing | Lee, Bo",
    ]);
  });
});

it("keeps what the TA wrote under a roster's id once the student's work arrives under another", () => {
  const { enrolled } = enrol(
    [handIn("51", "Bo Lee")],
    roster("id,name", "007,Bo Lee", "8,Al Ng"),
    "brightspace",
  );
  const students = enrolled.map(({ student }) => student);
  const idsOf = (classIds) =>
    underPresentIds([{ id: "007" }, { id: "8" }], classIds, students).map(({ id }) => id);
  expect(idsOf(["51", "8"])).toEqual(["51", "8"]);
  expect(idsOf(["51", "8", "007"])).toEqual(["007", "8"]);
});

it("reads any table as students with ids of their own, or says what is wrong", () => {
  const header = soupOf(
    [
      "id,",
      "Identifier,",
      "name,",
      "username,",
      "SIS User ID,",
      "Due date,",
      "submitted,",
      "Lab (12),",
      "Grade,",
      "A (x),",
      "A (Grade),",
    ],
    6,
  );
  const body = soupOf([
    "\n",
    "\n",
    ",",
    ",",
    ";",
    '"',
    "7",
    "1E+3",
    "1,234",
    "#",
    "Z",
    " ",
    "3/10/2026 21:05",
    "45000.5",
    "Points Possible",
  ]);
  const property = fc.property(header, body, (...parts) => {
    let ids = [];
    try {
      ids = parseRoster(Buffer.from(parts.join("\n"))).rows.map(({ student }) => student.id);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
    expect([...new Set(ids)].filter(Boolean)).toEqual(ids);
  });
  fc.assert(property, SEEDED);
});
