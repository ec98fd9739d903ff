import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, it } from "vitest";
import { afterPenalty, lateness } from "./late.ts";

const rule = {
  timeZone: "America/Toronto",
  due: "2027-01-29T23:30",
  graceMinutes: 0,
  late: [
    { until: "2027-02-05T23:30", percent: 10 },
    { until: "2027-04-06T23:30", percent: 50 },
  ],
};
const percentAt = (submittedAt, changes = {}, timing = {}) =>
  lateness({ ...rule, ...changes }, { submittedAt, ...timing }).late?.percent ?? 0;

describe("the late rule", () => {
  it.each([
    ["2027-01-29T23:30", 0],
    ["2027-01-30T04:30:00.900Z", 0],
    ["2027-01-29T23:30:01", 10],
    ["2027-02-05T23:30", 10],
    ["2027-02-05T23:31", 50],
    ["2027-04-07T03:30Z", 50],
    ["2027-04-07T03:31Z", 100],
  ])("takes from work handed in at %s %i percent", (time, percent) => {
    expect(percentAt(time)).toBe(percent);
  });

  it("takes a percentage of the mark earned", () => {
    expect(afterPenalty(78, 10)).toBe(70.2);
    expect(afterPenalty(78, 100)).toBe(0);
  });

  it("tells the student how late they were, in the lab's time zone", () => {
    expect(lateness(rule, { submittedAt: "2027-02-01T07:45Z" })).toEqual({
      late: {
        percent: 10,
        message:
          "Handed in 1 Feb 2027 at 02:45 EST, 2 days, 3 hours after the deadline: 10% of the mark is taken off.",
      },
      flags: [],
    });
  });

  it("gives the grace period to every deadline", () => {
    const times = ["2027-01-29T23:45", "2027-01-29T23:46", "2027-02-05T23:45", "2027-02-05T23:46"];
    expect(times.map((time) => percentAt(time, { graceMinutes: 15 }))).toEqual([0, 10, 10, 50]);
  });

  it("reads a date with no time as the end of that day", () => {
    expect(percentAt("2027-01-29T23:59:59", { due: "2027-01-29" })).toBe(0);
    expect(percentAt("2027-01-30T00:00", { due: "2027-01-29" })).toBe(10);
  });

  it("counts calendar days across a change of the clocks", () => {
    const weekly = { due: "2027-03-10T23:30", late: [{ days: 7, percent: 10 }, { percent: 50 }] };
    expect(percentAt("2027-03-17T23:30", weekly)).toBe(10);
    expect(percentAt("2027-03-17T23:31", weekly)).toBe(50);
    expect(percentAt("2031-01-01T00:00", weekly)).toBe(50);
  });

  it("favours the student in an hour that happens twice", () => {
    const repeated = { due: "2026-11-01T01:30" };
    expect(percentAt("2026-11-01T01:30-05:00", repeated)).toBe(0);
    expect(percentAt("2026-11-01T01:31-05:00", repeated)).toBe(10);
    expect(percentAt("2026-11-01T01:45", repeated)).toBe(0);
  });

  it("counts tiers in days from an extension", () => {
    const weekly = { late: [{ days: 7, percent: 10 }] };
    const times = ["2027-02-10T23:59", "2027-02-17T12:00", "2027-02-18T00:00"];
    expect(times.map((time) => percentAt(time, weekly, { extendedTo: "2027-02-10" }))).toEqual([0, 10, 100]);
  });

  it.each([
    [rule, { submittedAt: "2027-05-01T10:00" }, /past the last late tier/],
    [{ ...rule, due: undefined }, { markedLate: true }, /no due date/],
    [{ ...rule, late: [] }, { submittedAt: "2027-01-30T10:00" }, /no late tiers/],
    [rule, { submittedAt: "2027-01-30T10:00", earlierAttempts: ["2027-01-29T10:00"] }, /replaced one/],
    [rule, { submittedAt: "2027-02-11T10:00", extendedTo: "2027-02-10" }, /outlasts a late tier/],
  ])("flags what a person should decide (%#)", (lab, timing, flag) => {
    expect(lateness(lab, timing).flags).toEqual([expect.stringMatching(flag)]);
  });

  it.each([
    [{ markedLate: true }, /gives no time/],
    [{ needsTime: true }, /No time is known/],
    [{ possibleTimes: [] }, /cannot be read/],
    [{ possibleTimes: ["2027-01-02T10:00", "2027-02-01T10:00"] }, /depends on which/],
    [
      { submittedAt: "2027-01-29T20:00", possibleTimes: ["2027-01-29T20:00", "2027-01-30T01:00"] },
      /depends on which/,
    ],
    [{ submittedAt: "2027-01-30T10:00", hasExtension: true }, /shows an extension/],
    [{ submittedAt: "2027-05-01T10:00", earlierAttempts: ["2027-01-29T10:00"] }, /Decide which counts/],
  ])("doubts the penalty of %j, unless the lab has no late rule", (timing, doubt) => {
    expect(lateness(rule, timing).doubt).toMatch(doubt);
    expect(lateness({ ...rule, late: [] }, timing).doubt).toBeUndefined();
  });

  it.each([
    [{ possibleTimes: ["2027-02-03T10:00", "2027-02-04T10:00"] }, 10],
    [{ submittedAt: "2027-01-20T10:00", possibleTimes: [] }, undefined],
    [{ submittedAt: "2027-01-20T10:00", hasExtension: true }, undefined],
  ])("settles %j without a person", (timing, percent) => {
    const { late, doubt } = lateness(rule, timing);
    expect([late?.percent, doubt]).toEqual([percent, undefined]);
  });

  it("depends on the instant alone, and never rewards waiting", () => {
    const zone = fc.constantFrom("utc", "America/Toronto", "Australia/Lord_Howe", "Asia/Kathmandu");
    const delay = fc.integer({ min: -86_400, max: 20 * 86_400 });
    const dueSecond = fc.integer({ min: 1_790_000_000, max: 1_830_000_000 });
    const spell = (second, name) => DateTime.fromSeconds(second, { zone: name }).toISO();
    const property = fc.property(zone, zone, dueSecond, delay, delay, (timeZone, other, due, a, b) => {
      const lab = { timeZone, due: spell(due, timeZone), late: [{ days: 7, percent: 10 }] };
      const [sooner, later] = [Math.min(a, b), Math.max(a, b)];
      const percent = percentAt(spell(due + sooner, other), lab);
      expect(percent > 0).toBe(sooner > 0);
      expect(percentAt(spell(due + sooner, timeZone), lab)).toBe(percent);
      expect(percentAt(spell(due + later, other), lab)).toBeGreaterThanOrEqual(percent);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
