import { expect, it } from "vitest";
import { canvas } from "./canvas.ts";
import { linesFor } from "./testing/lines.ts";

const FILES = ["roeivy_31_901_lab.py"];
const ONE_COLUMN = `Student,ID,SIS Login ID,Section,Ridge (77),Final Score (2027)
,,,,Manual Posting,
    Points Possible,,,,25.00,(read only)
"Roe, Ivy",31,iroe,A,,
"Poe, Max",32,mpoe,A,EX,
"Student, Test",33,abc,A,,`;
const TWO_COLUMNS = `LastName,FirstName,ID,SIS Login ID,Section,Ridge (77),Final Score (2027)
,,,,,Manual Posting,
    Points Possible,,,,,25.00,(read only)
Roe,Ivy,31,iroe,A,,
Poe,Max,32,mpoe,A,EX,
Student,Test,33,abc,A,,`;

it.each([ONE_COLUMN, TWO_COLUMNS])(
  "reads the maximum, the marks and the names of either export",
  async (roster) => {
    const students = (await linesFor(FILES, roster)).map(({ student }) => student);
    const columns = canvas.columnsOf(students[0]);
    expect(columns).toMatchObject([{ header: "Ridge (77)", maximum: "25.00" }]);
    expect(
      students.map((one) => [one.name, canvas.idOf(one), canvas.rowOf(one)[columns[0].position]]),
    ).toEqual([
      ["Roe, Ivy", "31", ""],
      ["Poe, Max", "32", "EX"],
    ]);
  },
);

it.each([
  ["ID,Ridge (77)\nPoints Possible,25\n31,", true],
  ["Last name,First name,ID,Section,Quiz (10)\nRoe,Ivy,31,A,", false],
])("takes %j for Canvas's: %s", async (roster, isCanvas) => {
  const [{ student }] = await linesFor(FILES, roster);
  expect(canvas.columnsOf(student) !== undefined).toBe(isCanvas);
});

it.each([
  ["7_31_901_", "no7_31_901_"],
  ["team_2_4_LATE_31_901_", "team_no2_no4_LATE_31_901_"],
  ["roeivy2_31_901_", "roeivy2_31_901_"],
  ["anon_12345_901_", "anon_12345_901_"],
])("answers %s as %s, since Canvas takes the first numbers for ids", (canvasUpload, place) => {
  expect(canvas.feedback.placeOf({ lms: { canvasUpload } })).toBe(place);
});

it("sends no blank, which would erase a mark, unless the roster shows the cell", async () => {
  const owed = { 31: { finalScore: null } };
  const rowsOf = async (roster) =>
    canvas.table(await linesFor(FILES, roster, owed), { header: "Ridge" }).slice(2);
  expect(await rowsOf()).toEqual([]);
  expect((await rowsOf(ONE_COLUMN))[0].at(-1)).toBeNull();
});
