import seedrandom from "seedrandom";
import { type Change, type Column, type DataTable, quantileOf, spreadOf } from "./data-table.ts";
import { known, type Origins, UNKNOWN } from "./matching.ts";
import type { Sketch, Trace } from "./trace.ts";

/** Of a column's spread: too little to move a filter, and enough for 32 bits to keep. */
const NUDGE = 1e-5;
/** Two for telling a wrong code from a right one, and one for its sign. */
const SPARE_BITS = 3;
/** The share of a table's rows that must be told. There is no better way to fall back on. */
const ENOUGH = 0.6;

/** How far to nudge each column. Zero leaves it alone. */
type Style = (column: Column) => number;

const slightly = (column: Column): number => NUDGE * spreadOf(column);

/** Tried in turn, since a program may insist on whole numbers, or filter at one. */
function stylesFor({ columns }: DataTable): Style[] {
  const features = columns.filter(({ isTarget, isNumeric }) => isNumeric && !isTarget);
  const kind = features.filter((column) => column.kind === "measure").length > 0 ? "measure" : "category";
  const hasGaps = ({ sorted, values }: Column): boolean => sorted.length < values.length;
  const styles: Style[] = [
    // A gap that is filled from another row moves with that row.
    ...(features.some(hasGaps) ? [(column: Column) => (hasGaps(column) ? 0 : slightly(column))] : []),
    slightly,
    (column) => (column.isWhole ? 0 : slightly(column)),
    (column) => (column.isWhole ? 1 : 0),
  ];
  return styles.map(
    (style) => (column) => (features.includes(column) && column.kind === kind ? style(column) : 0),
  );
}

/** Extremes set a scale, zero may mean missing, and a median or a mode may be copied into other rows. */
function untouchable(column: Column): Set<number> {
  const { sorted } = column;
  let [mode, longest] = [0, 1];
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    if (end - start > longest) [mode, longest] = [sorted[start], end - start];
    start = end;
  }
  const middle = column.kind === "measure" ? [mode, quantileOf(column, 0.5)] : [];
  return new Set([Number.NaN, 0, quantileOf(column, 0), quantileOf(column, 1), ...middle]);
}

/**
 * Tells rows whatever has been done to them. Each row has a code, and each bit of it has a run in which the
 * row is nudged up or down. What is made from the row then moves one way or the other by the same code.
 */
export class Nudger {
  readonly #bits: number;
  readonly #codes: number[] = [];
  readonly #rowWithCode = new Map<number, number>();

  constructor(private readonly table: DataTable) {
    const random = seedrandom("codes");
    this.#bits = Math.ceil(Math.log2(table.cells.length)) + SPARE_BITS;
    for (const [row, original] of table.originals.entries()) {
      let code = this.#codes[original];
      while (code === undefined || (original === row && this.#rowWithCode.has(code)))
        code = 2 * Math.floor(random() * 2 ** (this.#bits - 1));
      this.#codes.push(code);
      this.#rowWithCode.set(code, original);
    }
  }

  /** The origins of the trace's tables, by digest, from the first style that tells the last of those `wanted`. */
  async identify(
    trace: Trace,
    wanted: string[],
    run: (table: DataTable) => Promise<Trace | undefined>,
  ): Promise<Map<string, Origins>> {
    const found = new Map<string, Origins>();
    const keys = new Map(
      trace.events.flatMap((event) => ("table" in event ? [[event.table, event.key]] : [])),
    );
    for (const style of stylesFor(this.table)) {
      if (!this.table.columns.some(style)) continue;
      const seen = new Map<string, Sketch[]>([...keys.keys()].map((digest) => [digest, []]));
      for (let bit = 0; bit < this.#bits && wanted.some((digest) => seen.has(digest)); bit++) {
        const nudged = await run(this.table.with(this.#changes(style, bit)));
        const tables = new Map(
          nudged?.events.map((event) => [event.key, "table" in event ? event.table : ""]),
        );
        for (const [digest, sketches] of seen) {
          const changed = tables.get(keys.get(digest) ?? "") ?? "";
          const sketch = nudged?.sketch(changed);
          if (changed !== digest && sketch?.rows === trace.sketch(digest).rows) sketches.push(sketch);
          else seen.delete(digest);
        }
      }
      for (const [digest, sketches] of seen) {
        const decoded = (isCentred: boolean): Origins | undefined =>
          known(this.#decode(trace.sketch(digest), sketches, isCentred), ENOUGH);
        const origins = sketches.length === this.#bits && (decoded(false) ?? decoded(true));
        if (origins && !found.has(digest)) found.set(digest, origins);
      }
      if (found.has(wanted[wanted.length - 1])) break;
    }
    return found;
  }

  #changes(style: Style, bit: number): Change[] {
    return this.table.columns.filter(style).flatMap((column) => {
      const [size, spared, random] = [
        style(column),
        untouchable(column),
        seedrandom(`signs ${column.index}`),
      ];
      // A sign of its own for each cell keeps the nudges of a column from moving its mean.
      const signs = this.#codes.map(() => (random() < 0.5 ? -size : size));
      return [...column.values].flatMap((value, row): Change[] => {
        const direction = (this.#codes[row] >> bit) & 1 ? -1 : 1;
        return spared.has(value) ? [] : [[row, column, value + direction * signs[this.table.originals[row]]]];
      });
    });
  }

  /** Centring takes out what a run did to all rows alike, as through a rotation, at the cost of some noise. */
  #decode(before: Sketch, after: Sketch[], isCentred: boolean): Origins {
    const isAlike = after.every(({ columns }) => columns.length === before.columns.length);
    const numbersOf = ({ columns, prints }: Sketch): Float64Array[] =>
      isAlike && columns.length > 0 ? columns : [prints ?? new Float64Array(before.rows)];
    const votes = numbersOf(before).map((base, j) =>
      this.#votes(
        base,
        after.map((sketch) => numbersOf(sketch)[j]),
        isCentred,
      ),
    );
    return new Int32Array(before.rows).map((_, row) => {
      const cast = votes.map((column) => column[row]).filter((vote) => vote !== undefined);
      const winner = cast.find((vote) => 2 * cast.filter((other) => other === vote).length > cast.length);
      return winner ?? UNKNOWN;
    });
  }

  /** A cell that moves only with a mean or a scale moves less than the others, and unevenly. */
  #votes(base: Float64Array, runs: Float64Array[], isCentred: boolean): Array<number | undefined> {
    const shifts = runs.map((run) =>
      isCentred ? run.reduce((sum, value, row) => sum + (value - base[row] || 0), 0) / run.length : 0,
    );
    const moves = Array.from(base, (value, row) => runs.map((run, bit) => run[row] - value - shifts[bit]));
    const largest = moves.map((row) => Math.max(...row.map(Math.abs)) || 0);
    const usual = Float64Array.from(largest).sort()[largest.length >> 1];
    return moves.map((row, i) => {
      const least = Math.min(...row.map(Math.abs));
      const isEven = least > largest[i] / 1.5 || (least > largest[i] / 6 && largest[i] > usual / 2);
      const code = row.reduce((bits, move, bit) => (move > 0 === row[0] > 0 ? bits : bits | (1 << bit)), 0);
      return isEven ? this.#rowWithCode.get(code) : undefined;
    });
  }
}
