import type { Note } from "../../contract.ts";
import { LIMITS } from "../../limits.ts";
import type { Location } from "../../outcome.ts";
import type { Position, Script } from "../code.ts";
import { lineFinder } from "../source-map.ts";

interface Source {
  locate(position: Position): Location;
  text: string;
}

export interface Frame {
  location: Location;
  /** The compiled line. */
  text(): string;
}

const STUDENT_FRAME = /\(submission:(\d+):(\d+):(\d+)\)$/;
const HOST_FRAME = /\(file:/;
const sources: Source[] = [];

/** Gives a script the URL by which its stack frames are recognised. */
export function registerScript(file: string, { text, mappings, cells }: Script): Source & { url: string } {
  const parts = (cells ?? [{ cell: undefined, linesBefore: 0, mappings }]).map((part) => ({
    ...part,
    findLine: lineFinder(part.mappings),
  }));
  function locate({ line, column }: Position): Location {
    const { cell, linesBefore, findLine } = parts.findLast((part) => part.linesBefore < line) ?? parts[0];
    return { file, line: findLine({ line: line - linesBefore, column }), ...(cell && { cell }) };
  }
  const source = { text, locate };
  return { ...source, url: `submission:${sources.push(source) - 1}` };
}

/** Replaces Deno's formatter, which is slow and looks for source maps. */
export function formatStack(error: Error, sites: NodeJS.CallSite[]): string {
  const frames = sites.map((site) => {
    const script = site.getFileName()?.replace(/^(?!submission:|library:).+/, "file:host");
    return `    at ${site.getFunctionName() ?? "<anonymous>"} (${script}:${site.getLineNumber()}:${site.getColumnNumber()})`;
  });
  return [`${error.name}: ${error.message}`, ...frames].join("\n");
}

function parseFrame(line: string): Frame[] {
  const [index, row, column] = STUDENT_FRAME.exec(line)?.slice(1).map(Number) ?? [];
  const source = sources[index];
  // A script's first line is ours.
  if (!source || row < 2) return [];
  const location = source.locate({ line: row - 1, column: Math.max(column - 1, 0) });
  return [{ location, text: () => source.text.split("\n")[row - 1] ?? "" }];
}

function stackLines(error: unknown): string[] {
  return String(Object(error).stack).split("\n");
}

/** The running frames of the step under test, innermost first, without those of other steps that it called. */
export function framesOfStep(): Frame[] {
  const lines = stackLines(new Error());
  const outermost = lines.findLastIndex((line) => STUDENT_FRAME.test(line));
  const boundary = lines.findLastIndex((line, index) => index < outermost && HOST_FRAME.test(line));
  return lines.slice(boundary + 1).flatMap(parseFrame);
}

/** The first frame's line, with the other lines that led to it. */
export function chainOf(frames: Frame[]): Location | undefined {
  const distinct = new Map(frames.map(({ location }) => [Object.values(location).join(), location]));
  const [innermost, ...callers] = distinct.values();
  return callers.length > 0 ? { ...innermost, callers } : innermost;
}

export function wasCalledByLibrary(): boolean {
  return (
    stackLines(new Error())
      .find((line) => /\((submission|library):/.test(line))
      ?.includes("(library:") ?? false
  );
}

/** Never throws, whatever was thrown. */
export function describeError(error: unknown): Note {
  try {
    const isPlainObject = typeof error === "object" && error?.toString === Object.prototype.toString;
    const message = (isPlainObject ? JSON.stringify(error) : String(error)).slice(
      0,
      LIMITS.messageCharacters + 1,
    );
    return { message, location: chainOf(stackLines(error).flatMap(parseFrame)) };
  } catch {
    return { message: "The code threw something that cannot be shown." };
  }
}
