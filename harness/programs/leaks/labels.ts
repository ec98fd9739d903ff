import type { Column, DataTable } from "./data-table.ts";
import type { Sketch } from "./trace.ts";

/** Wrong rows must contradict a column this often, for it to be no chance that the right ones never do. */
const FEWEST_CONTRADICTIONS = 8;
const SAMPLE = 2000;

/** How often `seen` fails to be a function of the column at these rows, and one that keeps a measure's order. */
function contradictions(seen: Float64Array, { values, kind }: Column, rows: number[]): number {
  const own = (i: number): number => values[rows[i]];
  const order = [...rows.keys()]
    .filter((i) => !Number.isNaN(own(i) + seen[i]))
    .sort((a, b) => own(a) - own(b));
  let [splits, rises, falls] = [0, 0, 0];
  for (let at = 1; at < order.length; at++) {
    const [a, b] = [order[at - 1], order[at]];
    if (own(a) === own(b)) splits += Number(seen[a] !== seen[b]);
    else if (seen[b] > seen[a]) rises++;
    else if (seen[b] < seen[a]) falls++;
  }
  return splits + (kind === "measure" ? Math.min(rises, falls) : 0);
}

/**
 * The file's rows that a table's pandas index names, or that it has in the file's order. An index may have
 * been reset, so it is believed only if a column agrees with it in every row, and would not if it were shifted.
 */
export function rowsByLabel(table: DataTable, { rows, labels, columns }: Sketch): number[] | undefined {
  const count = table.cells.length;
  const serials = table.columns.filter(({ kind, isNumeric }) => kind === "name" && isNumeric);
  const bySerial = ({ values }: Column): number[] => {
    const rowOf = new Map(Array.from(values, (value, row) => [value, row]));
    return Array.from(labels ?? [], (label) => rowOf.get(label) ?? -1);
  };
  const guesses = labels
    ? [[...labels], ...serials.map(bySerial)]
    : rows === count
      ? [[...table.cells.keys()]]
      : [];
  const telling = table.columns.filter(({ kind }) => kind === "measure" || kind === "category");
  return guesses.find((guess) => {
    if (!guess.every((row) => Number.isInteger(row) && row >= 0 && row < count)) return false;
    const isBorneOut = (seen: Float64Array, column: Column): boolean =>
      contradictions(seen, column, guess.slice(0, 50)) === 0 &&
      contradictions(
        seen,
        column,
        guess.slice(0, SAMPLE).map((row) => (row + 1) % count),
      ) >= FEWEST_CONTRADICTIONS &&
      contradictions(seen, column, guess) === 0;
    return columns.some((seen) => telling.some((column) => isBorneOut(seen, column)));
  });
}
