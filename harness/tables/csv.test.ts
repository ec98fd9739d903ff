import fc from "fast-check";
import { encode } from "iconv-lite";
import { expect, it } from "vitest";
import { SEEDED, soupOf } from "../testing/soup.ts";
import { formatCsv, parseTable } from "./csv.ts";

const parse = (text) => parseTable(Buffer.from(text));

it.each([
  'id,name\n1,"Lee, Bo"\n',
  '\n id , name \r\n,\r\n1, "Lee, Bo"',
  "sep=;\nid;name\r1;Lee, Bo",
  "id\tname\n1\tLee, Bo\n\n",
])("reads %j", (text) => {
  expect(parse(text)).toEqual([
    ["id", "name"],
    ["1", "Lee, Bo"],
  ]);
});

it.each([
  ["utf8", "Renée Park"],
  ["utf16le", "Renée Park"],
  ["utf16be", "Renée Park"],
  ["win1252", "Renée O’Côté"],
])("reads %s, with %s last among 200 rows of English", (encoding, name) => {
  const section = "Introduction to the Theory and Practice of Machine Learning";
  const rows = Array.from({ length: 200 }, (_, id) => [String(id), id < 199 ? "Sam Lee" : name, section]);
  expect(parseTable(encode(rows.join("\r\n"), encoding))).toEqual(rows);
});

it.each([
  ["win1251", ["Наталья Смирнова", "Иван Петров", "Ольга Ким"]],
  ["gb18030", ["王小明", "李华", "张伟"]],
  ["cp932", ["山田 さくら", "佐藤 健", "鈴木 一郎"]],
  ["cp949", ["김민준", "이서연", "박지훈"]],
])("reads a short list in %s", (encoding, names) => {
  const rows = [["id", "name"], ...names.map((name, id) => [String(id), name])];
  expect(parseTable(encode(rows.join("\r\n"), encoding))).toEqual(rows);
});

it("names what is wrong with a workbook or a stray quotation mark", () => {
  expect(() => parse("PK\x03\x04")).toThrow(/workbook/);
  expect(() => parse('id,name\n1,"Bo\n2,Al')).toThrow(/Row 2/);
});

it("keeps text from running as a formula, and leaves numbers and verbatim cells alone", () => {
  expect(formatCsv([['=A1&"x"', " ＋1", "a;=1", -1.5, { verbatim: "-7" }, null]])).toBe(
    `"'=A1&""x""","' ＋1","a;=1",-1.5,-7,\r\n`,
  );
});

it("reads back what it writes", () => {
  const cell = soupOf(["a", "é", "1", " ", ",", ";", "\t", "|", '"', "\n"], 6).map(
    (text) => `x${text.replace(/[^ -~\n\té]/gu, "")}x`,
  );
  const property = fc.property(fc.array(fc.tuple(cell, cell), { maxLength: 5 }), (rows) => {
    const table = [["id", "name"], ...rows];
    expect(parseTable(Buffer.from(`\uFEFF${formatCsv(table)}`))).toEqual(table);
  });
  fc.assert(property, SEEDED);
});
