import { Script } from "node:vm";
import { parse } from "acorn";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileProgram } from "./compile.ts";

/** `#` becomes a name of the statement's own. */
const STATEMENTS = [
  "const # = 1, [#a, ...#b] = [2], { #c = 3 } = {}",
  "let #",
  "var # = () => 1, #a = function () {}",
  "function #() {}",
  "async function* #() {}",
  "class # { static a = 1 }",
  "export let # = 0; #++; [#] = [1]",
  "export const # = () => import('a')",
  "export function #() { return import.meta.url }",
  "export class # {}",
  "let # = 1; export { # as '# b' }; (() => { # += 1 })()",
  "export * as # from 'a'",
  "export * from 'a'",
  "export { b as # } from 'a'",
  "export default (1, 2)",
  "export default function () {}",
  "export default class {}",
  "export default async () => {}",
  "import #, * as #a from 'a'",
  "import { a as # } from 'a' with { type: 'json' }",
  "import 'a'",
  "await 1",
  "for await (const a of []);",
  "#: for (;;) break #",
  "if (1) a(); else b()",
  "do a(); while (0)",
  "(function () { 'use strict'; const a = () => 1; function b() {} a() })()",
  "(() => { function a() {} class C {} const b = () => 1; return { a, b } })()",
  "function #() { const a = () => 1, b = () => 2 }",
  "`a\nb`",
  "'use strict'",
  "return",
  "using # = null",
  "{ let a }",
  "// a",
  "",
];

const source = fc
  .array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom(";", "\n", ";\r\n", " /* ; */\n")), {
    maxLength: 5,
  })
  .map((parts) => parts.map(([text, end], i) => text.replaceAll("#", `n${i}`) + end).join(""));

const damaged = fc
  .tuple(source, fc.nat(), fc.nat(4), fc.string({ maxLength: 2 }))
  .map(([text, at, length, other]) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + other + text.slice(start + length);
  });

async function compile(path, text) {
  const [file] = await compileProgram({ language: "javascript", entries: [path], files: [{ path, text }] });
  return file;
}

function isModule(text) {
  try {
    return Boolean(parse(text, { ecmaVersion: "latest", sourceType: "module" }));
  } catch {
    return false;
  }
}

test("any text compiles to a script that runs and keeps its lines, or is refused with a line", async () => {
  const property = fc.asyncProperty(fc.oneof(source, damaged), async (text) => {
    const file = await compile("a.js", text);
    if (file.kind === "broken") {
      expect([isModule(text), file.line >= 1]).toEqual([false, true]);
      return;
    }
    new Script(file.text);
    if (file.mappings === undefined) expect(file.text.split("\n")).toHaveLength(text.split("\n").length + 2);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test("no cell spoils a notebook's script", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.oneof(source, damaged), { maxLength: 3 }),
    async (sources) => {
      const cells = sources.map((text) => ({ cell_type: "code", source: text }));
      const file = await compile("a.ipynb", JSON.stringify({ nbformat: 4, cells }));
      expect(() => new Script(file.text)).not.toThrow();
      expect(file.cells?.length ?? 0).toBeLessThanOrEqual(sources.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 80 });
});
