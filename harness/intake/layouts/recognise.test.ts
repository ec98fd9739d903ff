import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { SEEDED, soupOf } from "../../testing/soup.ts";
import { isClutter, streamedFile } from "../files/items.ts";
import { readDownload } from "./recognise.ts";

const STAMP = "_attempt_2027-01-02-03-04-05";
const part = soupOf(
  [
    "a",
    "é",
    "7",
    "1234",
    "_",
    "-",
    " - ",
    " ",
    ".",
    "LATE",
    "_1_2_",
    "(1)",
    "constructor",
    "Oct 3, 2026 905 PM",
  ],
  4,
);
const shaped = (...fixed) =>
  fc.tuple(...fixed.map(() => part)).map((parts) => parts.map((each, i) => each + fixed[i]).join(""));

const NAMES = {
  canvas: shaped("_12", "_34_", ".py"),
  moodle: shaped("_12_assignsubmission_file", ""),
  brightspace: shaped(" - ", " - ", ".py").map((name) => `1-2 - ${name}`),
  blackboard: shaped("_z", `${STAMP}_`, ".py"),
  folder: shaped(".py"),
};

const fileOf = (name, text) =>
  streamedFile(
    name,
    async () => text.length,
    () => Readable.from([Buffer.from(text)]),
  );

/** Every file must be in somebody's work, or be named to the TA. */
async function expectNothingLost(files, notes = []) {
  const { claims, unattributed } = await readDownload(
    { kind: "folder", name: "d", list: async () => [...files, ...notes] },
    new Set(),
  );
  const claimed = claims.flatMap(({ attempts }) => attempts.flat()).map(({ stream }) => stream);
  const lost = files.filter(
    ({ name, stream }) =>
      !isClutter(name) && !claimed.includes(stream) && !unattributed.join().includes(name),
  );
  expect(lost.map(({ name }) => name)).toEqual([]);
  for (const { student } of claims) expect(student.id).toMatch(/./s);
}

it.each(Object.entries(NAMES))("loses no file among odd names in the layout %s", async (_, name) => {
  const names = fc.uniqueArray(
    fc.oneof({ weight: 5, arbitrary: name }, { weight: 1, arbitrary: part.filter(Boolean) }),
    { maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(names, (all) => expectNothingLost(all.map((each) => fileOf(each, "x = 1")))),
    SEEDED,
  );
});

const RECEIPT = [
  "Name: Z (z)",
  "Date: ",
  "Friday, 2 October 2026 21:05:00 o'clock EDT",
  "\tOriginal filename: ",
  "\tFilename: ",
  `a_z${STAMP}_b.py`,
  "../c.py",
  "\n",
  "\n",
  "()",
];
const METADATA = [
  "submission_1:",
  ":submitters:",
  ":history:",
  ":sid: ",
  ":created_at: ",
  "2026-10-03 21:05:00 Z",
  "- ",
  "\n",
  "\n  ",
  "\n    ",
  "\n  - ",
  "&a ",
  "*a",
  "[",
  "''",
];

it.each([
  [`a_z${STAMP}.txt`, `a_z${STAMP}_b.py`, RECEIPT],
  ["submission_metadata.yml", "submission_1", METADATA],
])("loses no work whatever %s says", async (note, work, pieces) => {
  await fc.assert(
    fc.asyncProperty(soupOf(pieces), (text) =>
      expectNothingLost([fileOf(work, "x = 1")], [fileOf(note, text)]),
    ),
    SEEDED,
  );
});
