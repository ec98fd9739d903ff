import { rmSync } from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { gradeClass } from "../grade/grade-class.ts";
import { mergeShards } from "../grade/merge.ts";
import { Classroom, labFile, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { machine } from "../grade/testing/stand-in.ts";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { formatExported } from "../gradebook/summary.ts";
import { unzip } from "../intake/testing/trees.ts";
import { formatSummary } from "../publish/summary.ts";

vi.mock("../graders/seeded-grader.ts", () => import("../grade/testing/stand-in.ts"));
vi.mock("../sandbox/python/versions.ts", () => ({ pythonVersions: () => machine.versions() }));

const LATE = { timeZone: "UTC", due: "2027-01-29T23:30", late: [{ days: 7, percent: 10 }, { percent: 50 }] };
const ESSAY = { manual: { essay: { title: "Essay", points: 5 } } };
const twoSteps = (loss) =>
  labFile(0, { steps: { addBiasColumn: { values: 92 }, mseLoss: { values: loss } } });
const saying = (pattern) => expect.stringMatching(pattern);

beforeEach(() => Object.assign(machine, { broken: false, versions: () => ({ python: "3.11.2" }) }));

function grade(room, options) {
  machine.examined = [];
  return gradeClass(room.path("class"), {
    out: room.path("out"),
    lab: room.path("lab.json"),
    jobs: 1,
    ...options,
  });
}

async function gradedRoom(submissions, lab = labFile()) {
  const room = new Classroom(submissions);
  room.write("lab.json", lab);
  await grade(room);
  return room;
}

async function exportWith(room, marks) {
  if (marks) room.write("out/marks.csv", `${marks}\n`);
  await exportGradebook("canvas", room.path("out"));
  return room.exported();
}

describe("a held mark", () => {
  it("is told in every report, and leaves the gradebook's cell alone", async () => {
    const room = new Classroom({
      "ada_1_91_lab.js": RIGHT,
      "bo_2_92_lab.js": WRONG,
      "cy_LATE_3_93_lab.js": RIGHT,
      "dee_4_94_lab.js": "starter",
      "eve_5_95_lab.js": `${RIGHT}// doubt:slow`,
    });
    room.write("lab.json", labFile(10, LATE));
    room.write(
      "roster.csv",
      "Student,ID,Section,Tiny lab (7)\nAda,1,A,\nBo,2,A,9\nCy,3,A,\nDee,4,A,\nEve,5,A,\n",
    );
    const summary = formatSummary("out", await grade(room, { roster: room.path("roster.csv") }));
    const exported = await exportGradebook("canvas", room.path("out"));
    expect(room.finalScores()).toEqual({ 1: 10, 2: null, 3: null, 4: 0, 5: null });
    expect(room.exported()).toEqual({ 1: 10, 4: 0 });
    expect(Object.keys(await unzip(room.bytes("out/export/canvas-feedback.zip")))).toHaveLength(2);
    for (const text of [summary, formatExported(exported)])
      expect(text).toMatch(/2: Held.*no automatic points.*3: Held.*no time.*5: Held. doubt:slow.*"confirm"/s);
    expect(room.read("out/index.html")).toMatch(/Held marks.*confirm.*no automatic points.*doubt:slow/s);
    expect(room.read("out/grades.csv")).toMatch(/\n5,Eve,graded,10,10,,10,.*doubt:slow/);
    expect(room.read("out/feedback/5.html")).toMatch(/Score so far.*not your final mark/s);
    expect(room.read("out/feedback/5.html")).not.toContain("doubt:slow");

    const entries = "id,submitted,override,confirm\n2,,4,\n3,2027-01-30T08:00,,\n5,,,yes";
    expect(await exportWith(room, entries)).toEqual({ 1: 10, 2: 4, 3: 9, 4: 0, 5: 10 });
  });

  it("is not hidden by points that a waiver gives to everybody", async () => {
    const steps = { addBiasColumn: { values: 6 }, mseLoss: { values: { points: 4, waived: true } } };
    const room = await gradedRoom({ "ada.js": WRONG, "bo.js": "passes:mseLoss" }, labFile(0, { steps }));
    expect(room.finalScores()).toEqual({ ada: null, bo: 4 });
  });

  it("is confirmed only for the work and the doubts that were shown", async () => {
    const room = await gradedRoom({ "ada.js": WRONG, "bo.js": WRONG, "cy.js": WRONG });
    expect(await exportWith(room, "id,confirm\nada,2027-02-03\nbo,yes\ncy,FALSE")).toEqual({ ada: 0, bo: 0 });
    room.write("class/ada.js", `${WRONG}// Again.`);
    await grade(room);
    // A spreadsheet has spelt the remark anew.
    expect(await exportWith(room, "id,confirm\nada,2/3/27\nbo,YES\ncy,")).toEqual({ bo: 0 });
    expect(room.holds().ada).toMatch(/was written before this/);
    machine.broken = true;
    await grade(room, { seed: "another" });
    expect(await exportWith(room, "id,confirm\nada,again\nbo,yes")).toEqual({ ada: 0 });
  });
});

describe("an entry", () => {
  it("holds the mark once the work has changed, until it is made again or confirmed", async () => {
    const names = ["ada", "bo", "cy", "dee", "eve"];
    const room = await gradedRoom(
      Object.fromEntries(names.map((name) => [`${name}.js`, RIGHT])),
      labFile(10, { ...LATE, ...ESSAY }),
    );
    const header = "id,extension,submitted,essay,addBiasColumn,override,confirm";
    room.write(
      "out/marks.csv",
      `${header}\nada,,,,,4,\nbo,,2027-01-29T20:00,5,,,\ncy,,,3,,,\ndee,3 days,,,,,\neve,,,,7,,\n`,
    );
    for (const name of names) room.write(`class/${name}.js`, `${RIGHT}// Again.`);
    await grade(room);
    expect(room.holds()).toEqual({
      ada: saying(/work has changed.*"override"/),
      bo: saying(/"submitted".*"essay"/),
      cy: saying(/"essay"/),
      eve: saying(/"addBiasColumn"/),
    });
    const rows = "ada,,,,,,\nbo,,1/29/2027 20:00,4,,,\ncy,,,3,,,ok\ndee,3 days,,2,,,\neve,,,1,8,,";
    expect(await exportWith(room, `${header}\n${rows}`)).toEqual({ cy: 13, dee: 12, eve: 9 });
  });

  it("holds the mark once its own maximum has changed, even to below it", async () => {
    const room = await gradedRoom(
      { "ada.js": RIGHT, "bo.js": RIGHT, "cy.js": RIGHT, "dee.js": RIGHT },
      twoSteps(8),
    );
    const header = "id,addBiasColumn,override,confirm";
    room.write("out/marks.csv", `${header}\nada,,88,\nbo,,98,\ncy,90,,\n`);
    room.write("lab.json", twoSteps(0));
    expect(await exportWith(room)).toEqual({ cy: 90, dee: 92 });
    expect(room.holds().ada).toMatch(/maximum was 100.*now 92/);
    expect(await exportWith(room, `${header}\nada,,88,yes\nbo,,98,yes\ncy,90,,`)).toEqual({
      ada: 88,
      cy: 90,
      dee: 92,
    });
  });

  it("for a missing student is held when their work arrives, unless it is its time", async () => {
    const room = new Classroom({ "ada_1_91_lab.js": RIGHT });
    room.write("lab.json", labFile(10, LATE));
    room.write("roster.csv", "id,name\nada,Ada\nb7,Bo Li\nc8,Cy Roy\n");
    await grade(room, { roster: room.path("roster.csv") });
    room.write("out/marks.csv", "id,submitted,override\nb7,,0\nc8,2027-01-30T09:00,\n");
    for (const name of ["libo_2_92", "roycy_LATE_3_93"]) room.write(`class/${name}_lab.js`, RIGHT);
    await grade(room);
    expect([room.finalScores(), room.holds()]).toEqual([
      { 1: 10, 2: null, 3: 9 },
      { 2: saying(/has arrived/) },
    ]);
  });

  it("under a group's id holds its members, and so does leaving the group", async () => {
    const room = await gradedRoom({ "Group 1_31_assignsubmission_file/lab.js": RIGHT });
    room.write("out/marks.csv", "id,override\ngroup-31,4\n");
    await grade(room);
    room.write("roster.csv", "id,name,group\n11,Ada Okafor,Group 1\n12,Bo Li,Group 1\n");
    await grade(room, { roster: room.path("roster.csv") });
    expect(room.holds()).toEqual({ 11: saying(/id group-31/), 12: saying(/id group-31/) });
    room.write("out/marks.csv", "id,override\n11,4\n");
    room.write("roster.csv", "id,name,group\n11,Ada Okafor,Group 1\n12,Bo Li,\n");
    await expect(exportWith(room)).rejects.toThrow(/changes which work is 12's/);
    await grade(room);
    expect(room.holds()).toEqual({ 12: saying(/no longer include this student/) });
  });

  it("keeps what it was made for through a merge", async () => {
    const room = new Classroom({ "ada.js": RIGHT, "bo.js": RIGHT });
    const shard = (index) =>
      grade(room, { out: room.path(`s${index}`), seed: "s", shard: { index, count: 2 } });
    for (const index of [1, 2]) await shard(index);
    room.write("s1/marks.csv", "id,override\nada,7\n");
    room.write("s2/marks.csv", "id,addBiasColumn\nbo,6\n");
    room.write("class/ada.js", `${RIGHT}// Again.`);
    for (const index of [1, 2]) await shard(index);
    await mergeShards([room.path("s1"), room.path("s2")], room.path("out"));
    expect(await exportWith(room)).toEqual({ bo: 6 });
  });
});

describe("points for a step or a check", () => {
  it("change nothing else, and release only what they replace", async () => {
    const lab = labFile(0, {
      ...LATE,
      steps: { standardize: { values: 6, "scaler-fit-on-train-only": 4 }, mseLoss: { values: 10 } },
    });
    const work = {
      "ada.js": "passes:mseLoss",
      "bo.js": RIGHT,
      "cy.js": WRONG,
      "dee.js": "doubt:slow",
      "eve.js": "doubt:slow",
    };
    const room = await gradedRoom(work, lab);
    const header = "id,submitted,Standardize,standardize/values,mseLoss";
    const rows = "ada,2027-01-30T09:00,7,,\nbo,,,1,\ncy,,5,3,\ndee,,5,,\neve,,5,,50%";
    expect(await exportWith(room, `${header}\n${rows}`)).toEqual({ ada: 15.3, bo: 15, cy: 5, eve: 10 });
    expect(room.results()[2].checks.map(({ points, status }) => `${points} ${status}`)).toEqual([
      "3 failed",
      "2 failed",
      "0 failed",
    ]);
    expect(room.read("out/feedback/bo.html")).toContain("Your TA set points for standardize");
    await expect(exportWith(room, `${header}\nada,,9,1,`)).rejects.toThrow(/disagrees/);
    await expect(exportWith(room, "id,standardize/weights\nada,1")).rejects.toThrow(/names no check/);
  });
});

describe("stored findings", () => {
  it("are reused for Python only under the same versions, which other work never asks for", async () => {
    machine.versions = () => expect.unreachable();
    const room = await gradedRoom({ "ada.js": RIGHT });
    await grade(room);
    expect(room.finalScores()).toEqual({ ada: 10 });
    room.write("class/bo.py", "def f():\n    return 1\n");
    for (const [numpy, examined] of [
      ["2.3", ["bo.py"]],
      ["2.3", []],
      ["2.4", ["bo.py"]],
    ]) {
      machine.versions = () => ({ python: "3.11.2", numpy });
      await grade(room);
      expect(machine.examined).toEqual(examined);
    }
  });

  it("of work that has left the download are held once the checks change", async () => {
    const room = await gradedRoom({ "ada.js": RIGHT, "bo.js": RIGHT });
    rmSync(room.path("class/bo.js"));
    room.write("lab.json", labFile(10, { forbidden: ["numpy.polyfit"] }));
    await grade(room);
    expect(room.holds()).toEqual({ bo: saying(/checks have changed/) });
  });
});

it("holds changed work until Moodle's worksheet gives it a new time", async () => {
  const file = "Bo Li_7_assignsubmission_file/lab.js";
  const room = new Classroom({ [file]: WRONG, "Cy Roy_8_assignsubmission_file/lab.js": RIGHT });
  room.write("lab.json", labFile(10, LATE));
  const gradeAt = (time) => {
    const rows = `Participant 7,Bo Li,${time}\nParticipant 8,Cy Roy,2027-01-29 09:00`;
    room.write("sheet.csv", `Identifier,Full name,Last modified (submission)\n${rows}`);
    return grade(room, { roster: room.path("sheet.csv") });
  };
  await gradeAt("2027-01-29 09:00");
  room.write(`class/${file}`, RIGHT);
  await gradeAt("2027-01-29 09:00");
  expect(room.holds()).toEqual({ 7: saying(/Download the worksheet again/) });
  await gradeAt("2027-01-31 09:00");
  expect(room.finalScores()).toEqual({ 7: 9, 8: 10 });
  rmSync(room.path(`class/${file}/..`), { recursive: true });
  await gradeAt("2027-02-20 09:00");
  expect(room.holds()).toEqual({ 7: saying(/depends on which/) });
});

it("holds a class that was graded without its --lab, and names the lab", async () => {
  const work = "generate_data noise_floor sweep_orders choose_lambdas passes:ridgeFit passes:standardize";
  const room = new Classroom({ "ada.js": work, "bo.js": "passes:ridgeFit" });
  await grade(room, { lab: undefined });
  const named = saying(/No --lab.*--lab overfitting/);
  expect([await exportWith(room), room.holds()]).toEqual([{}, { ada: named, bo: named }]);
  await grade(room, { lab: "cross-validation" });
  expect(room.holds().ada).toMatch(/no automatic points.*lab overfitting/);
  await grade(room, { lab: "model-selection" });
  await grade(room, { lab: undefined });
  expect(room.holds()).toEqual({});
});

it("holds a class that did only a part of the default lab, as an instructor's file may set", async () => {
  const room = new Classroom({ "ada.js": "passes:ridgeFit passes:mseLoss" });
  await grade(room, { lab: undefined });
  expect(room.holds()).toEqual({ ada: saying(/No --lab.*lacks some of its steps/) });
});
