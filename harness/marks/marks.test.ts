import { describe, expect, it } from "vitest";
import { applyMarks } from "./marks.ts";

const resultOf = (...args) => applyMarks(...args).result;
const lab = { timeZone: "utc", due: "2027-01-29T23:30", graceMinutes: 0, late: [{ days: 7, percent: 10 }] };
const manual = [{ id: "discussion", title: "Discussion", points: null, maxPoints: 10 }];
const graded = { id: "ada", status: "graded", score: 70, finalScore: 70, manual };
const dayLate = { submittedAt: "2027-01-30T23:30" };
const marked = { manual: { discussion: 8 } };

describe("a final mark", () => {
  it("is unknown while a manual mark is owed", () => {
    expect(resultOf(graded, lab, {})).toMatchObject({
      score: 70,
      finalScore: null,
      manual: [{ points: null }],
    });
    expect(resultOf(graded, lab, {}, { manual: { discussion: 0 } }).finalScore).toBe(70);
  });

  it("takes the late penalty from automatic and manual points together", () => {
    expect(resultOf(graded, lab, dayLate, marked)).toMatchObject({
      score: 70,
      finalScore: 70.2,
      late: { percent: 10 },
    });
  });

  it("follows the TA's extension and time of submission", () => {
    expect(resultOf(graded, lab, dayLate, { ...marked, extension: "2027-01-30" }).finalScore).toBe(78);
    const timed = resultOf(graded, lab, { markedLate: true }, { ...marked, submitted: "2027-01-31" });
    expect([timed.finalScore, timed.flags]).toEqual([70.2, undefined]);
  });

  it("is 0 and flagged after the last tier, whatever is owed", () => {
    const result = resultOf(graded, lab, { submittedAt: "2027-03-01T00:00" });
    expect(result).toMatchObject({ finalScore: 0, flags: [expect.stringMatching(/last late tier/)] });
  });

  it("is the override, with no penalty claimed", () => {
    const result = resultOf(graded, lab, dayLate, { override: 50 });
    expect([result.finalScore, result.overridden, result.late]).toEqual([50, true, undefined]);
  });

  it("is 0 for a missing student, who owes nothing, and unknown after a grader error", () => {
    expect(resultOf({ ...graded, status: "missing", score: 0 }, lab, {})).toMatchObject({
      finalScore: 0,
      manual: [{ points: 0 }],
    });
    const failed = { ...graded, status: "error", score: null };
    expect(resultOf(failed, lab, { submittedAt: "2027-03-01T00:00" }, marked).finalScore).toBeNull();
  });
});
