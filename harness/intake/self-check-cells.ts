import { type CodeCell, notebookCells } from "./notebook.ts";

/** The Python package in a kit, and the folder that holds it. */
export const SELF_CHECK = "selfcheck";

/** The name of the notebook that a kernel's runs are graded as. A cell's number there is its execution count. */
export const CELLS_AS_RUN = "cells as run.ipynb";

const OUR_LINE =
  /^\s*(#.*|try:|except ImportError:|else:|(from|import|print\(|[%!]pip ).*\bselfcheck\b.*|(selfcheck\.)?(check|check_saved|use_kit)\([^()]*\))?\s*$/;

/** A notebook's code, without the cells that only call the self-check. Their text decides, since students write in any cell. */
export function studentsCells(text: string): CodeCell[] {
  const cells = notebookCells(text);
  if (!cells.some(({ source }) => source.includes(SELF_CHECK))) return cells;
  const isOurs = (source: string): boolean =>
    /check/.test(source) && source.split("\n").every((line) => line.length < 300 && OUR_LINE.test(line));
  return cells.filter(({ source }) => !isOurs(source));
}
