import { posix } from "node:path";
import { isNotebook, languageOf } from "../../source/language.ts";
import { notebookCells } from "../../source/notebook.ts";
import type { SourceFile } from "../submission.ts";

const WRITE_FILE = /^\s*%%(?:writefile|file)[ \t]+(.*)(?:\r?\n)?/;
const APPEND = /(?:^|\s)(?:-a|--append)(?=\s|$)/;

/** The modules that these notebooks' `%%writefile` cells make, as they stand after the last cell. */
export function filesWrittenBy(files: SourceFile[]): SourceFile[] {
  const written = new Map<string, SourceFile>();
  const oldestFirst = files.toSorted((a, b) => (b.age ?? 0) - (a.age ?? 0));
  for (const notebook of oldestFirst.filter(({ path }) => isNotebook(path))) {
    for (const { source } of notebookCells(notebook.text)) {
      const [magic, words] = WRITE_FILE.exec(source) ?? [];
      const path = magic && pathWritten(words, notebook.path);
      if (!path) continue;
      const before = APPEND.test(words) ? (written.get(path)?.text ?? "") : "";
      // IPython ends every cell with a new line.
      const text = before + source.slice(magic.length).replace(/\n?$/, "\n");
      written.set(path, { ...notebook, path, text });
    }
  }
  return [...written.values()];
}

/** Whether the cell is one that `filesWrittenBy` makes a module of. */
export function writesModule(cell: string): boolean {
  return pathWritten(WRITE_FILE.exec(cell)?.[1] ?? "", "") !== undefined;
}

function pathWritten(words: string, notebook: string): string | undefined {
  const typed = words
    .replace(APPEND, "")
    .trim()
    .replace(/^["']|["']$/g, "");
  const relative = posix.normalize(typed.replaceAll("\\", "/"));
  // Such as Colab's /content/, which is where its notebooks run.
  const inside = /^(\/|~|\.\.\/|\w:)/.test(relative) ? posix.basename(relative) : relative;
  const isImportable = (languageOf(inside) && !isNotebook(inside)) || inside.endsWith(".json");
  return isImportable ? posix.join(posix.dirname(notebook), inside) : undefined;
}
