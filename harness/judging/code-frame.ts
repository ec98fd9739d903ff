import { codeFrameColumns } from "@babel/code-frame";
import { notebookCells } from "../intake/notebook.ts";
import type { SourceFile } from "../intake/submission.ts";
import type { Location } from "../sandbox/outcome.ts";

const LONGEST_LINE = 160;

export interface Place {
  location?: Location;
  codeFrame?: string;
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

  return (location) => {
    const lines = location && sourceAt(location)?.split(/\r\n|\r|\n/, location.line + 2);
    if (!location || !lines || location.line < 1) return {};
    const source = lines
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
      .join("\n");
    const start = { line: Math.min(location.line, lines.length) };
    return { location, codeFrame: codeFrameColumns(source, { start }, { linesAbove: 2, linesBelow: 1 }) };
  };
}
