import { posix } from "node:path";
import { canonicalName } from "../../values/shape.ts";
import { languageOf } from "../language.ts";
import type { Import, Outline } from "./outline.ts";

// Closing marks are optional and gaps are bounded throughout, so that no text takes quadratic time.
const STRING_OR_COMMENT =
  /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?|\\.)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

const DEFINITION = new RegExp(
  [
    /\bfunction\b[\s*]*(\w+)/,
    /(?:^|\bexport\s+)(?:const|let|var)\s+(\w+)/,
    /\bclass\s+(\w+)/,
    // Within a block, or without a declaration.
    /\b(\w+)\s*=\s*(?:async\s+)?(?:function\b|class\b|(?:\([^()]{0,400}\)(?::[^;={\n]{1,80})?|\w{1,80})\s*=>)/,
    /\b(?:exports|globalThis|global|window)\.(\w+)\s*=(?!\s*(?:exports\.|void 0))/,
    /^[ \t]+(?:static |async )*(\w+)(?:\([^()]{0,400}\)(?::[^;={\n]{1,80})? ?\{|: ?(?:async |function\b|\([^()]{0,400}\) ?=>))/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
const STUB_BODY =
  /^(?:(?!\b(?:return|const|let|var|if|for|function)\b)[\s\S]){0,600}?\bthrow\b.{0,120}not (?:started|implemented)/i;

const UNPACKED = /^(?:export )?(?:const|let|var) *[{[]([^{}[\]]*)[}\]] *=(?!\s*(?:require|await import)\b)/gm;
const EXPORT_LIST = /(?:\bexport(?:\s+default)?|\bmodule\.exports\s*=)\s*\{([^{}]*)/g;
const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*)?["'`](\.\.?(?:\/[^"'`\n]*)?)["'`]/g;
const PASSES_ON_ALL = /(?:export\s*\*|\.\.\.|module\.exports\s*=)\s*$/;
const EXTENSIONS = [".tsx", ".ts", ".jsx", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

export function outlineJavaScript(path: string, text: string): Outline {
  const code = text.replace(STRING_OR_COMMENT, "$1");
  const exported = [...code.matchAll(EXPORT_LIST)].flatMap(([, list]) => list.split(",").map(exportOf));
  const renamed = exported.filter(({ isRenamed }) => isRenamed).map(({ name }) => ({ name, isStub: false }));
  const declared = [...code.matchAll(DEFINITION)].map((match) => ({
    name: match.slice(1).join(""),
    isStub: STUB_BODY.test(code.slice(match.index + match[0].length, match.index + 800)),
  }));
  const unpacked = [...code.matchAll(UNPACKED)].flatMap(([, list]) =>
    (list.match(/\b\w+\b(?!\s*:)/g) ?? []).map((name) => ({ name, isStub: false })),
  );
  const names = new Set(exported.map(({ name }) => canonicalName(name)));
  return { definitions: [...renamed, ...unpacked, ...declared], imports: importsIn(code, path, names), code };
}

function* importsIn(code: string, path: string, exported: Set<string>): Iterable<Import> {
  for (const { 1: specifier, index } of code.matchAll(SPECIFIER)) {
    yield {
      paths: pathsOf(posix.join(posix.dirname(path), specifier)),
      passesOn: PASSES_ON_ALL.test(code.slice(Math.max(0, index - 40), index)) ? "all" : exported,
    };
  }
}

/** One item of `export { a, b as c }` or of `module.exports = { a, c: b }`. */
function exportOf(item: string): { name: string; isRenamed: boolean } {
  const [first, second, third] = item.match(/\w+/g) ?? [""];
  if (second === "as" && third) return { name: third, isRenamed: true };
  return { name: first, isRenamed: second !== undefined };
}

function pathsOf(target: string): string[] {
  // TypeScript imports `helpers.ts` as `helpers.js`.
  const typed = target.replace(/\.([cm]?)js(x?)$/, ".$1ts$2");
  const completed = [target, posix.join(target, "index")].flatMap((stem) =>
    EXTENSIONS.map((end) => stem + end),
  );
  return [...new Set([target, typed, ...completed])].filter(
    (path) => !path.startsWith("../") && (languageOf(path) === "javascript" || path.endsWith(".json")),
  );
}
