import { chmodSync, cpSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { assetPath } from "../assets.ts";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { formatSummary } from "../publish/summary.ts";
import { notOn } from "../testing/systems.ts";
import { gradeClass } from "./grade-class.ts";
import { Classroom, labFile, RIGHT } from "./testing/classroom.ts";

vi.mock("../graders/seeded-grader.ts", () => import("./testing/stand-in.ts"));

const LATE = { timeZone: "UTC", due: "2027-01-29T23:30", late: [{ days: 7, percent: 10 }, { percent: 50 }] };
const timed = (...times) =>
  `id,submitted\n${["ada", "bo", "cy"].map((id, at) => `${id},${times[at]}\n`).join("")}`;
const ON_TIME = "2027-01-28 09:00";

async function gradedCourse() {
  const room = new Classroom({ "ada.js": RIGHT, "bo.js": RIGHT, "cy.js": RIGHT });
  room.write("lab2/lab.json", labFile(100, LATE));
  room.write("lab2/roster.csv", timed(ON_TIME, ON_TIME, "2027-02-10 12:00"));
  await grade(room, "lab2/out", { lab: room.path("lab2/lab.json"), roster: room.path("lab2/roster.csv") });
  return room;
}

function grade(room, out, options, from = "class") {
  return gradeClass(room.path(from), { out: room.path(out), jobs: 1, ...options });
}

async function exported(room, out = "lab2/out", options = {}) {
  let said = "";
  await exportGradebook("canvas", room.path(out), { ...options, onUpdate: (text) => (said = text) });
  return { marks: room.exported(out), said };
}

it("keeps the Python that was named, until it is gone or another is", async () => {
  const room = new Classroom({ "ada.js": RIGHT });
  const python = room.path("env/python");
  room.write("env/python", "");
  const used = async (options) =>
    (await grade(room, "out", { lab: room.path("lab.json"), ...options })).run.python;
  expect([await used(), await used({ python }), await used()]).toEqual(["auto", python, python]);
  expect([await used({ python: "auto" }), await used(), await used({ python })]).toEqual([
    "auto",
    "auto",
    python,
  ]);
  rmSync(python);
  expect(formatSummary("out", await grade(room, "out"))).toContain(`The Python ${python} is gone`);
  expect(await used()).toBe("auto");
});

describe("entries that vanish", () => {
  const HEADER = "id,name,extension,submitted,override,comment\n";

  it("stop `export` and `grade`, until they are restored or given up", async () => {
    const room = await gradedCourse();
    const sheet = "lab2/out/marks.csv";
    const whole = `${HEADER}ada,,,,,\nbo,,,,85,Regraded\ncy,,2 weeks,,,\n`;
    room.write(sheet, whole);
    expect((await exported(room)).marks).toEqual({ ada: 100, bo: 85, cy: 100 });
    room.write(sheet, whole.slice(0, whole.indexOf("5,Re")));
    await expect(exported(room)).rejects.toThrow(/half saved.*bo: comment "Regraded".*cy: extension/s);
    room.write(sheet, "id,override,comment\nbo,85,Regraded\ncy,,\n");
    await expect(exported(room)).rejects.toThrow(/:\n {2}cy: extension/);
    rmSync(room.path(sheet));
    await expect(grade(room, "lab2/out")).rejects.toThrow(/is gone.*bo: override 85.*--forget-vanished/s);
    expect(room.read("lab2/out/labgrade-store/marks-as-last-read.csv")).toBe(whole);

    room.write(sheet, whole.replace("85", ""));
    expect((await exported(room)).said).toContain("bo: 85 (100 automatic) -> 100");
    rmSync(room.path(sheet));
    await exported(room, "lab2/out", { forgetVanished: true });
    expect((await exported(room)).marks).toEqual({ ada: 100, bo: 100, cy: 50 });
  });

  it("are noticed in a half-saved file that was never read whole", async () => {
    const room = await gradedCourse();
    room.write("lab2/out/marks.csv", `${HEADER}ada,,,,,\nbo,,,,8`);
    await expect(exported(room)).rejects.toThrow(/middle of row 3/);
  });
});

describe("the roster's times", () => {
  it("are read afresh, in the order of day and month that their column shows", async () => {
    const room = await gradedCourse();
    const under = (...times) => {
      room.write("lab2/roster.csv", timed(...times));
      return exported(room);
    };
    expect(await under("1/28/2027 10:15", "2/3/2027 09:15", "2/10/2027 12:00")).toEqual({
      marks: { ada: 100, bo: 90, cy: 50 },
      said: "1 mark moved:\n  bo: 100 -> 90 (100 automatic)\n",
    });
    expect((await under("28/1/2027 10:15", "2/3/2027 09:15", "1/2/2027")).marks).toEqual({
      ada: 100,
      bo: 50,
      cy: 90,
    });
    // Nothing shows the order, but it makes no difference to cy.
    expect((await under("2027-01-29", "2/3/2027 09:15", "3/4/2027 12:00")).marks).toEqual({ cy: 50 });
    expect((await under("1/28/2027 10:15", "2/3/2027 09:15", "28/1/2027 12:00")).marks).toEqual({
      ada: 100,
      cy: 100,
    });
    expect((await under(ON_TIME, "", "########")).marks).toEqual({ ada: 100 });
  });
});

describe("a course folder", () => {
  it.each([
    ["renamed", renameSync],
    ["copied", (from, to) => cpSync(from, to, { recursive: true })],
  ])("that is %s is read where it now is", async (_, move) => {
    const room = await gradedCourse();
    move(room.path("lab2"), room.path("again"));
    room.write("again/lab.json", labFile(20, LATE));
    room.write("again/roster.csv", timed(ON_TIME, "2027-02-01 09:00", ON_TIME));
    expect(await exported(room, "again/out")).toEqual({
      marks: { ada: 20, bo: 18, cy: 20 },
      said: expect.stringMatching(/again.lab.json.*again.roster.csv.*out of 20, not 100.*3 marks moved/s),
    });
    move(room.path("again"), room.path("later"));
    room.write("later/lab.json", labFile(30, LATE));
    expect(formatSummary("out", await grade(room, "later/out"))).toContain("ada: 20 -> 30");
  });

  it("is still found by an output folder that has left it, and its loss is said", async () => {
    const room = await gradedCourse();
    await grade(room, "lab2/out", { lab: room.path("lab2") });
    renameSync(room.path("lab2/out"), room.path("marks"));
    rmSync(room.path("lab.json"));
    room.write("lab2/lab.json", labFile(20, LATE));
    expect((await exported(room, "marks")).marks.ada).toBe(20);
    renameSync(room.path("lab2/lab.json"), room.path("renamed.json"));
    expect((await exported(room, "marks")).said).toMatch(/is gone.*--lab/);
    room.write("renamed.json", labFile(30, LATE));
    expect((await exported(room, "marks", { lab: room.path("renamed.json") })).marks.ada).toBe(30);
  });
});

describe("a stored folder", () => {
  function roomWith(fixture) {
    const room = new Classroom({});
    cpSync(assetPath(`fixtures/stored/${fixture}`), room.path("lab2"), { recursive: true });
    return room;
  }

  it("of version 1 exports with no lab at hand", async () => {
    const room = roomWith("version-1");
    rmSync(room.path("lab.json"));
    expect((await exported(room, "lab2")).marks).toEqual({ ada: 13.05, cy: 0 });
    expect(room.holds("lab2")).toEqual({ bo: expect.stringContaining("no automatic points") });
  });

  it.each(["version-1-course", "version-2"])(
    "%s opens whole, and holds only an outdated override",
    async (fixture) => {
      const out = "lab2/marks/out";
      const marks = { ada: 14.5, bo: 6, cy: 0, dee: 13.5 };
      const [exporting, grading, emptied] = [1, 2, 3].map(() => roomWith(fixture));
      exporting.write(
        "lab2/roster.csv",
        exporting.read("lab2/roster.csv").replace("2027-01-30", "2027-01-29"),
      );
      expect((await exported(exporting, out)).marks).toEqual({ ...marks, dee: 15 });
      await grade(grading, out, {}, "lab2/class");
      expect(grading.finalScores(out)).toEqual({ ...marks, eve: null });
      rmSync(emptied.path(`${out}/marks.csv`));
      await expect(exported(emptied, out)).rejects.toThrow(/ada: essay 4.5.*bo: override 6/s);
    },
  );
});

it.skipIf(notOn("win32", "it needs file modes"))(
  "keeps the output from other users, but not from a group that shares its parent",
  async () => {
    const room = new Classroom({ "ada.js": RIGHT });
    const modes = (...files) => files.map((file) => (statSync(room.path(file)).mode & 0o777).toString(8));
    for (const [name, mode] of Object.entries({ open: 0o755, shared: 0o2770, old: 0o755 })) {
      mkdirSync(room.path(name));
      chmodSync(room.path(name), mode);
    }
    room.write("old/notes.txt", "");
    for (const out of ["open/out", "shared/out", "old"])
      await grade(room, out, { lab: room.path("lab.json") });
    expect(modes("open/out", "open/out/labgrade-store/seed.json", "shared/out")).toEqual([
      "700",
      "600",
      "770",
    ]);
    expect(modes("old", "old/index.html", "old/labgrade-store")).toEqual(["755", "600", "700"]);
    chmodSync(room.path("open/out"), 0o755);
    await exported(room, "open/out");
    expect(modes("open/out")).toEqual(["700"]);
  },
);
