import seedrandom from "seedrandom";
import { type Change, type Column, type DataTable, quantileOf, spreadOf } from "./data-table.ts";
import type { Evaluation } from "./evaluation.ts";

/** One way of changing test rows. Where a filter or a sort then moves the split, the next is tried. */
export type Move = () => Change[];

/** Changes to the test rows that keep missing cells, the set of categories and whole numbers as they are. */
export class Moves {
  readonly #random = seedrandom("moves");
  readonly #testRows: number[];

  constructor(
    private readonly table: DataTable,
    private readonly test: Evaluation,
  ) {
    this.#testRows = [...test.rows].sort((a, b) => a - b);
  }

  half(parity: 0 | 1): number[] {
    return this.#testRows.filter((_, i) => i % 2 === parity);
  }

  /** From the boldest to the slightest. */
  ladder(columns: Column[], rows: number[], direction: 1 | -1): Move[] {
    const each = (change: (column: Column, present: number[]) => Change[]): Move => {
      return () => columns.flatMap((column) => change(column, this.#movable(column, rows)));
    };
    const hasFractions = columns.some(({ isWhole }) => !isWhole);
    return [
      each((column, present) => this.#far(column, present, direction)),
      each((column, present) => [
        ...this.#acrossMedian(column, present, direction),
        ...this.#pastExtreme(column, present, direction),
      ]),
      each((column, present) => this.#acrossMedian(column, present, direction)),
      each((column, present) => {
        const step = direction * 1e-4 * spreadOf(column);
        const inner = present.filter((row) => column.values[row] !== 0 && !(column.isWhole && hasFractions));
        return inner.map((row) => [row, column, column.values[row] + step]);
      }),
    ];
  }

  /** Gives most of the test rows the training rows' second commonest category, which may so become the mode. */
  relabelled(columns: Column[]): Change[] {
    return columns.flatMap((column) => {
      const counts = new Map<number, number>();
      for (const row of this.test.fitted)
        counts.set(column.values[row], (counts.get(column.values[row]) ?? 0) + 1);
      counts.delete(Number.NaN);
      const [, [second] = []] = [...counts].sort((a, b) => b[1] - a[1]);
      const first = column.values.indexOf(second ?? Number.NaN);
      const rows = this.#withoutFirsts(column).filter(
        (row) => first >= 0 && row > first && counts.has(column.values[row]),
      );
      return rows.map((row): Change => [row, column, this.table.cells[first][column.index]]);
    });
  }

  /** Leaves every statistic of the column by itself as it was, and so any filter on it. */
  shuffled(column: Column): Change[] {
    const rows =
      column.kind === "category" ? this.#withoutFirsts(column) : this.#movable(column, this.#testRows);
    const order = rows.map((row) => ({ row, lot: this.#random() })).sort((a, b) => a.lot - b.lot);
    return rows.flatMap((row, i): Change[] => {
      const source = order[i].row;
      const isTooEarly = column.kind === "category" && column.values.indexOf(column.values[source]) > row;
      return isTooEarly ? [] : [[row, column, this.table.cells[source][column.index]]];
    });
  }

  /** Adds words that the training rows use, whose weights then move if they were counted on all rows. */
  reworded(columns: Column[]): Change[] {
    const [source] = this.test.fitted;
    return columns.flatMap((column) => {
      const cellAt = (row: number): string => this.table.cells[row][column.index];
      const rows = this.#movable(column, this.#testRows);
      return rows.map((row): Change => [row, column, `${cellAt(row)} ${cellAt(source)}`]);
    });
  }

  /** Whole numbers that repeat may be codes, such as postcodes, which a program numbers or spreads into columns. */
  #mayBeCodes({ isWhole, distinct }: Column): boolean {
    return isWhole && distinct <= this.table.cells.length / 3;
  }

  #movable(column: Column, rows: number[]): number[] {
    const { values } = column;
    const elsewhere =
      this.#mayBeCodes(column) && new Set(values.filter((_, row) => !this.test.rows.has(row)));
    return rows.filter((row) => !Number.isNaN(values[row]) && (!elsewhere || elsewhere.has(values[row])));
  }

  /** Categories may be numbered as they first appear, and each must stay among the test rows. */
  #withoutFirsts({ values }: Column): number[] {
    const met = new Set<number>([Number.NaN]);
    const repeats = this.#testRows.filter((row) => met.has(values[row]) || !met.add(values[row]));
    return repeats.filter((row) => !Number.isNaN(values[row]) && values.indexOf(values[row]) < row);
  }

  /** Each column by a different amount, so that their ranking by any measure changes too. Signs are kept. */
  #far(column: Column, rows: number[], direction: 1 | -1): Change[] {
    const [low, high] = [quantileOf(column, 0), quantileOf(column, 1)];
    const reach = (1 + 7 * this.#random()) * spreadOf(column);
    const leastPositive = column.sorted.find((value) => value > 0) ?? low;
    return rows.map((row) => {
      const lot = this.#mayBeCodes(column) ? 1 : 0.2 + 0.8 * this.#random();
      const lowered = low < 0 ? low - lot * reach : leastPositive * (1 - lot / 2);
      const lowest = this.#mayBeCodes(column) ? (low < 0 ? low : leastPositive) : lowered;
      const value = direction > 0 ? high + lot * reach : lowest;
      return [row, column, column.isWhole ? Math.ceil(value) : value];
    });
  }

  /** Moves the mean and the median, but no quartile. */
  #acrossMedian(column: Column, rows: number[], direction: 1 | -1): Change[] {
    const [from, middle, to] = [-0.22, 0, 0.15].map((step) => quantileOf(column, 0.5 + direction * step));
    const isBetween = (value: number): boolean =>
      direction * (value - from) > 0 && direction * (middle - value) >= 0;
    return rows.filter((row) => isBetween(column.values[row])).map((row) => [row, column, to]);
  }

  /** Takes the furthest of these rows just past all that the program kept. */
  #pastExtreme(column: Column, rows: number[], direction: 1 | -1): Change[] {
    const outward = (row: number): number => direction * column.values[row];
    const furthestOf = (some: number[]): number => some.reduce((a, b) => (outward(b) > outward(a) ? b : a));
    if (rows.length === 0 || (direction < 0 && this.#mayBeCodes(column))) return [];
    const edge = column.values[furthestOf([...rows, ...this.test.fitted, ...this.#testRows])];
    const value = edge + direction * (column.isWhole ? 1 : 1e-3 * spreadOf(column));
    return Math.sign(value) === Math.sign(edge) ? [[furthestOf(rows), column, value]] : [];
  }
}
