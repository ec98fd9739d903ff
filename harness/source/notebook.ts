import { messageOf } from "../errors.ts";
import type { Language } from "../intake/submission.ts";
import { languageIn } from "./telltales.ts";

export interface CodeCell {
  /** From 1, counting every cell of the notebook. */
  cell: number;
  source: string;
}

/** The code cells of a Jupyter notebook (format 3 or 4), or why the text is not one. */
export function readNotebook(
  text: string,
  cellType = "code",
): { cells: CodeCell[]; kernel: string } | { problem: string } {
  let notebook: unknown;
  try {
    notebook = JSON.parse(text);
  } catch (error) {
    return { problem: `This notebook ${whyNotJson(text, error)}` };
  }
  const cells = allCells(notebook);
  if (!cells) return { problem: "This file holds no notebook cells. Save it again from Jupyter or Colab." };
  return {
    kernel: kernelOf(field(notebook, "metadata")),
    cells: cells.flatMap((cell, index) =>
      field(cell, "cell_type") === cellType ? [{ cell: index + 1, source: sourceOf(cell) }] : [],
    ),
  };
}

/** The code cells of a notebook. One that cannot be read has none. */
export function notebookCells(text: string): CodeCell[] {
  const notebook = readNotebook(text);
  return "cells" in notebook ? notebook.cells : [];
}

/** The Markdown cells of a notebook. */
export function notebookTextCells(text: string): CodeCell[] {
  const notebook = readNotebook(text, "markdown");
  return "cells" in notebook ? notebook.cells : [];
}

/** The notebook with other code in one of its cells. */
export function withCellSource(text: string, cell: number, source: string): string {
  const notebook: unknown = JSON.parse(text);
  Object.assign(allCells(notebook)?.[cell - 1] ?? {}, { source });
  return JSON.stringify(notebook);
}

/** The kernel's language, unless the cells are plainly in the other: an editor may have relabelled them. */
export function notebookLanguage(text: string): Language {
  const notebook = readNotebook(text);
  if ("problem" in notebook) return "python";
  // A cell under a magic, such as `%%javascript`, may be in any language.
  const sources = notebook.cells.map(({ source }) => source).filter((source) => !/^\s*%%/.test(source));
  return (
    languageIn(sources.join("\n")) ?? (JAVASCRIPT_KERNEL.test(notebook.kernel) ? "javascript" : "python")
  );
}

const JAVASCRIPT_KERNEL = /^(typescript|javascript|deno|[jt]slab|node(js)?)$/i;

function kernelOf(metadata: unknown): string {
  const spec = field(metadata, "kernelspec");
  const names = [
    field(spec, "language"),
    field(field(metadata, "language_info"), "name"),
    field(spec, "name"),
  ];
  return names.find((name) => typeof name === "string") ?? "";
}

function whyNotJson(text: string, error: unknown): string {
  if (/^<{7} /m.test(text)) return "holds an unresolved Git merge conflict. Resolve it and save again.";
  if (/^\s*</.test(text)) return "is a web page. Download it as .ipynb instead.";
  return `cannot be read (${messageOf(error)}). Save it again from Jupyter or Colab.`;
}

function allCells(notebook: unknown): unknown[] | undefined {
  const cells = field(notebook, "cells");
  if (Array.isArray(cells)) return cells;
  const worksheets = field(notebook, "worksheets");
  if (!Array.isArray(worksheets)) return undefined;
  return worksheets.flatMap((worksheet) => field(worksheet, "cells") ?? []);
}

function sourceOf(cell: unknown): string {
  const source = field(cell, "source") ?? field(cell, "input");
  return [source]
    .flat()
    .filter((part) => typeof part === "string")
    .join("");
}

function field(record: unknown, name: string): unknown {
  return typeof record === "object" && record !== null ? Reflect.get(record, name) : undefined;
}
