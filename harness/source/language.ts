import { posix } from "node:path";
import type { Language, SourceFile } from "../intake/submission.ts";
import { readNotebook } from "./notebook.ts";

/** By the name alone, which for a notebook is only the likeliest. */
export function languageOf(path: string): Language | undefined {
  if (/\.(py|ipynb)$/.test(path)) return "python";
  return /(?<!\.min)\.([cm]?[jt]s|[jt]sx)$/.test(path) ? "javascript" : undefined;
}

export function languageOfFile({ path, text }: SourceFile): Language | undefined {
  return isNotebook(path) ? notebookLanguage(text) : languageOf(path);
}

export function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}

export const stemOf = (path: string): string => posix.parse(path).name;

/** Lines that only one of the languages has. */
const TELLTALES: Record<Language, RegExp> = {
  python:
    /^(def \w+ ?\(|class \w+(\(.{0,200}\))?:|from [\w.]+ import |import [\w.]+( as \w+)?(, ?[\w.]+)*[ \t]*\r?$|\w+ = lambda\b)/m,
  javascript:
    /^(export (default|function|const|let|class|async|\{|\*)|(async )?function\*? \w+ ?[(<]|(const|let|var) (\w+ ?[=:]|[{[])|import .{0,400}["'];?\r?$|(module\.)?exports\b.{0,80}=)/m,
};

/** Undefined when the text shows neither language, or both. */
export function languageShownBy(text: string): Language | undefined {
  const shown = (["python", "javascript"] as const).filter((language) => TELLTALES[language].test(text));
  return shown.length === 1 ? shown[0] : undefined;
}

/** The kernel's language, unless the cells are plainly in the other: an editor may have relabelled them. */
export function notebookLanguage(text: string): Language {
  const notebook = readNotebook(text);
  if ("problem" in notebook) return "python";
  // A cell under a magic, such as `%%javascript`, may be in any language.
  const sources = notebook.cells.map(({ source }) => source).filter((source) => !/^\s*%%/.test(source));
  return (
    languageShownBy(sources.join("\n")) ?? (JAVASCRIPT_KERNEL.test(notebook.kernel) ? "javascript" : "python")
  );
}

const JAVASCRIPT_KERNEL = /^(typescript|javascript|deno|[jt]slab|node(js)?)$/i;
