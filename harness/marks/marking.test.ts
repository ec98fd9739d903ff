import { appendFileSync, cpSync, existsSync, rmSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { gradeClass } from "../grade/grade-class.ts";
import { Classroom, labFile, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { formatDryRun } from "../publish/summary.ts";
import { inForce, standing } from "./entries.ts";
import { append } from "./journal.ts";

vi.mock("../graders/seeded-grader.ts", () => import("../grade/testing/stand-in.ts"));

const essay = (fields = {}) => ({
  manual: {
    essay: {
      title: "Essay",
      points: 5,
      rubric: { short: { points: -2, comment: "Too short." }, vague: { points: -4, comment: "Too vague." } },
      ...fields,
    },
  },
});
const saying = (pattern) => expect.stringMatching(pattern);

const grade = (room, options) =>
  gradeClass(room.path("class"), { out: room.path("out"), lab: room.path("lab.json"), jobs: 1, ...options });

async function gradedRoom(submissions, lab = labFile(10, essay())) {
  const room = new Classroom(submissions);
  room.write("lab.json", lab);
  await grade(room);
  return room;
}

const byHand = (room, marker, ...lines) =>
  room.write(`out/marking/${marker}.jsonl`, lines.map((line) => JSON.stringify(line)).join("\r\n"));

async function exported(room, options) {
  await exportGradebook("canvas", room.path("out"), options);
  return room.exported();
}

describe("a marker's file", () => {
  it("gives the marks that the same cells of marks.csv do, and is held as they are", async () => {
    const late = { timeZone: "UTC", due: "2027-01-29T23:30", late: [{ percent: 50 }], ...essay() };
    const cells = {
      ada: { essay: "80%", "addBiasColumn/values": "7,5", comment: "Good." },
      bo: { essay: "5/5", submitted: "2027-01-31 09:00" },
      cy: { essay: 1, submitted: "2027-01-31 09:00", extension: "3 days", confirm: "yes" },
      di: { override: 12 },
    };
    const work = { "ada.js": WRONG, "bo.js": RIGHT, "cy.js": WRONG, "di.js": WRONG };
    const [sheet, files] = [
      await gradedRoom(work, labFile(10, late)),
      await gradedRoom(work, labFile(10, late)),
    ];
    const headers = [...new Set(Object.values(cells).flatMap(Object.keys))];
    const rows = Object.entries(cells).map(([id, row]) => [
      id,
      ...headers.map((header) => row[header] ?? ""),
    ]);
    sheet.write("out/marks.csv", [["id", ...headers], ...rows].map((row) => `${row.join(";")}\n`).join(""));
    const lines = Object.entries(cells).flatMap(([student, row]) =>
      Object.entries(row).map(([set, value]) => ({ student, set, value })),
    );
    byHand(files, "tess", ...lines);
    for (const room of [sheet, files]) {
      expect(await exported(room)).toEqual({ ada: 11.5, bo: 7.5, cy: 1, di: 12 });
      expect(room.read("out/feedback/ada.html")).toContain("Good.");
      room.write("class/di.js", RIGHT);
      await grade(room);
      expect(room.holds()).toEqual({ di: saying(/work has changed since.*"12"/) });
    }
  });

  it("reprices an item for everyone, and holds those who have one that is in conflict", async () => {
    const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": RIGHT, "cy.js": RIGHT });
    const given = { ada: ["short"], bo: ["short", "vague"], cy: ["vague"] };
    byHand(
      room,
      "tess",
      ...Object.entries(given).map(([student, items]) => ({ student, set: "essay", items })),
    );
    expect(await exported(room)).toEqual({ ada: 13, bo: 10, cy: 11 });
    expect(room.read("out/feedback/ada.html")).toContain("Too short. (−2)");

    const replaces = ["lab: essay short -2 Too short."];
    const [{ id }] = append(room.path("out"), "Uma", [
      { set: "essay", item: "short", value: -0.5, reason: "Brief.", replaces },
    ]);
    expect(await exported(room)).toEqual({ ada: 14.5, bo: 10.5, cy: 11 });
    room.write("lab.json", room.read("lab.json").replace('"points":-2', '"points":-3'));
    expect(await exported(room)).toEqual({ cy: 11 });
    expect(room.holds().ada).toMatch(/the lab file has -3 .* Uma has -0.5/);
    append(room.path("out"), "Uma", [{ undo: id }]);
    expect(await exported(room)).toEqual({ ada: 12, bo: 10, cy: 11 });
  });

  it("merges with others and with marks.csv, holding only what they disagree on", async () => {
    const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": RIGHT, "cy.js": RIGHT, "di.js": RIGHT });
    const mark = (student, value) => ({ student, set: "essay", value });
    room.write("out/marks.csv", "id,essay,confirm\ncy,1,\nbo,,yes\n");
    byHand(
      room,
      "tess",
      mark("ada", 1),
      mark("ada", 3),
      mark("bo", 2),
      mark("cy", 2),
      mark("di", 9),
      mark("zed", 1),
    );
    const [, rival] = append(room.path("out"), "Uma", [mark("ada", 3), mark("bo", 4)]);
    cpSync(room.path("out/marking/uma.jsonl"), room.path("out/marking/uma (conflicted copy).jsonl"));
    let notices = "";
    expect(await exported(room, { onUpdate: (text) => (notices += text) })).toEqual({ ada: 13 });
    expect(notices).toContain('"zed", who is not in this class');
    expect(room.holds()).toEqual({
      bo: saying(/in conflict: Uma has "4", and tess has "2"/),
      cy: saying(/marks.csv has "1", and tess has "2"/),
      di: saying(/more than 5/),
    });
    append(room.path("out"), "Uma", [
      { undo: rival.id },
      { ...mark("cy", 2), replaces: ["marks.csv: essay 1"] },
    ]);
    expect(await exported(room)).toEqual({ ada: 13, bo: 12, cy: 12 });
  });

  it("outlasts a line that was cut off, and stops at a mistyped line or a lost file", async () => {
    const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": RIGHT });
    const path = room.path("out/marking/tess.jsonl");
    append(room.path("out"), "Tess", [{ student: "ada", set: "essay", value: 4 }]);
    appendFileSync(path, '{"id":"0a","student":"bo","set":"essay","value":1');
    expect(await exported(room)).toEqual({ ada: 14 });
    append(room.path("out"), "Tess", [{ student: "bo", set: "essay", value: 2 }]);
    expect(await exported(room)).toEqual({ ada: 14, bo: 12 });
    appendFileSync(path, '{"student":"bo","set":"essay","valeu":1}');
    await expect(exported(room)).rejects.toThrow(/Line 4 of .*tess.jsonl.*Did you mean "value"/);
    rmSync(path);
    await expect(exported(room)).rejects.toThrow(/vanished .* 2 lines by Tess/);
    expect(await exported(room, { forgetVanished: true })).toEqual({});
  });

  it("mends a copy, which counts once it is graded and only for that work", async () => {
    const room = await gradedRoom(
      { "ada.js": `// Mine.\n${WRONG}`, "bo.js": WRONG, "cy.js": WRONG },
      labFile(),
    );
    const mend = (student, line) => ({
      student,
      set: "@mend",
      value: 1.5,
      reason: "The ones go first.",
      edits: [{ file: `${student}.js`, line, was: WRONG.trim(), now: RIGHT.trim() }],
    });
    byHand(room, "tess", mend("ada", 2), mend("bo", 2), mend("cy", 1), {
      student: "cy",
      set: "addBiasColumn",
      value: 3,
    });
    expect(await exported(room)).toEqual({});
    await grade(room);
    expect(await exported(room)).toEqual({ ada: 8.5 });
    expect(room.holds()).toEqual({
      bo: saying(/bo.js:2 does not read/),
      cy: saying(/earns more in addBiasColumn/),
    });
    expect(room.read("out/feedback/ada.html")).toMatch(/\+ export const addBiasColumn.*The ones go first/s);
    expect(room.read("out/work/ada/ada.js")).toContain(WRONG);
    room.write("class/ada.js", `// Again.\n${RIGHT}`);
    await grade(room);
    expect(room.holds().ada).toMatch(/changed since tess mended it/);
    append(room.path("out"), "Tess", [{ student: "ada", set: "confirm", value: "yes" }]);
    expect(await exported(room)).toEqual({ ada: 10 });
  });

  it("leaves the last entry that is not undone, in whatever order the lines are read", () => {
    const undos = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 6 });
    const property = fc.property(undos, fc.boolean(), (times, isReversed) => {
      const lines = times.flatMap((count, i) =>
        Array.from({ length: count + 1 }, (_, depth) =>
          depth === 0
            ? { id: `${i}.0`, replaces: [`${i - 1}.0`] }
            : { id: `${i}.${depth}`, undo: `${i}.${depth - 1}` },
        ),
      );
      const left = standing(inForce(isReversed ? lines.toReversed() : lines)).filter(({ undo }) => !undo);
      const last = times.findLastIndex((count) => count % 2 === 0);
      expect(left.map(({ id }) => id)).toEqual(last < 0 ? [] : [`${last}.0`]);
    });
    fc.assert(property, { seed: 1 });
  });
});

it("counts bonus points without raising the maximum, and owes none", async () => {
  const lab = labFile(0, {
    steps: { addBiasColumn: { values: 10 }, mseLoss: { values: { points: 2, bonus: true } } },
    manual: { extra: { points: 3, bonus: true } },
  });
  const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": "passes:addBiasColumn", "cy.js": RIGHT }, lab);
  room.write("out/marks.csv", "id,extra,override\nada,3,\ncy,,14\n");
  expect(await exported(room)).toEqual({ ada: 15, bo: 10, cy: 14 });
  expect(room.results()[0]).toMatchObject({ score: 12, maxScore: 10, maxFinalScore: 10 });
  expect(room.read("out/index.html")).not.toContain("NaN");
});

it("collects reports for a lab that has only manual marks, and holds nobody for having no code", async () => {
  const room = await gradedRoom({ "ada.pdf": "%PDF-1.4", "bo/essay.md": "# Essay" }, JSON.stringify(essay()));
  byHand(room, "tess", { student: "ada", set: "essay", items: ["short"] });
  expect(await exported(room)).toEqual({ ada: 3 });
  expect(room.finalScores()).toEqual({ ada: 3, bo: null });
  expect(room.holds()).toEqual({});
  expect(room.read("out/feedback/ada.html")).toContain("3 / 5");
  expect(room.read("out/feedback/ada.html")).not.toMatch(/Automatic checks|0 checks/);
});

it("says in a dry run whose marks would move, and changes nothing", async () => {
  const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": RIGHT, "cy.js": WRONG }, labFile());
  const state = () => [
    room.reports("out"),
    ...["run", "decisions", "students/cy"].map((name) => room.read(`out/labgrade-store/${name}.json`)),
  ];
  const before = state();
  byHand(room, "tess", { student: "bo", set: "override", value: 7 });
  room.write("class/cy.js", RIGHT);
  const summary = formatDryRun("out", await grade(room, { dryRun: true }));
  expect(summary).toContain("2 marks would move:\n  bo: 10 -> 7 (10 automatic)\n  cy: held -> 10\n");
  expect(state()).toEqual(before);
  await grade(room, { dryRun: true, out: room.path("new") });
  expect(existsSync(room.path("new"))).toBe(false);
});
