import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { formatMarksFile, parseMarksFile } from "./sheet.ts";

const lab = {
  checks: [{ step: "mseLoss", id: "values", points: 90 }],
  manual: [{ id: "discussion", title: "Written discussion", points: 10 }],
  timeZone: "America/Toronto",
  due: "2027-03-12T23:30",
  graceMinutes: 0,
  late: [{ days: 7, percent: 10 }],
};
const HEADER = "id,name,extension,submitted,discussion,override,comment";
const read = (content, ids = ["ada", "00412"], rubric = lab) =>
  parseMarksFile("marks.csv", Buffer.from(content), rubric, ids);
const marksOf = (content, ids) => Object.fromEntries(read(content, ids).byId);

describe("the marks file", () => {
  it("reads back what it writes, whatever the text", () => {
    const ids = ["=1+1", "-x", "00412", "Zoë, C"];
    const marks = {
      extension: "2027-03-20",
      manual: { discussion: 0 },
      override: 7.5,
      comment: '- "Good",\nbut late',
    };
    const byId = new Map(ids.map((id) => [id, marks]));
    const text = formatMarksFile(
      lab,
      ids.map((id) => ({ id })),
      byId,
    );
    expect(text).toContain("'=1+1");
    expect(read(text, ids)).toMatchObject({ byId, unused: [] });
  });

  it.each(["utf8", "windows-1252", "utf-16"])("reads what a French Excel saves in %s", (encoding) => {
    const text =
      "Marks for lab 2;;;\r\n;;;\r\nComment;ID;Discussion (out of 10);Extension\r\nTrès bien écrit, déjà lu;412;8,5;20/03/2027\r\n";
    expect(marksOf(iconv.encode(text, encoding))).toEqual({
      "00412": { comment: "Très bien écrit, déjà lu", manual: { discussion: 8.5 }, extension: "2027-03-20" },
    });
  });

  it.each([
    ["ADA,,,,8/10", { manual: { discussion: 8 } }],
    ["ada,,,,85%,70.2%", { manual: { discussion: 8.5 }, override: 70.2 }],
    ["ada,,-,N/A,,0", { override: 0 }],
    ["ada,,3 days", { extension: "2027-03-15T23:30:00-04:00" }],
    ["ada,,+48h", { extension: "2027-03-15T00:30:00-04:00" }],
    ["ada,,,14 March 2027", { submitted: "2027-03-14" }],
  ])("reads %s", (row, marks) => {
    expect(marksOf(`${HEADER}\n${row}`)).toEqual({ ada: marks });
  });

  it.each([
    ["ada,,,,11", /Row 3 \(ada\), discussion: "11" is out of range.*0 to 10/],
    ["ada,,,,good", /"good" is not a mark out of 10/],
    ["ada,,,,4/5", /"4\/5" is not a mark out of 10/],
    ["ada,,,,,-1", /override: "-1" is out of range/],
    ["ada,,3", /"3" has no unit/],
    ["ada,,99999999 days", /is too long/],
    ["ada,,4/5/2027", /"4\/5\/2027" could be day first or month first/],
    ["ada,,2026-03-20", /is before the lab's due date/],
    ["ada,,,2027-03-12", /needs a time/],
    ["ada,,,,8,5,,Good", /"Good" is under no header/],
    ["ada,,,,8,5,,", /"8,5" could be one number or two/],
    ["ada,,,,1\nAda,,,,2", /Rows 3 and 4 both have marks for "ada"/],
    [",Ada,,,5", /Row 3 has no id/],
    ["4.00123E+11,,,,5", /has rounded the id/],
    ['ada,,,,,,"Good', /marks.csv: .*quotation mark/],
  ])("refuses %s, naming the row and the fix", (row, message) => {
    expect(() => read(`${HEADER}\n\n${row}`)).toThrow(message);
  });

  it("refuses a misspelt, repeated or missing header", () => {
    expect(() => read("id,overide\nada,5")).toThrow(/Rename it "override"/);
    expect(() => read("id,override,Override\nada,5,6")).toThrow(/Two columns/);
    expect(() => read("")).toThrow(/is empty/);
    expect(() => read("ada,,,,5")).toThrow(/No column is headed "id"/);
  });

  it("does not guess between ids that a spreadsheet has made alike", () => {
    expect(marksOf("id,override\n007,1\n7,2", ["007", "7"])).toEqual({
      "007": { override: 1 },
      7: { override: 2 },
    });
    expect(() => read("id,override\n7,1\n7,", ["007", "7"])).toThrow(/could be 007 or 7/);
  });

  it("reports marks that count for nobody", () => {
    expect(read("id,override,oral\nada,,3\nbob,5,\ncy,,").unused).toEqual([
      expect.stringMatching(/column "oral"/),
      expect.stringMatching(/Row 3 .* "bob"/),
    ]);
  });

  it("keeps apart manual marks whose names differ only in brackets", () => {
    const parts = { ...lab, manual: ["Q1 (a)", "Q1 (b)"].map((id) => ({ id, points: 5 })) };
    expect(read("id,Q1 (a),Q1 (b)\nada,4,", ["ada"], parts).byId.get("ada")).toEqual({
      manual: { "Q1 (a)": 4 },
    });
    expect(() => read("id,Q1\nada,4", ["ada"], parts)).toThrow('"Q1" could be "Q1 (a)" or "Q1 (b)"');
  });

  it("keeps a manual mark apart from a fixed column of the same name", () => {
    const clashing = { ...lab, manual: [{ id: "comment", points: 5 }] };
    const byId = new Map([["ada", { manual: { comment: 4 }, comment: "Tidy" }]]);
    expect(read(formatMarksFile(clashing, [{ id: "ada" }], byId), ["ada"], clashing).byId).toEqual(byId);
  });
});
