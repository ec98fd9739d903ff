import { posix } from "node:path";
import type { TransformFailure, TransformOptions } from "esbuild";
import { GraderError, messageOf } from "../../errors.ts";
import type { Program, SourceFile } from "../../intake/submission.ts";
import { isNotebook } from "../../source/language.ts";
import { type CodeCell, notebookCells } from "../../source/notebook.ts";
import type { CompiledFile, Position } from "./code.ts";
import { instrument, instrumentCells } from "./instrument.ts";
import { lineFinder } from "./source-map.ts";

const IMPORTABLE = /\.([cm]?[jt]s|[jt]sx|json)$/i;
const PLAIN_JAVASCRIPT = /\.[cm]?js$/i;
/** A comment that would rename the script, or point esbuild or Deno at a file. */
const SOURCE_DIRECTIVE = /(?<=[#@]\s?source(?:Mapping)?URL)=/g;
/** A cell's imports may be used only by later cells. */
const AS_CELL: TransformOptions = { tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } } };
/** Each cell is parsed at its place in the whole, so their number has a limit. */
const MOST_CELLS = 1000;

type Untyped = { code: string; mappings?: string } | { message: string; line: number };

/** Compiles the entries and whatever they might import. A syntax error matters only once its file is loaded. */
export function compileProgram(program: Program): Promise<CompiledFile[]> {
  return Promise.all(reachableFiles(program).map(compileFile));
}

/** Goes by the mention of a file's name, since the path given to `require` may be computed. */
function reachableFiles({ entries, files }: Program): SourceFile[] {
  const reached = new Set(files.filter(({ path }) => entries.includes(path)));
  const importable = files.filter(({ path }) => IMPORTABLE.test(path));
  for (const { text } of reached) {
    const lowered = text.toLowerCase();
    for (const file of importable) {
      const { name } = posix.parse(file.path);
      if (!reached.has(file) && (name === "index" || lowered.includes(name.toLowerCase()))) reached.add(file);
    }
  }
  return [...reached];
}

async function compileFile({ path, text: source }: SourceFile): Promise<CompiledFile> {
  if (/\.json$/i.test(path)) return { path, kind: "json", text: source };
  const text = source.replace(SOURCE_DIRECTIVE, " ");
  if (isNotebook(path)) return compileNotebook(path, notebookCells(text));
  if (PLAIN_JAVASCRIPT.test(path)) {
    const file = compileJavaScript(path, text);
    // esbuild reads more syntax, and words its errors better.
    if (file.kind !== "broken") return file;
  }
  const untyped = await removeTypes(text, { loader: /x$/i.test(path) ? "tsx" : "ts" });
  return "code" in untyped
    ? compileJavaScript(path, untyped.code, untyped.mappings)
    : { path, kind: "broken", ...untyped };
}

function compileJavaScript(path: string, text: string, mappings?: string): CompiledFile {
  try {
    return { path, ...instrument(text), mappings };
  } catch (error) {
    const { loc = { line: 1, column: 0 } }: { loc?: Position } = Object(error);
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    return { path, kind: "broken", message, line: lineFinder(mappings)(loc) };
  }
}

async function compileNotebook(path: string, sources: CodeCell[]): Promise<CompiledFile> {
  if (sources.length === 0) return compileJavaScript(path, "");
  if (sources.length > MOST_CELLS) {
    return {
      path,
      kind: "broken",
      message: `A notebook may have at most ${MOST_CELLS} code cells.`,
      line: 1,
    };
  }
  const compiled = await Promise.all(sources.map(({ source }) => compileCell(source)));
  let lines = 0;
  const cells = compiled.map(({ code, mappings }, index) => {
    const linesBefore = lines;
    lines += code.split("\n").length - 1;
    return { cell: sources[index].cell, linesBefore, mappings };
  });
  return { path, ...instrumentCells(compiled.map(({ code }) => code)), cells };
}

/** The code ends with a new line. As in Jupyter, a syntax error costs only its own cell. */
async function compileCell(source: string): Promise<{ code: string; mappings?: string }> {
  const untyped = await removeTypes(source.replace(/^#!/, "//"), { loader: "ts", ...AS_CELL });
  const checked = "code" in untyped ? compileJavaScript("", untyped.code, untyped.mappings) : untyped;
  if (!("message" in checked)) return untyped as { code: string };
  return {
    code: `${"\n".repeat(checked.line - 1)}throw new SyntaxError(${JSON.stringify(checked.message)});\n`,
  };
}

async function removeTypes(text: string, options: TransformOptions): Promise<Untyped> {
  try {
    const { transform } = await import("esbuild");
    const { code, map } = await transform(text, {
      ...options,
      target: "es2024",
      charset: "utf8",
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
    });
    return { code, mappings: JSON.parse(map).mappings };
  } catch (error) {
    const { errors }: Partial<TransformFailure> = Object(error);
    if (!errors?.[0]?.location) throw new GraderError(`esbuild failed: ${messageOf(error)}`);
    return { message: errors[0].text, line: errors[0].location.line };
  }
}
