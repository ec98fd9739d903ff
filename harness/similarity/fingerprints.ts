import { type Fingerprint, WinnowFilter } from "@dodona/dolos-core";
import type { Language, SourceFile } from "../intake/submission.ts";
import { listingsOf } from "./listings.ts";
import { type Unit, unitsOf } from "./units.ts";

/** A submission boiled down to what the ranking needs. It is stored, so it is plain data. */
export interface Sketch {
  language: Language;
  /** Ascending and distinct. */
  hashes: number[];
}

/** Raise this whenever the same code would give other hashes, so that stored sketches are made again. */
export const SKETCH_VERSION = 1;

/** About 2,000 lines' worth. Keeping the smallest hashes samples two long submissions alike. */
const MAX_HASHES = 3000;

// Any shared run of 15 tokens (about two lines) is found, and none under 12 counts.
const winnow = new WinnowFilter(12, 4);

export function fingerprintsOf(unit: Unit): Fingerprint[] {
  return winnow.fingerprints(unit.tokens);
}

export function sketchOf(files: SourceFile[]): Sketch {
  const hashes = new Set<number>();
  const tokens: Record<Language, number> = { javascript: 0, python: 0 };
  for (const unit of listingsOf(files).flatMap(unitsOf)) {
    tokens[unit.listing.language] += unit.tokens.length;
    for (const { hash } of fingerprintsOf(unit)) hashes.add(hash);
  }
  return {
    language: tokens.python > tokens.javascript ? "python" : "javascript",
    hashes: Array.from(Uint32Array.from(hashes).sort().subarray(0, MAX_HASHES)),
  };
}
