import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { encode } from "iconv-lite";
import { describe, expect, it } from "vitest";
import { UsageError } from "../errors.ts";
import { SEEDED, soupOf } from "../testing/soup.ts";
import { skipOn } from "../testing/systems.ts";
import { pathSegments } from "./files/archive.ts";
import { LIMITS } from "./limits.ts";
import { readSubmission } from "./read-submission.ts";
import { scratch } from "./testing/scratch.ts";
import { tarOf, writeTree, zipOf } from "./testing/trees.ts";

const pathsOf = ({ files }) => files.map(({ path }) => path).sort();
const read = (tree, name = "") => readSubmission(join(scratch(tree), name));

/** Edits the first entry's record in the central directory. */
function patched(zip, edit) {
  edit(zip.subarray(zip.indexOf("PK\x01\x02")));
  return zip;
}

describe("one named file", () => {
  it("brings the scripts that it imports, and no others", async () => {
    const tree = {
      "me/lab.ts": `import "./a.js"; // import "./no"\nimport x from "../secret"; const b = require('./b');`,
      "me/a.ts": 'export * from "./deep/c.mjs"; import "./lab"; import "ml-matrix";',
      "me/b/index.js": 'import("../data.json")',
      "me/deep/c.mjs": "",
      "me/data.json": "[]",
      "me/no.ts": "",
      "me/ml-matrix.ts": "",
      "secret.ts": "",
    };
    const submission = await read(tree, "me/lab.ts");
    expect(submission.entry).toBe("lab.ts");
    expect(pathsOf(submission)).toEqual(["a.ts", "b/index.js", "data.json", "deep/c.mjs", "lab.ts"]);
  });

  it("brings a notebook's modules and packages", async () => {
    const source = ["import numpy as np, a\n", "if True: from pkg.sub import (\n  f, # import no\n  g)\n"];
    const tree = {
      "lab.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source }] }),
      "a.py": '"""\nimport no\n"""\nfrom .. import no\nhelper = importlib.import_module("late")',
      "late.py": "",
      "pkg/__init__.py": "",
      "pkg/sub.py": "from . import other",
      "pkg/other.py": "",
      "no.py": "",
    };
    expect(pathsOf(await read(tree, "lab.ipynb"))).toEqual(
      Object.keys(tree)
        .filter((path) => path !== "no.py")
        .sort(),
    );
  });

  it.each(["utf8", "utf16", "utf16be"])("reads %s", async (encoding) => {
    const text = "# Zoë’s résumé, for the lab that is due today\r\nx = 1\r\n";
    const { files } = await read({ "LAB.PY.txt": encode(text, encoding, { addBOM: true }) }, "LAB.PY.txt");
    expect(files).toEqual([{ path: "LAB.py", text }]);
  });

  it("never guesses: one Greek letter in pages of English is UTF-8, and a stray byte spoils only itself", async () => {
    const text = `${"# The error on the training set is going down as the degree of the model is raised.\n".repeat(9)}σ = 1\n`;
    expect((await read({ "lab.py": text }, "lab.py")).files[0].text).toBe(text);
    const { files } = await read({ "lab.py": encode("# café\nx = 1\n", "win1252") }, "lab.py");
    expect(files[0].text).toBe("# caf\uFFFD\nx = 1\n");
  });

  it("must exist", async () => {
    await expect(read({}, "lab.ts")).rejects.toThrow(UsageError);
  });
});

describe("a folder or zip", () => {
  const tree = Object.fromEntries(
    [
      ...["src/lab.py", "package.json", "report.pdf", "plot.min.js", "._lab.py", ".git/hook.py"],
      ...[
        "node_modules/a/index.js",
        ".labgrade/check.js",
        "src/.ipynb_checkpoints/lab.py",
        "__MACOSX/lab.py",
      ],
      ...["env/pyvenv.cfg", "env/bin/activate_this.py", "env/Lib/os.py", "src/__pycache__/lab.py"],
    ].map((path) => [path, ""]),
  );

  it("gives its code without the clutter", async () => {
    const expected = ["package.json", "src/lab.py"];
    expect(pathsOf(await read(tree))).toEqual(expected);
    expect(pathsOf(await read({ "a.ZIP": await zipOf({ "b.zip": await zipOf(tree) }) }, "a.ZIP"))).toEqual(
      expected,
    );
  });

  it("keeps both a zip's file and a neighbour of the same name", async () => {
    const both = { "lab.py": "1", "old.zip": await zipOf({ "lab.py": "2" }) };
    expect(pathsOf(await read(both))).toEqual(["lab.py", "old.zip/lab.py"]);
  });

  it("follows links only within the submission, and skips pipes", async () => {
    skipOn("win32", "it needs a named pipe");
    const root = scratch({
      "me/src/h.py": "mine",
      "other/lab.py": "theirs",
      "none/README.md": "",
      "named/lab.py": "import h",
    });
    symlinkSync("src/h.py", join(root, "me/h.py"));
    symlinkSync("../other/lab.py", join(root, "me/lab.py"));
    symlinkSync("../other", join(root, "me/folder"));
    symlinkSync(join(root, "other/lab.py"), join(root, "none/lab.py"));
    symlinkSync("../other/lab.py", join(root, "named/h.py"));
    execFileSync("mkfifo", [join(root, "me/pipe.py")]);
    expect(pathsOf(await readSubmission(join(root, "me")))).toEqual(["h.py", "src/h.py"]);
    expect(pathsOf(await readSubmission(join(root, "named/lab.py")))).toEqual(["lab.py"]);
    expect((await readSubmission(join(root, "none"))).refusal).toMatch(/lab.py is a symbolic link/);
    const zipped = await zipOf({ "lab.py": join(root, "other/lab.py") }, { mode: 0o120777 });
    expect((await read({ "a.zip": zipped })).refusal).toMatch(/symbolic link/);
  });

  it("reads names from macOS, from Windows and from outside the archive", async () => {
    const named = async (bytes) => {
      const zip = patched(await zipOf({ ["x".repeat(bytes.length)]: "" }), (record) => {
        record.writeUInt16LE(0, 8);
        bytes.copy(record, 46);
      });
      return pathsOf(await read({ "a.zip": zip }));
    };
    expect(await named(Buffer.from("Zoe\u0308/lab.py"))).toEqual(["Zoë/lab.py"]);
    expect(await named(encode("C:\\Zoë\\lab.py", "cp437"))).toEqual(["Zoë/lab.py"]);
    expect(await named(Buffer.from("/../../lab.py"))).toEqual(["lab.py"]);
  });

  it("keeps every archive name inside its archive", () => {
    const part = fc.oneof(fc.constantFrom("..", ".", "/", "\\", "C:", "//"), fc.string({ unit: "binary" }));
    const staysInside = (parts) =>
      `${join("/root", ...pathSegments(parts.join("")))}/`.startsWith("/root/") &&
      pathSegments(parts.join("")).every((segment) => !/[\\/]/.test(segment));
    fc.assert(fc.property(fc.array(part), staysInside), { seed: 1, numRuns: 500 });
  });

  it("reads or refuses a tar, whatever its names and links and wherever it is cut", async () => {
    const name = soupOf(["/", "..", "\\", "C:", "a", ".py", ".gz", ".zip", "."], 6).filter((text) =>
      /^[^\0]+$/.test(text),
    );
    const root = scratch();
    const property = fc.asyncProperty(name, name, name, fc.nat(6000), async (file, link, target, length) => {
      const tar = await tarOf({ [`${file}.py`]: "x = 1" }, { [link]: target });
      writeTree(root, { "a.tar": tar.subarray(0, length) });
      const { files } = await readSubmission(root);
      expect(files.filter(({ path, text }) => /^\/|(^|\/)\.\.\//.test(path) || text !== "x = 1")).toEqual([]);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 50 });
  });

  it("reads the right code or refuses, wherever a zip is damaged", async () => {
    const code = "export const a = 1;\n".repeat(9);
    const zip = await zipOf({ "lab.js": code });
    const root = scratch();
    const isHonest = async (at, byte) => {
      writeTree(root, { "a.zip": Buffer.from(zip).fill(byte, at, at + 1) });
      return (await readSubmission(root)).files.every(({ text }) => text === code);
    };
    await fc.assert(fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), isHonest), {
      seed: 2,
      numRuns: 200,
    });
  });
});

describe("refusals", () => {
  const claiming = async (name, size) =>
    patched(await zipOf({ [name]: "x".repeat(5000) }), (record) => record.writeUInt32LE(size, 24));
  const nested = async (depth, pack = zipOf) =>
    pack(depth === 1 ? { "lab.py": "" } : { "a.zip": await nested(depth - 1, pack) });

  it.each([
    ["a truncated zip", async () => (await nested(1)).subarray(0, 40), /damaged/],
    ["a password", async () => patched(await nested(1), (record) => record.writeUInt16LE(1, 8)), /encrypted/],
    ["a size that is understated", () => claiming("lab.py", 10), /lab.py is damaged/],
    ["too much code", () => claiming("lab.py", LIMITS.codeBytes + 1), /code is over the limit of 10 MB/],
    ["a huge notebook", () => claiming("a.ipynb", LIMITS.unpackedBytes + 1), /notebooks is over/],
    ["deep archives", () => nested(LIMITS.archiveDepth + 1), /nesting of archives/],
    ["deep folders", () => zipOf({ [`${"a/".repeat(9000)}lab.py`]: "" }), /nesting of folders/],
    ["a rar", () => zipOf({ "lab.rar": "Rar!" }), /lab.rar cannot be opened/],
    ["a huge zip within a zip", () => claiming("b.zip", LIMITS.fileBytes + 1), /b.zip.* limit of 250 MB/],
    ["a truncated tar", async () => (await tarOf({ "lab.py": "x".repeat(900) })).subarray(0, 800), /damaged/],
    ["a truncated gzip", async () => gzipSync(await tarOf({ "lab.py": "x" })).subarray(0, -9), /damaged/],
    ["deep tars", () => nested(LIMITS.archiveDepth + 1, tarOf), /nesting of archives/],
  ])("refuses %s", async (_, make, words) => {
    expect(await read({ "a.zip": await make() })).toEqual({
      files: [],
      refusal: expect.stringMatching(words),
    });
  });

  it("refuses one named file that is too large", async () => {
    const path = join(scratch({ "lab.py": "" }), "lab.py");
    truncateSync(path, LIMITS.codeBytes + 1);
    expect((await readSubmission(path)).refusal).toMatch(/over the limit/);
  });

  it("takes code that lies beside an archive that cannot be opened, and archives up to the limit", async () => {
    expect(pathsOf(await read({ "lab.py": "", "data.7z": "", "bad.zip": "" }))).toEqual(["lab.py"]);
    expect(pathsOf(await read({ "a.zip": await nested(LIMITS.archiveDepth) }))).toEqual(["lab.py"]);
  });
});
