import { codeFrameColumns } from "@babel/code-frame";
import type { SourceFile } from "../../intake/submission.ts";
import type { Location } from "../../sandbox/outcome.ts";
import { notebookCells } from "../../source/notebook.ts";

const LONGEST_LINE = 160;
/** Of a long chain, the outer lines say most: they are the step's own. */
const MOST_CALLERS = 6;

const cut = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);

export interface Place {
  location?: Location;
  codeFrame?: string;
  calledFrom?: Array<{ location: Location; code: string }>;
}

/** Returns a function that gives a location its code frame, and drops one that names no line of these files. */
export function placesIn(files: SourceFile[]): (location: Location | undefined) => Place {
  const cellsByFile = new Map<string, ReturnType<typeof notebookCells>>();
  const sourceAt = ({ file, cell }: Location): string | undefined => {
    const text = files.find(({ path }) => path === file)?.text;
    if (text === undefined || cell === undefined || !file.toLowerCase().endsWith(".ipynb")) return text;
    if (!cellsByFile.has(file)) cellsByFile.set(file, notebookCells(text));
    return cellsByFile.get(file)?.find((other) => other.cell === cell)?.source;
  };

  const linesTo = (location: Location): string[] | undefined =>
    sourceAt(location)?.split(/\r\n|\r|\n/, location.line + 2);

  return (chain) => {
    const lines = chain && linesTo(chain);
    if (!chain || !lines || chain.line < 1) return {};
    const { callers = [], ...location } = chain;
    const start = { line: Math.min(location.line, lines.length) };
    const codeFrame = codeFrameColumns(
      lines.map(cut).join("\n"),
      { start },
      { linesAbove: 2, linesBelow: 1 },
    );
    const calledFrom = callers.slice(-MOST_CALLERS).flatMap((caller) => {
      const code = linesTo(caller)?.[caller.line - 1];
      return code ? { location: caller, code: cut(code.trim()) } : [];
    });
    return { location, codeFrame, ...(calledFrom.length > 0 && { calledFrom }) };
  };
}
