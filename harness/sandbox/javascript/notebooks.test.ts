import { expect, test } from "vitest";
import { chooseProgram } from "../../intake/entry/entry.ts";
import { call, useSandbox, valueFrom } from "./testing/sandbox.ts";

const open = useSandbox();

const notebook = (kernelspec, ...sources) =>
  JSON.stringify({
    metadata: { kernelspec },
    cells: [
      { cell_type: "markdown", source: "# Lab" },
      ...sources.map((source) => ({ cell_type: "code", source })),
    ],
  });

test.each([
  [{ name: "deno", language: "typescript" }, "f()", "javascript"],
  [{ name: "jslab" }, "f()", "javascript"],
  [{ name: "python3", language: "python" }, "%%javascript\nconst a = 1", "python"],
  [undefined, "function meanOf(xs) {}", "javascript"],
  [undefined, "f()", "python"],
])("a notebook for %j is run in its language", (kernelspec, source, language) => {
  const files = [{ path: "lab.ipynb", text: notebook(kernelspec, source) }];
  expect(chooseProgram({ files }, { steps: ["meanOf"] }).program.language).toBe(language);
});

test("cells share their names, may declare them again, and are located one by one", async () => {
  const session = await open({
    "lab.ipynb": notebook(
      { name: "deno" },
      'import { Matrix } from "npm:ml-matrix"\nimport { type Row, scale } from "./util.ts"\nconst meanOf = () => 0',
      "",
      "const fine = 1\nconst broken = (",
      'import { Matrix } from "ml-matrix"\nconst meanOf = (xs: Row) => Matrix.rowVector(xs).mean() * scale',
      "interface Unused {\n  a: number\n}\nexport function probe(xs: any) {\n  return xs.no.such\n}",
    ),
    "util.ts": "export type Row = number[]; export const scale = 10",
  });
  expect(await valueFrom(session, "meanOf", [1, 2, 3])).toBe(20);
  expect((await call(session, "probe", [])).location).toEqual({ file: "lab.ipynb", cell: 6, line: 5 });
  expect(session.loaded.notes).toEqual([
    { message: expect.stringContaining("SyntaxError"), location: { file: "lab.ipynb", cell: 4, line: 2 } },
  ]);
});
