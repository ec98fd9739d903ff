import { createHash } from "node:crypto";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { encode } from "iconv-lite";
import { expect, it } from "vitest";
import { notebookCells } from "../../source/notebook.ts";
import { chooseProgram } from "../entry/entry.ts";
import { LIMITS } from "../limits.ts";
import { readSubmission } from "../read-submission.ts";
import { opened, scratch } from "../testing/scratch.ts";
import { tarOf, zipOf } from "../testing/trees.ts";

const PYTHON = '"""My lab."""\n# Step 1\nimport numpy as np\n\ndef fit(X):\n    return X\n';
const SCRIPT = "/* My lab. */\nexport function fit(X: number[]) {\n  return X;\n}\n";
const NOTEBOOK = JSON.stringify({ cells: [{ cell_type: "code", source: PYTHON }] });

const read = (tree, name = "") => readSubmission(join(scratch(tree), name));
const textsOf = ({ files }) => Object.fromEntries(files.map(({ path, text }) => [path, text]));

it.each([
  ["lab.ipynb.json", NOTEBOOK, "lab.ipynb"],
  ["lab.json", NOTEBOOK, "lab.ipynb"],
  ["lab.py", NOTEBOOK, "lab.ipynb"],
  ["lab.py.txt", NOTEBOOK, "lab.ipynb"],
  ["lab.ipynb", PYTHON, "lab.py"],
  ["lab", PYTHON, "lab.py"],
  ["lab.js", PYTHON, "lab.py"],
  ["lab.pdf", PYTHON, "lab.py"],
  ["lab.zip", PYTHON, "lab.py"],
  ["lab.txt", SCRIPT, "lab.js"],
  ["lab.py", SCRIPT, "lab.js"],
])("takes %s for what it holds, named or in a folder (%#)", async (name, text, path) => {
  expect(textsOf(await read({ [name]: text }))).toEqual({ [path]: text });
  expect(await read({ [name]: text }, name)).toEqual({ files: [{ path, text }], entry: path });
});

it("leaves reports, backups and Word's zips as attachments", async () => {
  const beside = {
    "report.txt": `# Report\nWe wrote this.\n${PYTHON}`,
    "notes.md": PYTHON,
    "lab.py.bak": PYTHON,
    "report.docx": await zipOf({ "word/macro.js": SCRIPT }),
  };
  const tree = Object.fromEntries(
    Object.entries({ ...beside, "lab.py": PYTHON }).map(([name, text]) => [`ada/${name}`, text]),
  );
  const { handIns } = await opened(
    scratch({ ...tree, bob: PYTHON, "cy.ipynb.json": NOTEBOOK, LICENSE: "Free." }),
  );
  expect(handIns.map(({ student }) => student.id)).toEqual(["ada", "bob", "cy"]);
  const { submission, attachments } = await handIns[0].work.open();
  expect(textsOf(submission)).toEqual({ "lab.py": PYTHON });
  expect(attachments.map(({ path }) => path).sort()).toEqual(Object.keys(beside).sort());
});

const WORK = { "./hw/lab.py": PYTHON, "hw/._lab.py": "\0", "hw/node_modules/a/index.js": "" };
const packed = (tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, text]) => [path.replace("./", ""), text]));

it.each([
  ["a.tar", () => tarOf(WORK)],
  ["a.tgz", async () => gzipSync(await tarOf(WORK))],
  ["a.zip", async () => gzipSync(gzipSync(await tarOf(WORK)))],
  ["a.tar", () => zipOf(packed(WORK))],
  ["a.docx", () => zipOf(packed(WORK))],
  ["a", async () => tarOf({ "b.zip": await zipOf({ "c.tar.gz": gzipSync(await tarOf(WORK)) }) })],
  ["hw/lab.py.gz", async () => gzipSync(PYTHON)],
])("opens %s by its content (%#)", async (name, make) => {
  expect(textsOf(await read({ [name]: await make() }))).toEqual({ "hw/lab.py": PYTHON });
});

it("reads a tar's large files whole, and keeps its paths and links inside it", async () => {
  const long = Array.from({ length: 200_000 }, (_, i) => `x${i} = 1\n`).join("");
  const tree = { "data.csv": "1,2\n".repeat(99_999), "../../a/long.py": long, "/h.py": "k = 1" };
  const tar = await tarOf(tree, { "a/h.py": "h.py", "a/out.py": "/etc/hostname" });
  const texts = textsOf(await read({ "a.tar.gz": gzipSync(tar, { level: 1 }) }));
  expect({ ...texts, "a/long.py": texts["a/long.py"] === long }).toEqual({
    "a/long.py": true,
    "h.py": "k = 1",
    "a/h.py": "k = 1",
  });
});

it.each([true, false])(
  "looks at only the start of large files in a class's zip (deflated: %s)",
  async (compress) => {
    const noise = createHash("shake256", { outputLength: 2 ** 20 })
      .update("")
      .digest();
    const work = { "lab.py": `${PYTHON}# ${noise.toString("hex")}`, weights: noise };
    const download = {
      "ada.zip": await zipOf(work, { compress }),
      "bob/lab.py": work["lab.py"],
      "bob/weights": noise,
    };
    const { handIns } = await opened(
      join(scratch({ "all.zip": await zipOf(download, { compress }) }), "all.zip"),
    );
    const works = await Promise.all(handIns.map(({ work }) => work.open()));
    expect(works.map(({ submission }) => submission.files[0].text === work["lab.py"])).toEqual([true, true]);
  },
);

it("reads a notebook saved as UTF-16", async () => {
  const { files } = await read({ "lab.txt": encode(NOTEBOOK, "utf16", { addBOM: true }) });
  expect(notebookCells(files[0].text)).toEqual([{ cell: 1, source: PYTHON }]);
});

it("grades the code beside any bulk", async () => {
  const images = Object.fromEntries(Array.from({ length: 10_100 }, (_, i) => [`images/${i}.png`, ""]));
  const root = scratch({
    "lab.py": PYTHON,
    "data.csv": "",
    "dist/bundle.js": "",
    "images.tar": await tarOf(images),
  });
  truncateSync(join(root, "data.csv"), 300 * 2 ** 20);
  truncateSync(join(root, "dist/bundle.js"), LIMITS.codeBytes + 1);
  expect(chooseProgram(await readSubmission(root), { steps: ["fit", "predict"] })).toEqual({
    program: { language: "python", entries: ["lab.py"], files: [{ path: "lab.py", text: PYTHON }] },
  });
});
