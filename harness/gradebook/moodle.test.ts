import { buffer } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { unzip } from "../intake/testing/trees.ts";
import { formatCsv, parseTable } from "../tables/csv.ts";
import { zipFeedback } from "./feedback-zip.ts";
import { moodle } from "./moodle.ts";
import { linesFor } from "./testing/lines.ts";

const HEADER =
  "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
const worksheet = (...people) =>
  [
    HEADER,
    ...people.map(
      ([id, name, group, open = "Yes"]) => `Participant ${id},${name},,${group},,10.00,${open},-,-,`,
    ),
  ].join("\n");
const folder = (name) => `${name}_assignsubmission_file/lab.py`;
const sheetOf = (lines) => parseTable(Buffer.from(formatCsv(moodle.table(lines))));

async function placesOf(lines) {
  const { bytes } = zipFeedback(lines, moodle.feedback);
  return bytes ? Object.keys(await unzip(await buffer(bytes))).map((path) => path.split("_assign")[0]) : [];
}

describe("feedback to a team", () => {
  // Ivy's participant number is the other group's id.
  const teams = worksheet(
    [6, "Ivy Roe", "R&D"],
    [41, "Max Poe", "R&D"],
    [42, "Kit Low", "Owls"],
    [43, "Sol Orr", "Default group"],
  );

  it("goes by the group's id, and nowhere for the default group, which has none", async () => {
    const lines = await linesFor(["Ramp;D_5", "Owls_6", "Default group"].map(folder), teams);
    expect((await placesOf(lines)).sort()).toEqual(["Owls_6", "Ramp;D_5"]);
    expect(
      sheetOf(lines)
        .slice(1)
        .map((row) => [row[0], row[4]])
        .sort(),
    ).toEqual([41, 42, 43, 6].map((id) => [`Participant ${id}`, "8"]));
  });

  it("is not filed under participants' numbers when the work came from elsewhere", async () => {
    expect(await placesOf(await linesFor(["Ivy Roe.py", "Owls.py"], teams))).toEqual([]);
  });

  it("goes to each member where an older Moodle gave each a folder", async () => {
    const lines = await linesFor(["Owls-Kit Low_42_assignsubmission_file_/lab.py"], teams);
    expect(await placesOf(lines)).toEqual(["Owls-Kit Low_42"]);
  });

  it("waits while one member's mark is held, since they would read it too", async () => {
    const lines = await linesFor(["Ramp;D_5", "Owls_6"].map(folder), teams, { 41: { held: ["Late?"] } });
    expect(await placesOf(lines)).toEqual(["Owls_6"]);
  });

  it("tells group 1.1 from group 11", async () => {
    const lines = await linesFor(
      [folder("Group 1.1_5")],
      worksheet([1, "Ivy Roe", "Group 1.1"], [2, "Max Poe", "Group 11"]),
    );
    expect(lines.map(({ result }) => result.status)).toEqual(["graded", "missing"]);
  });
});

describe("the worksheet", () => {
  const roster = worksheet([1, "Ivy Roe", ""], [2, "Max Poe", "", "No"]);
  const files = [folder("Ivy Roe_1")];

  it("dates a mark after any upload, but lets an absentee's 0 yield to a newer mark", async () => {
    const [, ivy, max] = sheetOf(await linesFor(files, roster));
    expect(Date.parse(ivy[8])).toBeGreaterThan(Date.parse("2090-01-01"));
    expect([max[4], max[8]]).toEqual(["0", "-"]);
    const [, , overridden] = sheetOf(
      await linesFor(files, roster, { 2: { finalScore: 5, overridden: true } }),
    );
    expect(overridden[8]).toBe(ivy[8]);
  });

  it.each([
    roster,
    'ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\nTeilnehmer/in1,Ivy Roe,,,,"10,00",-,-,',
  ])("has its column of comments only when there is one to send", async (sheet) => {
    expect(sheetOf(await linesFor(files, sheet))[0].join()).not.toContain("Feedback");
    expect(sheetOf(await linesFor(files, sheet, { 1: { comment: "Neat" } }))[1].at(-1)).toBe("Neat");
  });

  it("says whose grade is locked", async () => {
    const students = (await linesFor(files, roster)).map(({ student }) => student);
    expect(moodle.cautions(students)).toEqual([expect.stringContaining("Moodle will skip 2:")]);
  });

  it("is refused for a scale of words", async () => {
    const [{ student }] = await linesFor(
      files,
      roster.replace("Maximum grade", "Scale").replaceAll("10.00", '"Fail\nPass"'),
    );
    expect(() => moodle.columnsOf(student)).toThrow("graded on a scale");
  });
});
