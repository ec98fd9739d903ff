// Takes a generated class in each layout from its zip to a gradebook, and verifies every row.
// Usage: npm run build && npx tsx bench/lms.ts [SIZE] [--layout NAME]... [--no-python]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { assetPath } from "../harness/assets.ts";
import type { Layout } from "../harness/intake/student.ts";
import { DOWNLOADS } from "../harness/intake/testing/downloads.ts";
import { generateClass } from "../harness/intake/testing/generate-class.ts";
import { LAB } from "../harness/intake/testing/people.ts";
import { writeTree, zipOf } from "../harness/intake/testing/trees.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { layout: { type: "string", multiple: true }, "no-python": { type: "boolean" } },
});
const size = Number(positionals[0] ?? 300);
assert(Number.isInteger(size) && size >= 12, "The class needs at least 12 students to hold every oddity.");

function isLayout(name: string): name is Layout {
  return Object.hasOwn(DOWNLOADS, name);
}

/** Runs the built command, and returns the seconds that it took. */
function labgrade(folder: string, ...args: string[]): string {
  const start = performance.now();
  execFileSync(process.execPath, [assetPath("dist/labgrade.js"), ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

async function zipToGradebook(layout: Layout, folder: string): Promise<string> {
  const generated = await generateClass(layout, { size, withPython: !values["no-python"] });
  const { zipName, files, roster, gradebook, marks } = generated;
  writeTree(folder, { [zipName]: await zipOf(files), "roster.csv": roster, "lab.json": JSON.stringify(LAB) });
  const grading = labgrade(
    folder,
    "grade",
    zipName,
    "--roster",
    "roster.csv",
    "--lab",
    "lab.json",
    "--out",
    "out",
  );
  const exporting = labgrade(folder, "export", gradebook.lms, "out");

  const csv = readFileSync(join(folder, "out/export", `${gradebook.lms}-grades.csv`), "utf8");
  const { data, meta } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  const markColumn = meta.fields?.find((field) => /^(Lab 2|Grade$)/.test(field)) ?? "";
  const rows = data
    .filter((row) => row[gradebook.idColumn])
    .map((row) => [row[gradebook.idColumn], row[markColumn]]);
  assert.deepEqual(rows.sort(), Object.entries(marks).sort());
  return `${layout} to ${gradebook.lms}: ${rows.length} rows right; grade ${grading}, export ${exporting}`;
}

for (const layout of values.layout ?? Object.keys(DOWNLOADS)) {
  assert(isLayout(layout), `The layouts are ${Object.keys(DOWNLOADS).join(", ")}.`);
  const folder = mkdtempSync(join(tmpdir(), "labgrade-lms-"));
  try {
    console.log(await zipToGradebook(layout, folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
