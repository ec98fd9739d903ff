import { posix } from "node:path";
import type { Language, SourceFile } from "../intake/submission.ts";
import { notebookLanguage } from "./notebook.ts";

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
