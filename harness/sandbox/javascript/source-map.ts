import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Position } from "./code.ts";

/** Gives the student's own line for a position in code that may have had its types removed. */
export function lineFinder(mappings: string | undefined): (position: Position) => number {
  if (mappings === undefined) return ({ line }) => line;
  let map: TraceMap | undefined;
  return (position) => {
    map ??= new TraceMap({ version: 3, sources: [""], names: [], mappings });
    const before = originalPositionFor(map, position).line;
    return before ?? originalPositionFor(map, { ...position, bias: LEAST_UPPER_BOUND }).line ?? 1;
  };
}
