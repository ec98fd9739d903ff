import type { Column, DataTable } from "./data-table.ts";
import { rowsByLabel } from "./labels.ts";
import type { Sketch, Trace } from "./trace.ts";

/** For each row of a table that the program made, the row of the file that it came from, or its first double. */
export type Origins = Int32Array;
export const UNKNOWN = -1;

/** A table is known when this share of its rows are. */
const KNOWN_SHARE = 0.8;
const SAMPLE = 60;

export function known(origins: Origins | undefined, share = KNOWN_SHARE): Origins | undefined {
  const count = origins?.filter((row) => row !== UNKNOWN).length ?? 0;
  return count > 0 && count >= share * Number(origins?.length) ? origins : undefined;
}

/** A column of the file, in 32 bits, as some programs keep it. */
interface Lookup {
  column: Column;
  values: Float32Array;
  rowsWith: Map<number, number[]>;
  missing: number[];
}

interface Pair {
  seen: Float32Array;
  own: Lookup;
}

function lookupOf(column: Column): Lookup {
  const values = Float32Array.from(column.values);
  const rowsWith = new Map<number, number[]>();
  for (const [row, value] of values.entries()) rowsWith.get(value)?.push(row) ?? rowsWith.set(value, [row]);
  return { column, values, rowsWith, missing: rowsWith.get(Number.NaN) ?? [] };
}

/** A missing cell may have been filled with anything. */
function candidates([anchor, ...others]: Pair[], row: number): number[] {
  const value = anchor.seen[row];
  const same = Number.isNaN(value) ? [] : (anchor.own.rowsWith.get(value) ?? []);
  const agrees = (origin: number): boolean =>
    others.every(({ seen, own }) => own.values[origin] === seen[row] || Number.isNaN(own.values[origin]));
  return [...same.filter(agrees), ...anchor.own.missing.filter(agrees)];
}

/** Tells rows by their labels, by the values that they still have from the file, or through transformers. */
export class Matcher {
  readonly #lookups: Lookup[];
  readonly #found = new Map<string, Origins | undefined>();
  /** Of every row that a transformer has put out. */
  readonly #byPrint = new Map<number, number>();

  constructor(
    private readonly table: DataTable,
    private readonly trace: Trace,
  ) {
    const isSerial = ({ kind, isNumeric }: Column): boolean => kind === "name" && isNumeric;
    this.#lookups = table.columns.filter((column) => !isSerial(column)).map(lookupOf);
    const followed = new Set<string>();
    for (const event of trace.events) {
      if (event.kind !== "transform" || followed.has(event.output)) continue;
      followed.add(event.output);
      const origins = this.originsOf(event.table);
      const { prints = [], rows } = trace.sketch(event.output);
      if (origins?.length === rows) this.#found.set(event.output, origins);
      for (const [i, print] of prints.entries()) {
        const origin = origins?.length === rows ? origins[i] : UNKNOWN;
        this.#byPrint.set(print, (this.#byPrint.get(print) ?? origin) === origin ? origin : UNKNOWN);
      }
    }
  }

  originsOf(digest: string): Origins | undefined {
    if (!this.#found.has(digest)) {
      const sketch = this.trace.sketch(digest);
      const transformed = Int32Array.from(
        sketch.prints ?? [],
        (print) => this.#byPrint.get(print) ?? UNKNOWN,
      );
      const labelled = (): Origins | undefined => {
        const rows = rowsByLabel(this.table, sketch);
        return rows && Int32Array.from(rows, (row) => this.table.originals[row]);
      };
      this.#found.set(digest, labelled() ?? known(transformed) ?? known(this.#byValues(sketch)));
    }
    return this.#found.get(digest);
  }

  #byValues({ rows, columns }: Sketch): Origins | undefined {
    if (columns.length === 0) return undefined;
    const count = Math.min(rows, SAMPLE);
    const sample = Array.from({ length: count }, (_, i) => Math.floor((i * rows) / count));
    const likely = columns
      .flatMap((column) => this.#likelyPairs(Float32Array.from(column), sample))
      .sort((a, b) => b.own.column.distinct - a.own.column.distinct);
    for (const anchor of likely.slice(0, 3)) {
      const pairs = [anchor];
      for (const pair of likely) {
        if (pairs.some(({ seen, own }) => seen === pair.seen || own === pair.own)) continue;
        if (sample.every((row) => candidates([...pairs, pair], row).length > 0)) pairs.push(pair);
      }
      // One column of numbers may agree by chance, or after a fill. Two texts' digests do not.
      if (pairs.length < 2 && anchor.own.column.isNumeric) continue;
      const originOf = (row: number): number => {
        const [origin = UNKNOWN, ...rivals] = candidates(pairs, row).map(
          (each) => this.table.originals[each],
        );
        return rivals.every((rival) => rival === origin) ? origin : UNKNOWN;
      };
      if (known(Int32Array.from(sample, originOf)))
        return new Int32Array(rows).map((_, row) => originOf(row));
    }
    return undefined;
  }

  /** The file's columns that hold most of these values. */
  #likelyPairs(seen: Float32Array, sample: number[]): Pair[] {
    const values = sample.map((row) => seen[row]).filter((value) => !Number.isNaN(value));
    const distinct = new Set(values);
    return this.#lookups
      .filter(({ rowsWith, column }) => {
        const held = [...distinct].filter((value) => rowsWith.has(value)).length;
        // Small counts are also among the values of a wider column, which would show many more.
        const expected = Math.min(column.distinct, values.length) / 4;
        return held >= Math.max(2, expected, distinct.size * 0.7);
      })
      .map((own) => ({ seen, own }));
  }
}
