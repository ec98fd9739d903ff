import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { zipOf } from "../testing/trees.ts";
import { parseRoster, readRoster } from "./roster.ts";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellOf(value, at) {
  if (typeof value === "string") return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return `<c r="${at}"${value.days ? ' s="1"' : ""}><v>${value.days ?? value}</v></c>`;
}

function sheetOf(rows) {
  const cells = (row, r) => row.map((value, c) => cellOf(value, `${"ABCD"[c]}${r + 1}`)).join("");
  return `<worksheet><sheetData>${rows.map((row, r) => `<row r="${r + 1}">${cells(row, r)}</row>`).join("")}</sheetData></worksheet>`;
}

async function rosterIn(files) {
  const folder = mkdtempSync(join(tmpdir(), "labgrade-xlsx-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "roster.xlsx"), await zipOf(files));
  return readRoster(join(folder, "roster.xlsx"));
}

function workbook(...sheets) {
  const each = (write) => sheets.map((_, i) => write(i + 1)).join("");
  return {
    "xl/workbook.xml": `<workbook xmlns:r="${OFFICE}"><sheets>${each((n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${OFFICE}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${OFFICE}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(sheets.map((rows, i) => [`xl/worksheets/sheet${i + 1}.xml`, sheetOf(rows)])),
  };
}

const LIST = [
  ["Lab 2"],
  [],
  ["id", "name", "submitted"],
  [400123456789, "Zoë Example", { days: 46416.979166666664 }],
  ["007", "Bo Specimen", { days: 46421 }],
];

it("reads a workbook as it does the same roster in CSV, passing over a sheet of notes", async () => {
  const csv = "id,name,submitted\n400123456789,Zoë Example,2027-01-29T23:30:00\n007,Bo Specimen,2027-02-03\n";
  expect(await rosterIn(workbook([["Notes"]], LIST))).toEqual(parseRoster(Buffer.from(csv)));
});

it("refuses two lists of students, and a zip that is no workbook", async () => {
  await expect(rosterIn(workbook(LIST, LIST))).rejects.toThrow(/"Sheet1", "Sheet2"/);
  await expect(rosterIn({ "content.xml": "<a/>" })).rejects.toThrow(/cannot be read as .xlsx/);
});
