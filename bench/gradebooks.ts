import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { assetPath } from "../harness/assets.ts";
import type { Layout } from "../harness/intake/student.ts";
import { DOWNLOADS, type Download } from "../harness/intake/testing/downloads.ts";

/** Runs the built command, and returns the seconds that it took. */
export function runLabgrade(folder: string, ...args: string[]): string {
  const start = performance.now();
  execFileSync(process.execPath, [assetPath("dist/labgrade.js"), ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

/** Each row's cell in the file that `export` wrote, by the gradebook's id. */
export function exportedMarks(
  folder: string,
  { lms, idColumn }: Download["gradebook"],
): Record<string, string> {
  const csv = readFileSync(join(folder, "out/export", `${lms}-grades.csv`), "utf8");
  const { data, meta } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  const markColumn = meta.fields?.find((field) => /^(Lab 2|Grade$)/.test(field)) ?? "";
  const rows = data.filter((row) => row[idColumn]);
  const marks = Object.fromEntries(rows.map((row) => [row[idColumn], row[markColumn]]));
  assert.equal(Object.keys(marks).length, rows.length, "A student has two rows.");
  return marks;
}

/** Prints what `job` says of each layout that the command line names, giving it a folder of its own. */
export async function forEachLayout(
  smallest: number,
  job: (layout: Layout, folder: string, size: number, withPython: boolean) => Promise<string>,
): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { layout: { type: "string", multiple: true }, "no-python": { type: "boolean" } },
  });
  const size = Number(positionals[0] ?? 300);
  assert(
    Number.isInteger(size) && size >= smallest,
    `The class needs at least ${smallest} students to hold every oddity.`,
  );
  for (const layout of values.layout ?? Object.keys(DOWNLOADS)) {
    assert(isLayout(layout), `The layouts are ${Object.keys(DOWNLOADS).join(", ")}.`);
    const folder = mkdtempSync(join(tmpdir(), "labgrade-lms-"));
    try {
      console.log(
        `${layout} to ${DOWNLOADS[layout].gradebook.lms}: ${await job(layout, folder, size, !values["no-python"])}`,
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

function isLayout(name: string): name is Layout {
  return Object.hasOwn(DOWNLOADS, name);
}
