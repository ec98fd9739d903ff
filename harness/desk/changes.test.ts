import { cpSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { assetPath } from "../assets.ts";
import { gradeClass } from "../grade/grade-class.ts";
import { readOutput } from "../grade/output.ts";
import { Classroom, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { append } from "../marks/journal.ts";
import { linesFor } from "./changes.ts";
import { classView } from "./class-view.ts";
import { Desk } from "./desk.ts";
import { studentView } from "./student-view.ts";

vi.mock("../graders/seeded-grader.ts", () => import("../grade/testing/stand-in.ts"));

function enter(desk, student, set, value) {
  const { work, seen } = studentView(desk, student);
  append(desk.outDir, "Tess", linesFor(desk, [{ student, set, value, work }], seen));
  desk.refresh();
}

const marksAt = (desk) =>
  Object.fromEntries(classView(desk).rows.map(({ id, finalScore }) => [id, finalScore]));

it("gives a team's members the same points, replaces a cell that was seen, and sees a later one", async () => {
  const room = new Classroom({ "owls.js": WRONG, "cy.js": RIGHT });
  room.write("roster.csv", "id,name,group\nada,Ada,owls\nbo,Bo,owls\ncy,Cy,\n");
  const [out, lab, roster] = ["out", "lab.json", "roster.csv"].map((name) => room.path(name));
  await gradeClass(room.path("class"), { out, lab, roster });
  room.write("out/marks.csv", "id,addBiasColumn\nbo,2\n");
  const desk = new Desk(out);
  enter(desk, "ada", "addBiasColumn", "60%");
  enter(desk, "ada", "comment", "For Ada alone.");
  expect(marksAt(desk)).toEqual({ ada: 6, bo: 6, cy: 10 });
  expect(desk.seat("bo").result.comment).toBeUndefined();
  expect(() => enter(desk, "ada", "addBiasColumn/values", 3)).toThrow(/disagrees/);
  room.write("out/marks.csv", "id,addBiasColumn\nbo,2.5\n");
  desk.refresh();
  expect(marksAt(desk)).toEqual({ ada: 6, bo: null, cy: 10 });
});

it("shows the marks of a folder from the first release as export gives them", async () => {
  const room = new Classroom({});
  cpSync(assetPath("fixtures/stored/version-1-course"), room.root, { recursive: true });
  await readOutput(room.path("marks/out"), { forDesk: {} });
  const desk = new Desk(room.path("marks/out"));
  expect(marksAt(desk)).toEqual(room.finalScores("marks/out"));
  const [{ id }] = classView(desk).rows;
  enter(desk, id, "override", 1);
  await readOutput(room.path("marks/out"));
  expect(room.finalScores("marks/out")[id]).toBe(1);
});
