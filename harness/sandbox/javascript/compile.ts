import { posix } from "node:path";
import type { TransformFailure } from "esbuild";
import { GraderError, messageOf } from "../../errors.ts";
import type { Program, SourceFile } from "../../intake/submission.ts";
import type { CompiledFile, Position } from "./code.ts";
import { instrument } from "./instrument.ts";
import { lineFinder } from "./source-map.ts";

const IMPORTABLE = /\.([cm]?[jt]s|[jt]sx|json)$/i;
const PLAIN_JAVASCRIPT = /\.[cm]?js$/i;
/** A comment that would rename the script, or point esbuild or Deno at a file. */
const SOURCE_DIRECTIVE = /(?<=[#@]\s?source(?:Mapping)?URL)=/g;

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
  if (PLAIN_JAVASCRIPT.test(path)) {
    const file = compileJavaScript(path, text);
    // esbuild reads more syntax, and words its errors better.
    if (file.kind !== "broken") return file;
  }
  return compileTypeScript(path, text);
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

async function compileTypeScript(path: string, text: string): Promise<CompiledFile> {
  try {
    const { transform } = await import("esbuild");
    const { code, map } = await transform(text, {
      loader: /x$/i.test(path) ? "tsx" : "ts",
      target: "es2024",
      charset: "utf8",
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
    });
    return compileJavaScript(path, code, JSON.parse(map).mappings);
  } catch (error) {
    const { errors }: Partial<TransformFailure> = Object(error);
    if (!errors?.[0]?.location) throw new GraderError(`esbuild failed: ${messageOf(error)}`);
    return { path, kind: "broken", message: errors[0].text, line: errors[0].location.line };
  }
}
