import { messageOf } from "../errors.ts";
import type { Language } from "../intake/submission.ts";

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

/** The code cells of a notebook, or those of another type. One that cannot be read has none. */
export function notebookCells(text: string, cellType = "code"): CodeCell[] {
  const notebook = readNotebook(text, cellType);
  return "cells" in notebook ? notebook.cells : [];
}

export const notebookTextCells = (text: string): CodeCell[] => notebookCells(text, "markdown");

/** Every cell of a notebook that is known to be one, with all its fields. */
export function storedCells<Fields>(text: string): Array<Fields & CodeCell> {
  return (allCells(JSON.parse(text)) ?? []).map((stored, index) => ({
    ...(stored as Fields),
    cell: index + 1,
    source: sourceOf(stored),
  }));
}

/** The notebook with other code in some of its cells, and without their outputs. */
export function withCells(text: string, changed: CodeCell[]): string {
  const notebook: unknown = JSON.parse(text);
  const cells = allCells(notebook) ?? [];
  for (const { cell, source } of changed) Object.assign(cells[cell - 1] ?? {}, { source, outputs: [] });
  return JSON.stringify(notebook);
}

export interface NewCell {
  cell_type: string;
  source: string;
  attachments?: object;
}

const KERNELS = {
  python: { name: "python3", display_name: "Python 3", language: "python" },
  javascript: { name: "deno", display_name: "Deno", language: "typescript" },
};

/** A notebook that has not been run, as Jupyter would save it. Blank cells are left out. */
export function formatNotebook(written: NewCell[], language: Language): string {
  const cells = written
    .filter(({ source }) => source.trim())
    .map(({ cell_type, source, attachments }, index) => ({
      cell_type,
      source: source.trimEnd().split(/(?<=\n)/),
      attachments,
      id: `cell-${index + 1}`,
      metadata: {},
      ...(cell_type === "code" && { execution_count: null, outputs: [] }),
    }));
  const notebook = { cells, metadata: { kernelspec: KERNELS[language] }, nbformat: 4, nbformat_minor: 5 };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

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
