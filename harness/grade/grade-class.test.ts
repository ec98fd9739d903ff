import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { formatSummary, hasGraderErrors } from "../publish/summary.ts";
import { validatorFor } from "../schema.ts";
import { ResultSchema } from "../scoring/result.ts";
import { parseTable } from "../tables/csv.ts";
import { gradeClass } from "./grade-class.ts";
import { mergeShards } from "./merge.ts";
import { readOutput } from "./output.ts";
import { Classroom, labFile, RIGHT, WRONG } from "./testing/classroom.ts";
import { machine } from "./testing/stand-in.ts";

// These tests are about what is stored, so a stand-in judges. harness/cli/grade.test.ts runs the real grader.
vi.mock("../graders/seeded-grader.ts", () => import("./testing/stand-in.ts"));
vi.mock("../store/grader-version.ts", () => ({ graderVersion: () => machine.version }));
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  async function writeFile(path, ...rest) {
    if (machine.writesLeft-- > 0) return fs.writeFile(path, ...rest);
    await fs.writeFile(path, '{"formatVersion":1,"stu');
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  }
  return { ...fs, writeFile };
});

const CLASS = { "ada.js": RIGHT, "bo.js": WRONG, "cy.js": RIGHT };
const MANUAL = { manual: { essay: { title: "Essay", points: 5 } } };

beforeEach(() => {
  Object.assign(machine, { broken: false, version: "1", writesLeft: Number.POSITIVE_INFINITY });
});

function grade(room, { out = "out", ...options } = {}) {
  Object.assign(machine, { papers: 0, examined: [], numbers: [] });
  return gradeClass(room.path("class"), {
    out: room.path(out),
    lab: room.path("lab.json"),
    jobs: 1,
    ...options,
  });
}

async function gradedRoom(submissions = CLASS) {
  const room = new Classroom(submissions);
  await grade(room);
  return room;
}

describe("a first run", () => {
  it("writes valid results, a table that Excel opens safely, and pages without the seed", async () => {
    const room = await gradedRoom({ "=cmd().js": WRONG, "00412.js": RIGHT, "zoë.js": WRONG });
    const results = room.results();
    expect(results.filter((result) => !validatorFor(ResultSchema)(result))).toEqual([]);
    expect(machine.numbers).toEqual(["00412", undefined, undefined]);
    const table = room.read("out/grades.csv");
    expect(table).toMatch(/^\ufeffid,name,status,score,.*addBiasColumn/);
    expect(
      parseTable(Buffer.from(table))
        .map((row) => [row[0], row[3], row[8]])
        .slice(1),
    ).toEqual([
      ["00412", "10", "10"],
      ["'=cmd()", "0", "0"],
      ["zoë", "0", "0"],
    ]);
    const { seed } = JSON.parse(room.read("out/labgrade-store/seed.json"));
    expect(seed).toMatch(/^[\da-f]{32}$/);
    expect(results.map(({ replay }) => replay?.includes(seed))).toEqual([undefined, true, true]);
    const pages = Object.entries(room.reports("out")).filter(([file]) => file.startsWith("feedback/"));
    expect(pages.map(([, page]) => page.includes(seed))).toEqual([false, false, false]);
  });

  it("leaves alone a folder that is not ours, and the submissions' own", async () => {
    const room = new Classroom(CLASS);
    room.write("out/Index.html", "my site");
    await expect(grade(room)).rejects.toThrow(/Index.html would be overwritten/);
    expect(readdirSync(room.path("out"))).toEqual(["Index.html"]);
    await expect(grade(room, { out: "lab.json" })).rejects.toThrow(/is a file/);
    await expect(grade(room, { out: "class" })).rejects.toThrow(/mixed with the submissions/);
  });

  it("does not grade its own output folder", async () => {
    const room = new Classroom(CLASS);
    await grade(room, { out: "class/out" });
    await grade(room, { out: "class/out" });
    expect(room.finalScores("class/out")).toEqual({ ada: 10, bo: null, cy: 10 });
  });

  it("refuses a bad marks file before any grading", async () => {
    const room = new Classroom(CLASS);
    room.write("out/marks.csv", "id,override\nada,lots\n");
    await expect(grade(room)).rejects.toThrow(/Row 2 \(ada\), override: "lots"/);
    expect(machine.papers).toBe(0);
  });
});

describe("a rerun", () => {
  it("sets no paper and redraws no page when nothing has changed, and remembers the lab", async () => {
    const room = await gradedRoom();
    const written = () =>
      ["index.html", "feedback/bo.html"].map((file) => statSync(room.path(`out/${file}`)).mtimeMs);
    const [before, reports] = [written(), room.reports("out")];
    const rerun = await grade(room, { lab: undefined });
    expect([machine.papers, written(), room.reports("out")]).toEqual([0, before, reports]);
    expect(formatSummary("out", rerun)).toMatch(/3 graded \(3 unchanged.*No mark moved/s);
  });

  it("grades only changed work, and says which marks moved", async () => {
    const room = await gradedRoom();
    room.write("class/bo.js", RIGHT);
    expect(formatSummary("out", await grade(room))).toContain("1 mark moved:\n  bo: held -> 10\n");
    expect(machine.examined).toEqual(["bo.js"]);
  });

  it.each([
    ["seed", () => ({ seed: "another" })],
    ["grader", () => Object.assign(machine, { version: "2" }) && {}],
    ["import rules", (room) => room.write("lab.json", labFile(10, { forbidden: ["numpy.polyfit"] }))],
  ])("grades everyone again after a change of %s", async (_, change) => {
    const room = await gradedRoom();
    await grade(room, change(room));
    expect(machine.examined).toHaveLength(3);
  });

  it("rescores new points, dates, marks and a roster without running any code", async () => {
    const room = await gradedRoom();
    const late = { timeZone: "Europe/Paris", due: "2027-01-29", late: [{ days: 7, percent: 10 }] };
    room.write("lab.json", labFile(73, { ...MANUAL, ...late }));
    const marks = "id;submitted;essay;comment\nada;30/01/2027 08:00;5;Well argued\nzed;;1;\n";
    room.write("out/marks.csv", marks);
    room.write("roster.csv", "id,name\nada,Ada Okafor\nbo,Bo Li\ncy,Cy Roy\ndee,Dee Park\n");
    const summary = formatSummary("out", await grade(room, { roster: room.path("roster.csv") }));
    expect(machine.papers).toBe(0);
    expect(room.finalScores()).toEqual({ ada: 70.2, bo: null, cy: null, dee: 0 });
    expect(room.read("out/feedback/ada.html")).toContain("Well argued");
    expect(room.read("out/marks.csv")).toBe(marks);
    expect(summary).toMatch(/"zed", who is not in this class.*bo, cy: Manual marks are owed/s);
  });

  it("holds the earlier mark through a grader error, and tries again next time", async () => {
    const room = await gradedRoom();
    room.write("class/ada.js", WRONG);
    room.write("class/dee.js", RIGHT);
    machine.broken = true;
    expect(hasGraderErrors(await grade(room))).toBe(true);
    expect(room.finalScores()).toEqual({ ada: null, bo: null, cy: 10, dee: null });
    expect(room.results()[0]).toMatchObject({
      score: 10,
      held: [expect.stringMatching(/earlier work.*sandbox is gone/)],
    });
    expect(room.results()[3]).toMatchObject({ status: "error", score: null, error: "The sandbox is gone." });
    expect(room.read("out/feedback/dee.html")).not.toContain("sandbox is gone");
    machine.broken = false;
    expect(hasGraderErrors(await grade(room))).toBe(false);
    expect(room.finalScores()).toEqual({ ada: null, bo: null, cy: 10, dee: 10 });
  });

  it("keeps a student who has left the download, until the TA drops them", async () => {
    const room = await gradedRoom();
    rmSync(room.path("class/ada.js"));
    room.write("roster.csv", "id\nada\nbo\ncy\n");
    for (const roster of [undefined, room.path("roster.csv")]) {
      await grade(room, { roster });
      expect(room.results()[0]).toMatchObject({
        id: "ada",
        finalScore: 10,
        flags: [expect.stringMatching(/no longer/)],
      });
    }
    rmSync(room.path(`out/${/delete (\S+)\.$/.exec(room.results()[0].flags[0])[1]}`));
    expect(formatSummary("out", await grade(room))).toContain("ada: 10 -> missing");
    room.write("roster.csv", "id\nbo\ncy");
    expect(formatSummary("out", await grade(room))).toContain("ada: missing -> no longer in the class");
    expect(existsSync(room.path("out/feedback/ada.html"))).toBe(false);
  });

  it("exports no Moodle mark until the late rule has its times, and then remembers the worksheet", async () => {
    const room = new Classroom({ "Bo Lee_7_assignsubmission_file/a.js": RIGHT });
    room.write("lab.json", labFile(10, { timeZone: "UTC", due: "2026-10-02", late: [{ percent: 10 }] }));
    room.write(
      "sheet.csv",
      'Identifier,Full name,Grade,Last modified (submission),Last modified (grade)\nParticipant 7,Bo Lee,,"3 October 2026, 9:05 PM",-',
    );
    const roster = room.path("sheet.csv");
    expect(formatSummary("out", await grade(room))).toContain("7: Held. No time is known");
    expect((await exportGradebook("moodle", room.path("out"))).gradebook).toBeUndefined();
    await exportGradebook("moodle", room.path("out"), { roster });
    expect(room.finalScores()).toEqual({ 7: 9 });
    await grade(room);
    await exportGradebook("moodle", room.path("out"));
    expect(room.read("out/export/moodle-grades.csv")).toContain("Participant 7,Bo Lee,9,");
    rmSync(roster);
    await expect(grade(room)).rejects.toThrow("sheet.csv, which is gone");
  });

  it("passes a group's mark to its members once a roster names them", async () => {
    const room = await gradedRoom({ "Group 1_31_assignsubmission_file/lab.js": RIGHT });
    room.write("roster.csv", "id,name,group\n11,Ada Okafor,Group 1\n12,Bo Li,Group 1\n");
    await grade(room, { roster: room.path("roster.csv") });
    expect([machine.papers, room.finalScores()]).toEqual([0, { 11: 10, 12: 10 }]);
  });

  it("repairs damaged and deleted files", async () => {
    const room = await gradedRoom();
    const reports = room.reports("out");
    room.write("out/labgrade-store/students/bo.json", '{"formatVersion":1,"student":');
    room.write("out/feedback/ada.html", "<html>");
    for (const file of ["index.html", "work/cy"]) rmSync(room.path(`out/${file}`), { recursive: true });
    await grade(room);
    expect([machine.examined, room.reports("out")]).toEqual([["bo.js"], reports]);
  });

  it.each([
    ["seed.json", "", /seed.json is damaged/],
    ["run.json", '{"formatVersion":1}', /run.json is damaged/],
    ["run.json", '{"formatVersion":3}', /from a newer labgrade/],
    ["students/bo.json", '{"formatVersion":3}', /from a newer labgrade/],
  ])("stops at a %s that holds %j", async (file, content, message) => {
    const room = await gradedRoom();
    room.write(`out/labgrade-store/${file}`, content);
    await expect(grade(room)).rejects.toThrow(message);
    expect(room.read(`out/labgrade-store/${file}`)).toBe(content);
  });

  it("finishes the job wherever the disk filled up", async () => {
    const room = new Classroom(CLASS);
    machine.writesLeft = 1000;
    await grade(room, { seed: "s", out: "whole" });
    const writes = 1000 - machine.writesLeft;
    expect(writes).toBeGreaterThan(6);
    for (let allowed = 0; allowed < writes; allowed++) {
      const out = `full-${allowed}`;
      machine.writesLeft = allowed;
      await expect(grade(room, { seed: "s", out, jobs: 2 })).rejects.toThrow(/disk is full.*same command/);
      const saved = readdirSync(room.path(`${out}/labgrade-store/students`)).length;
      machine.writesLeft = 1000;
      await grade(room, { seed: "s", out });
      expect([machine.examined.length, room.reports(out)]).toEqual([3 - saved, room.reports("whole")]);
    }
  });
});

describe("reading an output folder", () => {
  it("uses the present marks file, for the marks and the pages", async () => {
    const room = await gradedRoom();
    room.write("out/marks.csv", "id,override,comment\nbo,4,Half right\n");
    const { entries } = await readOutput(room.path("out"));
    expect(entries[1].result).toMatchObject({ finalScore: 4, checks: [{ message: "failed" }] });
    expect(room.read(`out/${entries[1].feedbackPage}`)).toContain("Half right");
  });

  it("refuses a lab whose checks have changed, an unfinished run and a stranger's folder", async () => {
    const room = await gradedRoom();
    room.write("lab.json", labFile(10, { forbidden: ["numpy.polyfit"] }));
    await expect(readOutput(room.path("out"))).rejects.toThrow(/lab.json have changed/);
    machine.writesLeft = 2;
    await expect(grade(room)).rejects.toThrow(/disk is full/);
    await expect(readOutput(room.path("out"))).rejects.toThrow(/is incomplete/);
    await expect(readOutput(room.path("class"))).rejects.toThrow(/not an output folder/);
  });
});

describe("merging shards", () => {
  const shard = (room, index, options) =>
    grade(room, { out: `s${index}`, seed: "s", shard: { index, count: 2 }, ...options });
  const merge = (room, ...folders) =>
    mergeShards(
      folders.map((folder) => room.path(folder)),
      room.path("out"),
    );

  it("carries the TA's marks over, and never overwrites the merged file", async () => {
    const room = new Classroom(CLASS);
    for (const index of [1, 2]) await shard(room, index);
    room.write("s1/marks.csv", "id,override,comment\nada,7,\nbo,,See me\n");
    room.write("s2/marks.csv", "id,override\nada,6\nbo,3\n");
    await expect(merge(room, "s1", "s2")).rejects.toThrow(
      /"7" under override for ada, but another shard has "6"/,
    );
    room.write("s2/marks.csv", "id,override\nbo,3\n");
    await merge(room, "s2", "s1");
    await grade(room);
    expect([machine.papers, room.finalScores(), room.results()[1].comment]).toEqual([
      0,
      { ada: 7, bo: 3, cy: 10 },
      "See me",
    ]);
    room.write("s2/marks.csv", "id,override\ncy,1\n");
    await expect(merge(room, "s1", "s2")).rejects.toThrow(/never overwritten/);
  });

  it("keeps the score of an earlier merge when a new shard has a grader error", async () => {
    const room = new Classroom(CLASS);
    for (const index of [1, 2]) await shard(room, index);
    await merge(room, "s1", "s2");
    machine.broken = true;
    await shard(room, 1, { out: "again" });
    expect(hasGraderErrors(await merge(room, "again", "s2"))).toBe(true);
    expect(room.results()[0]).toMatchObject({
      score: 10,
      finalScore: null,
      held: [expect.stringContaining("an earlier run")],
    });
  });

  it.each([
    [/different seeds/, () => ({ seed: "other" })],
    [/different labs/, (room) => room.write("lab.json", labFile(20))],
    [/different versions/, () => Object.assign(machine, { version: "2" }) && {}],
    [/different classes/, (room) => room.write("class/ada.js", WRONG)],
    [/different numbers of shards/, () => ({ shard: { index: 2, count: 3 } })],
    [/both shard 1\/2/, () => ({ shard: { index: 1, count: 2 } })],
    [/not a shard/, () => ({ shard: undefined })],
    [/s1 is incomplete/, (room) => rmSync(room.path("s1/labgrade-store/students/cy.json"))],
  ])("refuses: %s", async (message, change) => {
    const room = new Classroom(CLASS);
    await shard(room, 1);
    await shard(room, 2, change(room));
    await expect(merge(room, "s1", "s2")).rejects.toThrow(message);
    expect(existsSync(room.path("out"))).toBe(false);
  });

  it("refuses a missing shard, and a shard without a seed", async () => {
    const room = new Classroom(CLASS);
    await shard(room, 1);
    await expect(merge(room, "s1")).rejects.toThrow("Missing: 2/2");
    await expect(shard(room, 2, { seed: undefined })).rejects.toThrow(/--shard needs --seed/);
  });
});

it("refuses another class in a folder that holds marks", async () => {
  const room = await gradedRoom();
  rmSync(room.path("class"), { recursive: true });
  room.write("class/libo_4821_99310_lab.js", RIGHT);
  await expect(grade(room)).rejects.toThrow(/marks for other students/);
});

it("exports no single shard", async () => {
  const room = new Classroom(CLASS);
  await grade(room, { seed: "s", shard: { index: 1, count: 2 } });
  await expect(exportGradebook("canvas", room.path("out"))).rejects.toThrow(/only shard 1\/2/);
});
