import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, it, vi } from "vitest";
import { readOutput } from "../grade/output.ts";
import { generateClass } from "../intake/testing/generate-class.ts";
import { opened, scratch } from "../intake/testing/scratch.ts";
import { unzip, writeTree } from "../intake/testing/trees.ts";
import { exportGradebook } from "./export-gradebook.ts";
import { resultFor } from "./testing/lines.ts";

// bench/lms.test.ts goes through the real output folder.
vi.mock("../grade/output.ts");

/** Stands in for `grade`: work gets 8.5 out of 10 unless `results` says otherwise. */
async function graded(files, { roster, labName = "bias", results = {}, edit = (entries) => entries } = {}) {
  const { layout, handIns } = await opened(scratch(files), { roster });
  const outDir = scratch();
  const entries = handIns.map((handIn, index) => {
    const { student } = handIn;
    const result = resultFor(handIn, 8.5, results);
    writeTree(outDir, { [`${index}.html`]: `page of ${student.id}` });
    return { student, result, feedbackPage: `${index}.html` };
  });
  vi.mocked(readOutput).mockResolvedValue({
    lab: { name: labName, title: "Bias", late: [] },
    layout,
    entries: edit(entries),
  });
  return async (lms, { roster: late, ...options } = {}) => {
    const path = late && join(scratch({ "r.csv": late }), "r.csv");
    const { gradebook, feedback, notices } = await exportGradebook(lms, outDir, { ...options, roster: path });
    expect(existsSync(join(outDir, `export/${lms}-grades.csv`))).toBe(gradebook !== undefined);
    return {
      lines: gradebook && readFileSync(gradebook.path, "utf8").trimEnd().split("\r\n"),
      zip: feedback && (await unzip(readFileSync(feedback.path))),
      notices: notices.join("\n"),
    };
  };
}

describe("Canvas", () => {
  const files = {
    "leebo_LATE_1_91_a.py": "",
    "leebo_LATE_1_92_r.pdf": "",
    "al_2_93_a.py": "",
    "cy_3_94_a.py": "",
  };
  const roster = [
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (11),Lab 2 (12),Final Score",
    "Points Possible,,,,,10,20,(read only)",
    ...['"Lee, Bo",1,007,bo,L,5,,', "=Al,2,008,al,L,,,", "Cy,3,009,cy,L,,,", "Di,4,010,di,L,,,"],
  ].join("\n");
  const results = { 2: { status: "error", finalScore: null }, 3: { finalScore: null } };

  it("leaves errors and owed marks blank, escapes names and keeps ids", async () => {
    const exported = await (await graded(files, { roster, results }))("canvas", { column: "lab 1" });
    expect(exported.lines).toEqual([
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (11)",
      "Points Possible,,,,,10",
      ...['"Lee, Bo",1,007,bo,L,8.5', `"'=Al",2,008,al,L,`, "Cy,3,009,cy,L,", "Di,4,010,di,L,0"],
    ]);
    expect(exported.notices).toMatch(/grader failed: 2\.\n.*mark is owed: 3\./);
    expect(Object.keys(exported.zip)).toEqual(["leebo_LATE_1_91_feedback.txt", "cy_3_94_feedback.txt"]);
    expect(exported.zip["leebo_LATE_1_91_feedback.txt"]).toContain("Nothing to fix");
  });

  it("overwrites no column on a guess", async () => {
    const run = await graded(files, { roster });
    const unsure = await run("canvas");
    expect([unsure.lines[0], unsure.notices]).toEqual([
      expect.stringMatching(/,Bias$/),
      expect.stringContaining("--column"),
    ]);
    await expect(run("canvas", { column: "Lab 3" })).rejects.toThrow(/"Lab 1 \(11\)", "Lab 2 \(12\)"/);
  });

  it.each([
    ["Week 3: Bias (1),Quiz (2)", ",", "Week 3: Bias (1)"],
    ["Week 3: Bias (1),Quiz (2)", "7,", "Bias"],
    ["Essay (1)", "", "Essay (1)"],
    ["Essay (1)", "7", "Bias"],
    ["Bias (1),Bias quiz (2)", "7,", "Bias (1)"],
  ])("among %j, holding %j, fills %j", async (columns, cells, filled) => {
    const run = await graded(files, { roster: `Student,ID,Section,${columns}\nAl,2,L,${cells}` });
    expect((await run("canvas")).lines[0].split(",").at(-1)).toBe(filled);
  });

  it.each([
    ["Lab 1 (1),Lab 10 (2)", "Lab 1 (1)"],
    ["Quiz (1),Lab 10 (2)", "Bias"],
  ])("among %j, the lab file lab1.json fills %j", async (columns, filled) => {
    const run = await graded(files, { labName: "lab1", roster: `Student,ID,Section,${columns}\nAl,2,L,,` });
    expect((await run("canvas")).lines[0].split(",").at(-1)).toBe(filled);
  });

  it("scales to the column's maximum, unless told another", async () => {
    const run = await graded(files, { roster });
    const scaled = await run("canvas", { column: "12" });
    expect(scaled.lines.slice(1, 3)).toEqual(["Points Possible,,,,,20", '"Lee, Bo",1,007,bo,L,17']);
    expect(scaled.notices).toBe("The marks were scaled from out of 10 to out of 20.");
    const told = await run("canvas", { column: "12", outOf: 100 });
    expect([told.lines[2], told.notices]).toEqual([
      '"Lee, Bo",1,007,bo,L,85',
      expect.stringContaining("Change it to 100"),
    ]);
  });

  it("replaces no excusal, and no mark with a blank or an absentee's zero", async () => {
    const held = "Student,ID,Section,Bias (1)\nLee Bo,1,L,EX\nAl,2,L,6\nCy,3,L,6\nDi,4,L,6\nEd,5,L,EX";
    const marks = { 2: results[2], 5: { finalScore: 3, overridden: true } };
    const { lines, notices } = await (await graded(files, { roster: held, results: marks }))("canvas");
    expect(lines.slice(2)).toEqual(["Cy,3,,,L,8.5", "Ed,5,,,L,3"]);
    expect(notices).toContain("in the gradebook stays: 1, 2, 4.");
  });

  it("sends students nothing that is for staff", async () => {
    const forStaff = { error: "SECRET", flags: ["SECRET"], replay: "SECRET", checks: [] };
    const { zip } = await (await graded(files, { results: { 2: forStaff } }))("canvas");
    expect(zip["al_2_93_feedback.txt"]).not.toContain("SECRET");
  });

  it("needs no roster", async () => {
    expect((await (await graded(files))("canvas")).lines[2]).toBe("leebo,1,,,,8.5");
  });
});

describe("Moodle", () => {
  const files = { "Bo Lee_7_assignsubmission_file_/a.py": "" };

  it("fills in the worksheet", async () => {
    const header =
      "Identifier,Full name,Grade,Maximum Grade,Online text,Last modified (grade),Feedback comments";
    const roster = `${header}\nParticipant 7,Bo Lee,3,10.00,=1+1,-,Old`;
    const { lines, zip } = await (await graded(files, { roster, results: { 7: { comment: "a<b" } } }))(
      "moodle",
    );
    expect(lines).toEqual([header, `Participant 7,Bo Lee,8.5,10.00,"'=1+1",2100-01-01T00:00:00Z,"a&lt;b"`]);
    expect(zip).toEqual({ "Bo Lee_7_assignsubmission_file_/feedback.html": "page of 7" });
  });

  it("does not read a scale's items as a maximum", async () => {
    const header = "Identifier,Full name,Grade,Scale,Last modified (submission),Last modified (grade)";
    const run = await graded(files, { roster: `${header}\nParticipant 7,Bo Lee,,"1\n2\n3",-,-` });
    await expect(run("moodle")).rejects.toThrow("not one clear number");
  });

  it("takes a folder's number for a participant's only once a roster names that person", async () => {
    const run = await graded({ ...files, "The Fitters_8_assignsubmission_file_/a.py": "" });
    expect(await run("moodle")).toMatchObject({
      lines: undefined,
      notices: expect.stringContaining("worksheet"),
    });
    const { lines } = await run("moodle", { roster: "id,name,submission\na,Bo Lee,\nb,Al Ng,8" });
    expect(lines).toEqual([
      "Identifier,Full name,Grade,Last modified (grade)",
      expect.stringMatching(/^Participant 7,Bo Lee,8.5,/),
    ]);
  });
});

describe("Brightspace", () => {
  const files = { "5-9 - Bo Lee - Oct 3, 2026 905 PM/a.py": "" };
  const roster =
    "OrgDefinedId,Username,Name,L Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#007,#bo,Bo Lee,,#";
  const expected = ["OrgDefinedId,Username,L Points Grade,End-of-Line Indicator", "#007,#bo,8.5,#"];

  it("writes only feedback until it has the roster", async () => {
    const run = await graded(files);
    expect((await run("brightspace", { roster })).lines).toEqual(expected);
    expect(await run("brightspace")).toEqual({
      lines: undefined,
      zip: { "5-9 - Bo Lee - Oct 3, 2026 905 PM/feedback.html": "page of 5" },
      notices: expect.stringContaining("--roster"),
    });
  });

  it("lets no zero overwrite a mark that was kept from an earlier download", async () => {
    const absent = ({ student, result }) => ({
      student: { ...student, id: "007" },
      result: { ...result, status: "missing", finalScore: 0 },
      feedbackPage: "",
    });
    const run = await graded(files, { roster, edit: (entries) => [...entries, ...entries.map(absent)] });
    expect((await run("brightspace")).lines).toEqual(expected);
  });

  it("shows a group nothing that is one member's alone", async () => {
    const group = { "5-9 - Group 1 - Oct 3, 2026 905 PM/a.py": "" };
    const members = "OrgDefinedId,Name,Group\n1,Bo Lee,Group 1\n2,Al Ng,Group 1";
    const alike = await (await graded(group, { roster: members }))("brightspace");
    expect(Object.values(alike.zip)).toEqual([expect.not.stringMatching(/Lee|Ng/)]);
    const unlike = await (await graded(group, { roster: members, results: { 1: { comment: "Get well" } } }))(
      "brightspace",
    );
    expect([unlike.zip, unlike.notices]).toEqual([undefined, expect.stringContaining("feedback for 1, 2")]);
  });
});

it("finds Blackboard's column by the assignment's name", async () => {
  const roster = "Username\tLab 1 [Total Pts: 10 Score] |1\tLab 2 [Total Pts: 10 Score] |2\n-bo\t\t";
  const { lines } = await (await graded({ "Lab 2_-bo_attempt_2026-10-03-21-05-44_a.py": "" }, { roster }))(
    "blackboard",
  );
  expect(lines).toEqual(['"Username","Lab 2 [Total Pts: 10 Score] |2"', '"-bo","8.5"']);
});

it("gives no zero to a student whose attempt Blackboard holds but the download lacks", async () => {
  const roster = "Username\tLab 2 [Total Pts: 10 Score] |2\nal\tNeeds Grading\nbo\tNeeds Grading\ncy\t";
  const files = { "Lab 2_bo_attempt_2026-10-03-21-05-44_a.py": "" };
  const { lines, notices } = await (await graded(files, { roster }))("blackboard");
  expect(lines.slice(1).map((line) => line.replaceAll('"', ""))).toEqual(["al,", "bo,8.5", "cy,0"]);
  expect(notices).toContain("shows work that the download lacks: al");
});

describe("a Blackboard gradebook with one column", () => {
  const files = { "Lab 2_bo_attempt_2026-10-03-21-05-44_a.py": "" };
  const exported = async (column) =>
    (await (await graded(files, { roster: `Username\t${column}\nbo\tNeeds Grading` }))("blackboard")).lines;

  it("is not filled if it is another lab's", async () => {
    expect((await exported("Lab 1 [Total Pts: 10 Score] |1"))[0]).toBe('"Username","Lab 2"');
  });

  it.each([
    ["2,5", "2.125"],
    ["1,000.00", "850"],
    ["1.000,00", "850"],
    ["0", "8.5"],
  ])("out of %s gets %s", async (maximum, mark) => {
    expect((await exported(`Lab 2 [Total Pts: ${maximum} Score] |1`))[1]).toBe(`"bo","${mark}"`);
  });

  it("is not scaled to a maximum that could be two numbers", async () => {
    await expect(exported("Lab 2 [Total Pts: 1,000 Score] |1")).rejects.toThrow("--out-of");
  });
});

it.each(["canvas", "moodle", "brightspace", "blackboard", "gradescope", "repositories"])(
  "exports the same marks from %s whichever command gets the roster",
  async (layout) => {
    const { files, roster, gradebook } = await generateClass(layout);
    const marked = ({ lines }) =>
      Papa.parse(lines.join("\n"))
        .data.filter((row) => row.includes("8.5"))
        .sort();
    const early = await (await graded(files, { roster }))(gradebook.lms);
    const late = await (await graded(files))(gradebook.lms, { roster });
    expect(marked(early)).toHaveLength(layout === "brightspace" ? 9 : 11);
    expect(marked(late)).toEqual(marked(early));
  },
);
