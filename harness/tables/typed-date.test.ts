import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, it } from "vitest";
import { UsageError } from "../errors.ts";
import { parseTypedDate } from "./typed-date.ts";

const anyMinute = fc
  .integer({ min: 29_000_000, max: 34_000_000 })
  .map((minute) => DateTime.fromSeconds(minute * 60, { zone: "utc", locale: "en-US" }));
const isoOf = (time) => time.toFormat("yyyy-MM-dd'T'HH:mm:ss");

describe("dates as people write them", () => {
  it.each([
    ["2027-02-05", "2027-02-05"],
    ["5-Feb-27", "2027-02-05"],
    ["Friday, February 5th, 2027 at 5pm", "2027-02-05T17:00:00"],
    ["5 Sept. 2027 12:05 a.m.", "2027-09-05T00:05:00"],
    ["05.02.2027 9h30", "2027-02-05T09:30:00"],
    ["3/3/2027", "2027-03-03"],
    ["2027-02-05T23:30:15.120-05:00", "2027-02-05T23:30:15-05:00"],
    ["2027-02-05 23:30 UTC", "2027-02-05T23:30:00Z"],
    ["46423", "2027-02-05"],
    ["46423,97917", "2027-02-05T23:30:00"],
  ])("reads %s", (typed, iso) => {
    expect(parseTypedDate(typed)).toBe(iso);
  });

  it.each(["Feb 5", "5/2", "2027-02-30", "2027-02-05 25:00", "2027-02-05 10:00 EST", "soon"])(
    "refuses %s",
    (typed) => {
      expect(() => parseTypedDate(typed)).toThrow(/is not a date/);
    },
  );

  it("offers both readings of an ambiguous date", () => {
    expect(() => parseTypedDate("2/5/2027 23:30")).toThrow(/2027-05-02T23:30:00 or 2027-02-05T23:30:00/);
  });

  it("reads every unambiguous spelling of a time as that time", () => {
    const format = fc.constantFrom(
      "yyyy-MM-dd'T'HH:mm",
      "yyyy/M/d H:mm:ss",
      "d.M.yyyy HH:mm",
      "d-LLL-yy h:mm a",
      "cccc, d LLLL yyyy, h:mm a",
      "LLL d, yyyy 'at' h:mma",
    );
    const property = fc.property(anyMinute, format, (time, spelling) => {
      expect(parseTypedDate(time.toFormat(spelling))).toBe(isoOf(time));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("reads a date with slashes only when the order cannot matter", () => {
    const property = fc.property(
      anyMinute,
      fc.constantFrom("d/M/yyyy H:mm", "MM/dd/yy H:mm"),
      (time, spelling) => {
        const read = () => parseTypedDate(time.toFormat(spelling));
        if (time.day > 12 || time.day === time.month) expect(read()).toBe(isoOf(time));
        else expect(read).toThrow(UsageError);
      },
    );
    fc.assert(property, { seed: 2, numRuns: 200 });
  });
});
