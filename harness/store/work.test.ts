import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { notebookCells } from "../source/notebook.ts";
import { CODE_PAGE, readSavedWork, readSources, saveWork } from "./work.ts";

let out = "";
let folder = "";
beforeEach(() => {
  out = mkdtempSync(join(tmpdir(), "labgrade-work-"));
  folder = join(out, "work/ada");
});
afterEach(() => rmSync(out, { recursive: true }));

const attachment = (path, content = "words") => ({ path, read: async () => Buffer.from(content) });
const save = (files, attachments = []) => saveWork(out, "work/ada", { submission: { files }, attachments });

test("a replay reads the same sources back", async () => {
  const { files } = await readSubmission(assetPath("fixtures/right/commonjs-folder"));
  await save(files, [attachment("report.pdf")]);
  expect((await readSubmission(folder)).files).toEqual(files);
});

test("a replay knows which attempt each file came from", async () => {
  const files = [
    { path: "first try.py", text: "", age: 2 },
    { path: "second.py", text: "" },
  ];
  await save(files);
  expect((await readSubmission(folder)).files).toEqual(files);
});

test("a new copy replaces the earlier one", async () => {
  await save([{ path: "old/lab.py", text: "" }], [attachment("old.pdf")]);
  await save([{ path: "lab.py", text: "" }]);
  expect(readdirSync(folder).sort()).toEqual(["lab.py", CODE_PAGE, "labgrade-work.index"]);
});

test("awkward names stay inside the folder, and none overwrites another", async () => {
  const paths = [
    ...["../up.py", "/root.py", "a\\..\\b.py", "nul\0.py", "Lab.py", "lab.py", "x.py", "x.py/y.py"],
    ...[`${"é".repeat(300)}.py`, `${"folder/".repeat(700)}deep.py`, `${CODE_PAGE}/a.py`, "1-r.pdf/a.py"],
  ];
  const files = paths.map((path, index) => ({ path, text: `n = ${index}` }));
  await save(files, [attachment("../../r.pdf")]);
  const kept = readSources(folder, readSavedWork(folder).sources);
  expect(kept.map(({ text }) => text)).toEqual(files.map(({ text }) => text));
  expect(new Set(kept.map(({ path }) => path.toLowerCase())).size).toBe(paths.length);
  expect([readdirSync(out), readdirSync(join(out, "work"))]).toEqual([["work"], ["ada"]]);
});

test.each(["", ".", "work/.."])(
  "the work folder %j would wipe the output, and is refused",
  async (workDir) => {
    const work = { submission: { files: [] }, attachments: [] };
    await expect(saveWork(out, workDir, work)).rejects.toThrow("is not inside");
  },
);

test("what a browser might run is kept as text, and other files are only named", async () => {
  const damaged = { path: "damaged.pdf", read: () => Promise.reject(new Error("bad CRC")) };
  const names = ["report.PDF", "report.html", "notes.md", "plot.svg", "plot.png", "run.exe"];
  await save([], [...names.map((name) => attachment(name)), attachment("web.doc", "\ufeff <html>"), damaged]);
  expect(readSavedWork(folder).attachments.map(({ fileName }) => fileName)).toEqual([
    ...["1-report.PDF", "2-web.doc.txt", "3-report.html.txt"],
    ...["4-notes.md.txt", "5-plot.svg.txt", "6-plot.png"],
  ]);
  expect(readFileSync(join(folder, CODE_PAGE), "utf8")).toContain("<li>run.exe</li><li>damaged.pdf</li>");
});

test("a notebook loses its outputs, and keeps its cell numbers and its prose", async () => {
  const cells = [
    { cell_type: "markdown", source: ["My discussion"], attachments: { "a.png": "A".repeat(9000) } },
    { cell_type: "code", source: ["x = 1"], outputs: [{ data: { "image/png": "A".repeat(9000) } }] },
  ];
  writeFileSync(join(out, "lab.ipynb"), JSON.stringify({ cells }));
  await save((await readSubmission(join(out, "lab.ipynb"))).files);
  const kept = readFileSync(join(folder, "lab.ipynb"), "utf8");
  expect(kept).not.toContain("AAAA");
  expect(notebookCells(kept)).toEqual([{ cell: 2, source: "x = 1" }]);
  expect(readFileSync(join(folder, CODE_PAGE), "utf8")).toContain("My discussion");
});

test("a sketch from another version is made again, and a damaged index is no copy", async () => {
  await save((await readSubmission(assetPath("fixtures/right/numpy_inverse.py"))).files);
  const saved = readSavedWork(folder);
  const index = join(folder, "labgrade-work.index");
  writeFileSync(
    index,
    JSON.stringify({ ...saved, sketchVersion: 0, sketch: { language: "python", hashes: [] } }),
  );
  expect(readSavedWork(folder)).toEqual(saved);
  writeFileSync(index, '{"sources":');
  expect(readSavedWork(folder)).toBeUndefined();
});
