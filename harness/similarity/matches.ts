import type { Fingerprint } from "@dodona/dolos-core";
import type { SourceFile } from "../intake/submission.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { linesOf, listingsOf, titleOf } from "./listings.ts";
import { type Unit, unitsOf } from "./units.ts";

export interface Excerpt {
  title: string;
  lines: Array<{ number: number; text: string; matched: boolean }>;
}

/** A function of one submission beside its counterpart in the other. */
export interface Match {
  left: Excerpt;
  right: Excerpt;
}

interface Part {
  unit: Unit;
  fingerprints: Fingerprint[];
}

const MAX_MATCHES = 12;
const MAX_LINES = 40;
const MAX_LINE_LENGTH = 240;
/** An excerpt starts at its signature, unless that lies further than this above the match. */
const LEAD_IN = 10;

/** The longest stretches of code that two submissions share, longest first. */
export function matchesOf(left: SourceFile[], right: SourceFile[], ignored: Set<number>): Match[] {
  const partWith = new Map(
    partsOf(right, ignored).flatMap((part) => part.fingerprints.map(({ hash }) => [hash, part] as const)),
  );
  return partsOf(left, ignored)
    .flatMap((part) => counterpartOf(part, partWith))
    .filter(({ shared }) => shared.size > 1)
    .sort((a, b) => b.shared.size - a.shared.size)
    .slice(0, MAX_MATCHES)
    .map(({ part, other, shared }) => ({ left: excerptOf(part, shared), right: excerptOf(other, shared) }));
}

function partsOf(files: SourceFile[], ignored: Set<number>): Part[] {
  return listingsOf(files)
    .flatMap(unitsOf)
    .map((unit) => ({ unit, fingerprints: fingerprintsOf(unit).filter(({ hash }) => !ignored.has(hash)) }));
}

/** The part of the other submission that shares most with this one, if any shares something. */
function counterpartOf(
  part: Part,
  partWith: Map<number, Part>,
): Array<{ part: Part; other: Part; shared: Set<number> }> {
  const hashes = new Set(part.fingerprints.map(({ hash }) => hash));
  return [...new Set([...hashes].flatMap((hash) => partWith.get(hash) ?? []))]
    .map((other) => {
      const shared = new Set(other.fingerprints.map(({ hash }) => hash).filter((hash) => hashes.has(hash)));
      return { part, other, shared };
    })
    .sort((a, b) => b.shared.size - a.shared.size)
    .slice(0, 1);
}

function excerptOf({ unit, fingerprints }: Part, shared: Set<number>): Excerpt {
  const { text } = unit.listing;
  const tokenLines = lineNumbers(text, [unit.offset, ...unit.offsets]);
  const matched = new Set(
    fingerprints
      .filter(({ hash }) => shared.has(hash))
      .flatMap(({ start, stop }) => tokenLines.slice(start + 1, stop + 2)),
  );
  const [firstMatched] = matched;
  const first = Math.max(tokenLines[0], firstMatched - LEAD_IN);
  const last = Math.min(tokenLines[tokenLines.length - 1], first + MAX_LINES - 1);
  const lines = linesOf(text)
    .slice(first - 1, last)
    .map((line, index) => ({
      number: first + index,
      text: line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line,
      matched: matched.has(first + index),
    }));
  return { title: titleOf(unit.listing), lines };
}

/** The line of each of some ascending offsets. */
function lineNumbers(text: string, offsets: number[]): number[] {
  let line = 1;
  return offsets.map((offset, index) => {
    line += linesOf(text.slice(offsets[index - 1] ?? 0, offset)).length - 1;
    return line;
  });
}
