// Takes a class full of awkward work through a term's events to each gradebook, and verifies every number.
// Usage: npm run build && npx tsx bench/marks.ts [SIZE] [--layout NAME]...
import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "../harness/intake/student.ts";
import { DOWNLOADS } from "../harness/intake/testing/downloads.ts";
import { inventPeople, LAB, type Person } from "../harness/intake/testing/people.ts";
import { writeTree, zipOf } from "../harness/intake/testing/trees.ts";
import type { Result } from "../harness/scoring/result.ts";
import { formatCsv } from "../harness/tables/csv.ts";
import { exportedMarks, forEachLayout, runLabgrade } from "./gradebooks.ts";
import { oddWork, RIGHT, STEPS } from "./odd-work.ts";

const COLUMNS = ["override", "mseLoss", "confirm"];

/** By the kind of work: what the TA enters, whether new work then arrives, and the mark that is right after that. */
const EVENTS: Record<string, { cells: string[]; isReplaced?: true; points?: number }> = {
  Whole: { cells: ["7", "", ""], isReplaced: true },
  Half: { cells: ["", "3", ""], points: 3 },
  Rivals: { cells: ["9", "", ""], points: 9 },
  Broken: { cells: ["", "", ""], isReplaced: true, points: 10 },
  Script: { cells: ["", "", "yes"], points: 0 },
};

interface Pupil {
  person: Person;
  kind?: string;
  /** Absent while the mark must be held. */
  points?: number;
}

/** Runs of twelve with the oddities of downloads, and as many runs with those of the work itself. */
async function classOf(size: number, layout: Layout): Promise<Pupil[]> {
  const works = await oddWork();
  const usual = 12 * Math.floor(size / (12 + works.length));
  const pupils = (await inventPeople(usual, "marks", true)).map(
    (person): Pupil => ({ person, points: usualPoints(person, layout) }),
  );
  for (let index = usual; index < size; index++) {
    const { name, files, points } = works[(index - usual) % works.length];
    const last = `X${[...String(index)].map((digit) => "abcdefghij"[Number(digit)]).join("")}z`;
    const ids = { number: String(900_000_000 + index), login: `odd_${index}-x`, lmsId: String(7000 + index) };
    const person: Person = { oddity: "plain", first: name, last, ...ids, isRight: true, attempts: [files] };
    pupils.push({ person, kind: name, points });
  }
  return pupils;
}

/** These write only addBiasColumn. */
function usualPoints({ oddity, isRight }: Person, layout: Layout): number | undefined {
  if (oddity === "missing") return 0;
  if (!isRight || (oddity === "namesake" && layout === "brightspace")) return undefined;
  if (oddity !== "late resubmission") return 6;
  if (layout === "canvas") return undefined;
  return DOWNLOADS[layout].hasTimes ? 5.4 : 6;
}

async function gradeAndVerify(
  course: string,
  layout: Layout,
  pupils: Pupil[],
  ...flags: string[]
): Promise<string> {
  const { zipName, gradebook, ...download } = DOWNLOADS[layout];
  const people = pupils.map(({ person }) => person);
  const files = Object.assign({}, download.classFiles?.(people), ...people.map(download.filesOf));
  writeTree(course, { [zipName]: await zipOf(files), "roster.csv": download.roster(people) });
  runLabgrade(course, "grade", zipName, "--out", "out", ...flags);
  runLabgrade(course, "export", gradebook.lms, "out");
  const right = pupils.flatMap(({ person, points }) =>
    points === undefined ? [] : [[gradebook.idOf(person), String(points)]],
  );
  assert.deepEqual(exportedMarks(course, gradebook), Object.fromEntries(right));
  return `${right.length} right and ${pupils.length - right.length} held`;
}

await forEachLayout(27, async (layout, folder, size) => {
  const [course, renamed] = [join(folder, "course"), join(folder, "renamed")];
  const pupils = await classOf(size, layout);
  writeTree(course, { "lab.json": JSON.stringify({ ...LAB, steps: STEPS }) });
  const first = await gradeAndVerify(course, layout, pupils, "--lab", "lab.json", "--roster", "roster.csv");

  const results: Result[] = JSON.parse(readFileSync(join(course, "out/results.json"), "utf8")).submissions;
  const rows = [["id", ...COLUMNS]];
  for (const pupil of pupils) {
    const { person, kind = "" } = pupil;
    const event = EVENTS[kind];
    if (!event) continue;
    rows.push([results.find(({ name }) => name?.includes(person.last))?.id ?? "", ...event.cells]);
    if (event.isReplaced) person.attempts = [{ "lab.js": `${RIGHT}// Handed in again.\n` }];
    // Moodle's times are the worksheet's, and it gives the new work the old time.
    pupil.points = event.isReplaced && layout === "moodle" ? undefined : event.points;
  }
  writeTree(course, { "out/marks.csv": formatCsv(rows) });
  renameSync(course, renamed);
  return `${first}; after entries, resubmissions and a move, ${await gradeAndVerify(renamed, layout, pupils)}`;
});
