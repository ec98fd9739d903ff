import { crc32 } from "node:zlib";
import Papa from "papaparse";
import { decodeText } from "../../intake/text.ts";
import { delimiterOf } from "../../tables/csv.ts";

export interface Column {
  index: number;
  /** A `name` tells rows apart and means nothing else, so it is never changed. */
  kind: "measure" | "category" | "prose" | "name";
  isTarget: boolean;
  isNumeric: boolean;
  isWhole: boolean;
  /** NaN where a cell is missing. A text is its CRC-32, as it is in the host. */
  values: Float64Array;
  /** Without the missing ones. */
  sorted: Float64Array;
  distinct: number;
}

/** New contents for some cells. A text must be another cell's, or be made from one. */
export type Change = [row: number, column: Column, cell: number | string];

/** Why a file cannot serve for leak experiments. It completes "the file …". */
export class TableProblem extends Error {}

const TABLE_LIMITS = { rows: [20, 100_000], bytes: 20 * 2 ** 20 } as const;
const MISSING = /^(|\?|-|\.|n\/?a|nan|null|none|#n\/a)$/i;
const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const MOST_CATEGORIES = 10;

/** A given CSV file, which can be written again with some cells changed and all the others as they were. */
export class DataTable {
  private constructor(
    private readonly layout: { before: string[][]; delimiter: string; newline: string; point: string },
    readonly cells: string[][],
    readonly columns: Column[],
    /** For each row, the first that equals it but for its names. */
    readonly originals: number[],
    /** Rows that have a double cannot be told from it, so nothing is concluded from them. */
    readonly hasDouble: boolean[],
  ) {}

  static read(bytes: Uint8Array, target: string): DataTable {
    if (bytes.length > TABLE_LIMITS.bytes)
      throw new TableProblem(`is over ${TABLE_LIMITS.bytes / 2 ** 20} MB. Give a sample of its rows`);
    if (bytes.includes(0)) throw new TableProblem("is not a CSV file. Save it as CSV, in UTF-8");
    // One character for each byte, so that any encoding survives.
    const text = Buffer.from(bytes).toString("latin1");
    const delimiter = delimiterOf(text);
    const { data, meta } = Papa.parse<string[]>(text.replace(/^ï»¿(?=")/, ""), {
      delimiter,
      skipEmptyLines: true,
    });
    const spellings = (cell: string): string[] => [cell, decodeText(Buffer.from(cell, "latin1"))];
    const isTarget = (cell: string): boolean => spellings(cell).some((name) => name.trim() === target);
    const header = data.slice(0, 20).findIndex((row) => row.some(isTarget));
    if (header < 0) {
      const names = data[0]?.slice(0, 30).map((cell) => spellings(cell)[1]);
      throw new TableProblem(`has no column named "${target}". Its first row holds: ${names?.join(", ")}`);
    }
    const cells = data.slice(header + 1);
    const [fewest, most] = TABLE_LIMITS.rows;
    if (cells.length < fewest || cells.length > most)
      throw new TableProblem(
        `has ${cells.length} rows, and needs from ${fewest} to ${most.toLocaleString("en")}`,
      );

    const columns = data[header].map((name, index) => columnOf(cells, index, isTarget(name)));
    const telling = columns.filter(({ kind }) => kind !== "name");
    const firsts = new Map<string, number>();
    const originals = cells.map((row, i) => {
      const content = telling.map(({ index }) => row[index]).join("\n");
      return firsts.get(content) ?? (firsts.set(content, i) && i);
    });
    const doubled = new Set(originals.filter((original, i) => original !== i));
    const hasCommas = columns.some(
      ({ isNumeric, index }) => isNumeric && cells.some((row) => row[index]?.includes(",")),
    );
    const layout = {
      before: data.slice(0, header + 1),
      delimiter,
      newline: meta.linebreak,
      point: hasCommas ? "," : ".",
    };
    return new DataTable(
      layout,
      cells,
      columns,
      originals,
      originals.map((original) => doubled.has(original)),
    );
  }

  with(changes: Change[]): DataTable {
    const cells = this.cells.map((row) => [...row]);
    const columns = this.columns.map((column) => ({ ...column, values: column.values.slice() }));
    for (const [row, { index, isNumeric }, cell] of changes) {
      const text =
        typeof cell === "string"
          ? cell
          : String(Number(cell.toPrecision(13))).replace(".", this.layout.point);
      cells[row][index] = text;
      columns[index].values[row] = valueIn(text, isNumeric);
    }
    return new DataTable(this.layout, cells, columns, this.originals, this.hasDouble);
  }

  /** Papa would also quote a cell that starts with a space, which changes how pandas reads it. */
  bytes(): Buffer {
    const { before, delimiter, newline } = this.layout;
    const needsQuotes = new RegExp(`^"|[${delimiter}\r\n]`);
    const quoted = (cell: string): string =>
      needsQuotes.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const lines = [...before, ...this.cells].map((row) => row.map(quoted).join(delimiter) + newline);
    return Buffer.from(lines.join(""), "latin1");
  }
}

function valueIn(cell: string, isNumeric: boolean): number {
  if (MISSING.test(cell.trim())) return Number.NaN;
  return isNumeric ? Number(cell.replace(",", ".")) : crc32(Buffer.from(cell, "latin1"));
}

function columnOf(rows: string[][], index: number, isTarget: boolean): Column {
  const cells = rows.map((row) => row[index] ?? "");
  const present = cells.map((cell) => cell.trim()).filter((cell) => !MISSING.test(cell));
  const isNumeric = present.every((cell) => NUMBER.test(cell));
  const values = Float64Array.from(cells, (cell) => valueIn(cell, isNumeric));
  const sorted = values.filter(Number.isFinite).sort();
  const distinct = new Set(sorted).size;
  const isWhole = isNumeric && sorted.every(Number.isInteger);
  const kindOf = (): Column["kind"] => {
    if (distinct <= MOST_CATEGORIES || (isTarget && !isNumeric)) return "category";
    const isSerial =
      distinct === rows.length &&
      (sorted[distinct - 1] - sorted[0] < distinct || values.every((value, i) => value === sorted[i]));
    if (isNumeric) return isWhole && isSerial && !isTarget ? "name" : "measure";
    if (distinct < present.length / 2) return "category";
    return present.filter((cell) => /([a-z]+\W+){4}/i.test(cell)).length > present.length / 2
      ? "prose"
      : "name";
  };
  return { index, kind: kindOf(), isTarget, isNumeric, isWhole, values, sorted, distinct };
}

export const quantileOf = ({ sorted }: Column, share: number): number =>
  sorted[Math.round(share * (sorted.length - 1))];

/** A width for the column that no outlier sets. */
export const spreadOf = (column: Column): number =>
  quantileOf(column, 0.9) - quantileOf(column, 0.1) || quantileOf(column, 1) - quantileOf(column, 0);
