import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { marksColumns } from "../marks/columns.ts";
import { rubricsOf } from "../marks/rubric.ts";
import { formatMarksFile, parseMarksFile } from "../marks/sheet.ts";
import { deadlineOf, lateness } from "../scoring/late.ts";
import { score } from "../scoring/score.ts";
import { loadLab } from "./load.ts";

// One level down, since a lab may name ".." as its solution.
const course = mkdtempSync(join(tmpdir(), "labgrade-lab-fuzz-"));
const folder = join(course, "lab");
mkdirSync(folder);
writeFileSync(join(folder, "mean.py"), "def mean(xs): return sum(xs) / len(xs)\n");
afterAll(() => rmSync(course, { recursive: true }));

const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const named = (names, value) => fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 3 });
const amount = fc.constantFrom(0, 0.1, 1 / 3, 2, 7.5, 100);
const length = fc.oneof(amount, fc.constantFrom(1e-9, 99_999, 999_999_999, 1e300));
const date = fc.constantFrom("2027-01-29", "2027-03-14T02:30", "2027-11-07 01:30", "9999-12-31T23:59Z");

/** Names that differ only as a spreadsheet's headers may, and names that every object has. */
const ODD_NAMES = ["Q1 (a)", "Q1 (b)", "q1", "(bonus)", "Name (team)", "over-ride", "id", "=1", "__proto__"];

const check = fc.oneof(
  amount,
  some({ points: amount, hidden: fc.boolean(), bonus: fc.boolean() }, ["points"]),
);
const item = some({ points: fc.constantFrom(-1, 0, 2), comment: fc.constant("Why.") }, ["points", "comment"]);
const mark = some({ points: amount, bonus: fc.boolean(), start: amount, rubric: named(ODD_NAMES, item) }, [
  "points",
]);
const input = fc.oneof(
  fc.constantFrom("float[n]", "int[n, 2]", "bool", { oneOf: [null, "a", [1]] }, { madeBy: "pair" }),
  some({ type: fc.constant("float[n]"), range: fc.constant([-1, 1]) }, ["type"]),
);

const LAB = some(
  {
    solution: fc.constant("mean.py"),
    sizes: named(["n", "d"], fc.constantFrom(3, [1, 9])),
    inputs: named(["xs", "w", "constructor"], input),
    steps: named(["mean", "fit_all", "fitAll", "confirm", "toString"], named(["values", "a-b", "ab"], check)),
    manual: named(ODD_NAMES, mark),
    timeZone: fc.constantFrom("UTC", "America/Toronto"),
    due: date,
    graceMinutes: length,
    late: fc.array(
      fc.oneof(
        ...[{ days: length }, { until: date }, {}].map((end) =>
          some({ ...end, percent: amount }, ["percent"]),
        ),
      ),
      { maxLength: 2 },
    ),
  },
  ["solution", "steps", "manual", "timeZone", "due"],
);

const PATHS = ["\0", "mean.py/x", "x".repeat(300), "", "..", "lab.json", "2027-13-01", "float[", "float[-1]"];
const JUNK = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(...PATHS));
const FIELDS = ["extends", "solution", "name", "mistakes", "program", "settings", "forbidden"];

/** Puts junk at some depth, in a field that is there or in a new one. */
function damaged(value, [turn, ...turns], junk) {
  if (turn === undefined || typeof value !== "object" || value === null) return junk;
  const keys = [...Object.keys(value), ...("due" in value ? FIELDS : [])];
  const key = keys[turn % keys.length];
  const inner = damaged(value[key], turns, junk);
  return Array.isArray(value) ? Object.assign([...value], { [key]: inner }) : { ...value, [key]: inner };
}

const DAMAGED = fc
  .tuple(LAB, fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), JUNK)
  .map((all) => damaged(...all));

function loaded(file) {
  writeFileSync(join(folder, "lab.json"), JSON.stringify(file));
  try {
    return loadLab(folder);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(folder);
    return undefined;
  }
}

function expectOwnColumns(lab) {
  for (const column of marksColumns(lab).filter(({ outOf }) => outOf !== undefined)) {
    const byId = new Map([["ada", column.put(0, {})]]);
    const written = Buffer.from(formatMarksFile(lab, [{ id: "ada" }], byId));
    expect(parseMarksFile("marks.csv", written, lab, ["ada"]).byId).toEqual(byId);
  }
}

function expectFairLateRule(lab) {
  const due = deadlineOf(lab.due, lab);
  const penalty = (time) => lateness(lab, { submittedAt: time.toISO() }).late?.percent ?? 0;
  expect(penalty(due)).toBe(0);
  if (lab.late[0]?.days >= 1) expect([0, lab.late[0].percent]).toContain(penalty(due.plus({ hours: 1 })));
}

test("any lab file is refused by name, or gives a lab that can be stored, scored and marked", () => {
  const outcomes = { taken: 0, refused: 0 };
  const property = fc.property(fc.oneof(LAB, DAMAGED), (file) => {
    const lab = loaded(file);
    outcomes[lab ? "taken" : "refused"]++;
    if (!lab) return;
    expect(JSON.parse(JSON.stringify(lab))).toEqual(lab);
    expect(score({ id: "ada", lab, findings: { verdicts: [] } }).maxFinalScore).toBeGreaterThan(0);
    expect(rubricsOf(lab, []).size).toBe(lab.manual.length);
    expectOwnColumns(lab);
    expectFairLateRule(lab);
  });
  fc.assert(property, { seed: 16, numRuns: 400 });
  expect(Math.min(outcomes.taken, outcomes.refused)).toBeGreaterThan(50);
});
