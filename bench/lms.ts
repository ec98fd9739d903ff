// Takes a generated class in each layout from its zip to a gradebook, and verifies every row.
// Usage: npm run build && npx tsx bench/lms.ts [SIZE] [--layout NAME]... [--no-python]
import assert from "node:assert/strict";
import { generateClass } from "../harness/intake/testing/generate-class.ts";
import { LAB } from "../harness/intake/testing/people.ts";
import { writeTree, zipOf } from "../harness/intake/testing/trees.ts";
import { exportedMarks, forEachLayout, runLabgrade } from "./gradebooks.ts";

await forEachLayout(12, async (layout, folder, size, withPython) => {
  const { zipName, files, roster, gradebook, marks } = await generateClass(layout, { size, withPython });
  writeTree(folder, { [zipName]: await zipOf(files), "roster.csv": roster, "lab.json": JSON.stringify(LAB) });
  const sources = ["--roster", "roster.csv", "--lab", "lab.json"];
  const grading = runLabgrade(folder, "grade", zipName, ...sources, "--out", "out");
  const exporting = runLabgrade(folder, "export", gradebook.lms, "out");
  assert.deepEqual(exportedMarks(folder, gradebook), marks);
  return `${Object.keys(marks).length} rows right; grade ${grading}, export ${exporting}`;
});
