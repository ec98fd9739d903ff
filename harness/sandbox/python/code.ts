import { writesModule } from "../../intake/entry/written-files.ts";
import type { Program, SourceFile } from "../../intake/submission.ts";
import { type CodeCell, readNotebook } from "../../source/notebook.ts";
import type { Note } from "../contract.ts";
import { withCheapLists } from "./pasted-lists.ts";

/** A program as `host/loading/sources.py` reads it. */
export interface PythonCode {
  entries: string[];
  modules: Array<{ path: string; units: Array<{ source: string; cell?: number }> }>;
  data: SourceFile[];
}

export function pythonCode({ entries, files }: Program): { code: PythonCode } | { failure: Note } {
  const code: PythonCode = { entries, modules: [], data: [] };
  for (const { path, text } of files) {
    if (/\.ipynb$/i.test(path)) {
      const notebook = readNotebook(text);
      if ("cells" in notebook) code.modules.push({ path, units: unitsOf(notebook.cells) });
      else if (entries.includes(path)) return { failure: { message: `${path}: ${notebook.problem}` } };
    } else if (/\.py$/i.test(path) || entries.includes(path)) {
      code.modules.push({ path, units: [{ source: withCheapLists(text) }] });
    } else if (/\.json$/i.test(path)) code.data.push({ path, text });
  }
  return { code };
}

/** What a `%%writefile` cell writes is among the program's files already. */
function unitsOf(cells: CodeCell[]): CodeCell[] {
  return cells
    .filter(({ source }) => !writesModule(source))
    .map(({ cell, source }) => ({ cell, source: withCheapLists(source) }));
}
