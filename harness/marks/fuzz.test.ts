import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { append, readJournal } from "./journal.ts";
import { readMarking } from "./marking.ts";
import { Scorer } from "./scorer.ts";
import { emptySheet, formatMarksFile, parseMarksFile } from "./sheet.ts";

const outDir = mkdtempSync(join(tmpdir(), "labgrade-marks-fuzz-"));
const markersFile = join(outDir, "marking/kim.jsonl");
mkdirSync(join(outDir, "marking"));
afterAll(() => rmSync(outDir, { recursive: true }));

const lab = {
  name: "tiny",
  checks: ["values", "shape"].map((id) => ({ step: "fit", id, points: 5 })),
  manual: [{ id: "essay", title: "Essay", points: 10, rubric: { short: { points: -2, comment: "Short." } } }],
  allowedImports: [],
  forbidden: [],
  timeZone: "America/Toronto",
  due: "2027-03-12T23:30",
  graceMinutes: 0,
  late: [{ days: 7, percent: 10 }],
};
const student = { id: "ada", flags: [], lms: {}, submittedAt: "2027-03-13T12:00" };
const run = {
  lab,
  labChosen: true,
  labSource: "tiny",
  python: "auto",
  members: [{ student, work: "present" }],
};
const verdicts = lab.checks.map(({ step, id }) => ({ step, id, status: "passed" }));
const grading = { student, fingerprint: "work", flags: [], findings: { notes: [], verdicts } };

/** Either a refusal of ours that names the file, or a mark that is held, owed or within the maximum. */
function outcomeOf(file, readBook) {
  let book: object;
  try {
    const marking = { byStudent: new Map(), rubrics: new Map(), strays: [] };
    book = { sheet: emptySheet(), marking, ledger: { maxima: {}, students: [] }, ...readBook() };
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(file);
    return "refused";
  }
  const { result } = new Scorer({ store: { outDir }, run, seed: "" }, book).rescore(run.members[0], grading);
  expect(JSON.stringify(result)).not.toMatch(/Invalid DateTime|undefined|NaN/);
  if (result.finalScore === null) return "none";
  expect(result.finalScore).toBeGreaterThanOrEqual(0);
  expect(result.finalScore).toBeLessThanOrEqual(20);
  return "marked";
}

function expectEveryOutcome(input, outcome) {
  const seen = new Set();
  fc.assert(
    fc.property(input, (value) => void seen.add(outcome(value))),
    { seed: 16, numRuns: 400 },
  );
  expect([...seen].sort()).toEqual(["marked", "none", "refused"]);
}

const HEADERS = ["essay", "override", "fit", "fit/values", "extension", "submitted", "comment", "confirm"];
const number = fc.constantFrom("0", "3", "4,5", "-1", "1e+400", "99999999999", ".", "５");
const dayOrMonth = fc.integer({ min: 0, max: 32 });
const TEXT = fc.oneof(
  number,
  fc.tuple(number, fc.constantFrom("%", "/10", "/0", " days", "w", " h")).map((parts) => parts.join("")),
  fc
    .tuple(fc.constantFrom("2027", "0000", "9999"), dayOrMonth, dayOrMonth)
    .chain((day) =>
      fc.constantFrom("", " 24:00", "T02:30", " 9pm", " 12:00+99:99").map((at) => day.join("-") + at),
    ),
  fc.string({ unit: "grapheme", maxLength: 4 }),
);

test("any marks.csv is refused, or gives a possible mark", () => {
  const header = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...HEADERS) }, TEXT);
  const table = fc
    .tuple(fc.array(fc.tuple(header, TEXT), { maxLength: 3 }), fc.constantFrom(",", ";", "\t"))
    .map(([cells, comma]) =>
      [0, 1].map((row) => [["id", "ada"], ...cells].map((cell) => cell[row]).join(comma)),
    )
    .map((rows) => Buffer.from(rows.join("\r\n")));
  expectEveryOutcome(fc.oneof({ weight: 9, arbitrary: table }, fc.uint8Array().map(Buffer.from)), (bytes) =>
    outcomeOf("marks.csv", () => ({ sheet: parseMarksFile("marks.csv", bytes, lab, ["ada"]) })),
  );
});

test("any points and any comment read back from marks.csv", () => {
  const comment = fc.string({ unit: "grapheme" }).map((text) => `<${text}>`);
  const points = fc.double({ min: 0, max: 10, noNaN: true });
  const property = fc.property(comment, points, points, (comment, override, essay) => {
    const byId = new Map([["ada", { comment, override, manual: { essay } }]]);
    const bytes = Buffer.from(`\ufeff${formatMarksFile(lab, [student], byId)}`);
    expect(parseMarksFile("marks.csv", bytes, lab, ["ada"]).byId).toEqual(byId);
  });
  fc.assert(property, { seed: 16 });
});

const id = fc.constantFrom("a", "b", "c", "constructor");
const edit = { file: "a.py", line: 1, was: "", now: "" };
const LINE = fc.oneof(
  fc.record(
    {
      id,
      student: fc.constant("ada"),
      set: fc.constantFrom(...HEADERS, "essay", "override", "Essay ", "@note", "@mend", "@file", "__proto__"),
      value: fc.oneof(TEXT, fc.constantFrom(null, 0, 4, -1, 1e308)),
      items: fc.subarray(["short", "new"]),
      replaces: fc.array(id, { maxLength: 1 }),
      edits: fc.constantFrom([], [edit]),
      outOf: fc.constant(10),
    },
    { requiredKeys: ["student", "set", "value"] },
  ),
  fc.record({
    set: fc.constant("essay"),
    item: fc.constantFrom("short", "new", "@start"),
    value: fc.constantFrom(null, 3, -1e308, 1e308),
  }),
  fc.record({ id, undo: id }),
);

test("any marker's file is refused, or gives a possible mark", () => {
  const line = fc.oneof({ weight: 20, arbitrary: LINE.map((one) => JSON.stringify(one)) }, fc.json(), TEXT);
  expectEveryOutcome(fc.array(line, { maxLength: 5 }), (lines) => {
    writeFileSync(markersFile, lines.join("\n"));
    return outcomeOf("marking", () => ({ marking: readMarking(outDir, run) }));
  });
});

test("what is appended reads back, wherever the save before it was cut off", () => {
  const note = fc.string({ unit: "binary" }).map((value) => ({ student: "ada", set: "@note", value }));
  const property = fc.property(note, note, fc.nat(), (first, second, cut) => {
    writeFileSync(markersFile, "");
    const written = append(outDir, "kim", [first, first]);
    const bytes = readFileSync(markersFile);
    const wholeLine = bytes.indexOf("\n") + 1;
    writeFileSync(markersFile, bytes.subarray(0, wholeLine + (cut % (wholeLine - 1))));
    const added = append(outDir, "kim", [second]);
    expect(readJournal(outDir).entries).toEqual([written[0], ...added]);
  });
  fc.assert(property, { seed: 16, numRuns: 40 });
});
