import { type CodeCell, notebookCells } from "./notebook.ts";

/** The Python package in a kit, and the folder that holds it. */
export const SELF_CHECK = "selfcheck";

/** The name of the notebook that a kernel's runs are graded as. A cell's number there is its execution count. */
export const CELLS_AS_RUN = "cells as run.ipynb";

const OUR_LINE =
  /^\s*(#.*|try:|except ImportError:|else:|(from|import|print\(|[%!]pip ).*\bselfcheck\b.*|(selfcheck\.)?(check|check_saved|use_kit)\([^()]*\))?\s*$/;

/** Whether a cell does nothing but call the self-check. Its text decides, since students write in any cell. */
export const isSelfCheck = (source: string): boolean =>
  /check/.test(source) && source.split("\n").every((line) => line.length < 300 && OUR_LINE.test(line));

/** A notebook's code, without the cells that are the kit's own. */
export function studentsCells(text: string): CodeCell[] {
  const cells = notebookCells(text);
  const usesKit = cells.some(({ source }) => source.includes(SELF_CHECK));
  return usesKit ? cells.filter(({ source }) => !isSelfCheck(source)) : cells;
}
