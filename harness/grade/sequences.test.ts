import { cpSync, renameSync } from "node:fs";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { gradeClass } from "./grade-class.ts";
import { Classroom } from "./testing/classroom.ts";

vi.mock("../graders/seeded-grader.ts", () => import("./testing/stand-in.ts"));

const IDS = ["ada", "bo", "cy"];
const COLUMNS = ["extension", "mseLoss", "override", "confirm"];

/** A course as its TA understands it. It writes the files, and works out each mark by itself. */
class Course {
  folder = "course";
  /** Makes every new piece of work, time and entry differ from all before it. */
  clock = 0;
  lab = { loss: 20, dueDay: 10, forbidden: [] };
  students = IDS.map((id) => ({
    id,
    passes: ["addBiasColumn", "mseLoss"],
    version: 0,
    day: 9,
    minute: 0,
    cells: {},
  }));

  constructor(room) {
    this.room = room;
  }

  write() {
    const put = (file, text) => this.room.write(`${this.folder}/${file}`, text);
    const { loss, dueDay, forbidden } = this.lab;
    const steps = { addBiasColumn: { values: 80 }, mseLoss: { values: loss } };
    const late = [{ days: 5, percent: 10 }, { percent: 50 }];
    put("lab.json", JSON.stringify({ steps, forbidden, timeZone: "UTC", due: `2027-01-${dueDay}`, late }));
    const times = this.students.map(
      ({ id, day, minute }) => `${id},2027-01-${String(day).padStart(2, "0")} 09:${10 + minute}`,
    );
    put("roster.csv", ["id,submitted", ...times].join("\n"));
    for (const { id, passes, version } of this.students)
      put(`class/${id}.js`, `${passes.map((step) => `passes:${step}`).join(" ")} ${version}`);
    const rows = this.students
      .filter(({ isDropped }) => !isDropped)
      .map(({ id, cells }) => [id, ...COLUMNS.map((column) => cells[column]?.text)]);
    put("out/marks.csv", [["id", ...COLUMNS], ...rows].map((row) => `${row.join()}\n`).join(""));
  }

  /** A person types with the last reports before them. */
  enter(student, column, amount) {
    const value = amount + ++this.clock / 100;
    const text = { extension: `${amount} days`, confirm: `seen ${this.clock}` }[column] ?? value;
    student.cells[column] = { text, amount, value, ...student.shown };
  }

  async run(command) {
    this.write();
    const path = (file) => this.room.path(`${this.folder}/${file}`);
    const sources = this.gradedUnder === undefined && { lab: path("lab.json"), roster: path("roster.csv") };
    const isGrade = command === "grade";
    const done = isGrade
      ? gradeClass(path("class"), { out: path("out"), jobs: 1, ...sources })
      : exportGradebook("canvas", path("out"));
    if (!isGrade && this.gradedUnder !== this.lab.forbidden.length) {
      await expect(done).rejects.toThrow(/have changed/);
      return;
    }
    if (this.students.some(({ isDropped, hadEntries }) => isDropped && hadEntries)) {
      await expect(done).rejects.toThrow(/vanished/);
      for (const student of this.students) student.isDropped = false;
      return;
    }
    await done;
    this.gradedUnder = this.lab.forbidden.length;
    const marks = this.students.map((student) => [student.id, this.report(student, isGrade)]);
    expect(this.room.finalScores(`${this.folder}/out`)).toEqual(Object.fromEntries(marks));
    const sent = marks.filter(([, mark]) => mark !== null);
    if (!isGrade) expect(this.room.exported(`${this.folder}/out`)).toEqual(Object.fromEntries(sent));
    return marks.map(([, mark]) => mark);
  }

  /** The right mark, or null where a person has to look. */
  report(student, isGrade) {
    if (student.isDropped) Object.assign(student, { cells: {}, isDropped: false });
    if (isGrade) student.graded = { passes: student.passes, version: student.version };
    const { passes, version } = student.graded;
    if (student.timed?.minute !== student.minute) student.timed = { minute: student.minute, version };
    const { extension, mseLoss, override, confirm } = student.cells;
    const { loss, dueDay } = this.lab;
    const points =
      (passes.includes("addBiasColumn") ? 80 : 0) +
      (mseLoss?.value ?? (passes.includes("mseLoss") ? loss : 0));
    const daysLate = student.day - dueDay - (extension?.amount ?? 0);
    const mark = override?.value ?? points * (daysLate > 5 ? 0.5 : daysLate > 0 ? 0.9 : 1);

    const [entry, name] = override ? [override, "override"] : [mseLoss, "step"];
    const doubts = [
      entry && entry.version !== version && `${name} for other work`,
      entry && entry.loss !== loss && `${name} not out of ${loss}`,
      !override && points === 0 && "zero",
      !override && student.timed.version !== version && "old time",
    ].filter(Boolean);
    student.shown = { version, loss, doubts };
    student.hadEntries = Object.keys(student.cells).length > 0;
    const isConfirmed = (doubt) => confirm?.version === version && confirm.doubts.includes(doubt);
    return doubts.every(isConfirmed) ? Number(mark.toFixed(4)) : null;
  }
}

const ofStudent = (fields, change) =>
  fc
    .record({ at: fc.nat(2), ...fields })
    .map((step) => (course) => void change(course, course.students[step.at], step));
const day = fc.integer({ min: 8, max: 22 });

const STEP = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.constantFrom("grade", "export").map((command) => (course) => course.run(command)),
  },
  {
    weight: 3,
    arbitrary: ofStudent(
      { column: fc.constantFrom(...COLUMNS, "confirm"), amount: fc.integer({ min: 1, max: 9 }) },
      (course, student, { column, amount }) => course.enter(student, column, amount),
    ),
  },
  {
    weight: 2,
    arbitrary: ofStudent(
      { passes: fc.subarray(["addBiasColumn", "mseLoss"]), isTimed: fc.boolean(), day },
      (course, student, step) => {
        Object.assign(
          student,
          { passes: step.passes, version: ++course.clock },
          step.isTimed && { day: step.day, minute: course.clock },
        );
      },
    ),
  },
  ofStudent({ day }, (course, student, step) =>
    Object.assign(student, { day: step.day, minute: ++course.clock }),
  ),
  ofStudent(
    { column: fc.constantFrom(...COLUMNS) },
    (_, student, { column }) => delete student.cells[column],
  ),
  ofStudent({}, (_, student) => Object.assign(student, { isDropped: true })),
  fc
    .constantFrom({ loss: 10 }, { loss: 20 }, { dueDay: 13 }, { forbidden: ["numpy.polyfit"] })
    .map((change) => (course) => void Object.assign(course.lab, change)),
  fc
    .constantFrom(renameSync, (from, to) => cpSync(from, to, { recursive: true }))
    .map((move) => (course) => {
      const from = course.room.path(course.folder);
      course.folder = `course-${++course.clock}`;
      move(from, course.room.path(course.folder));
    }),
);

it("exports the right mark or none, whatever is graded, handed in again, edited or moved", {
  tags: "slow",
}, async () => {
  const seen = [];
  const property = fc.asyncProperty(fc.array(STEP, { minLength: 20, maxLength: 30 }), async (steps) => {
    const course = new Course(new Classroom({}));
    await course.run("grade");
    for (const step of steps) seen.push(...((await step(course)) ?? []));
    for (const command of ["grade", "grade", "export"]) await course.run(command);
  });
  await fc.assert(property, { seed: 10, endOnFailure: true, numRuns: Number(process.env.SEQUENCES ?? 10) });
  expect([seen.includes(null), new Set(seen).size > 10]).toEqual([true, true]);
});
