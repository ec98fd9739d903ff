import { expect, it } from "vitest";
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

it("names what is wrong with a workbook or a stray quotation mark", () => {
  expect(() => parse("PK\x03\x04")).toThrow(/workbook/);
  expect(() => parse('id,name\n1,"Bo\n2,Al')).toThrow(/Row 2/);
});

it("keeps text from running as a formula, and leaves numbers and verbatim cells alone", () => {
  expect(formatCsv([['=A1&"x"', " ＋1", "a;=1", -1.5, { verbatim: "-7" }, null]])).toBe(
    `"'=A1&""x""","' ＋1","a;=1",-1.5,-7,\r\n`,
  );
});
