import { type Axis, type Figure, type Series, shortNumber } from "../../paper/figure.ts";

const HEIGHT = 8;
const WIDTH = 46;
const SYMBOLS = ["o", "x", "+"];
const EXPECTED = "·";
const OVERLAP = "*";

/** Where a value falls among the cells, as a fraction, and the labels of both ends. */
interface CellScale {
  at(value: number): number;
  low: string;
  high: string;
}

const linesOf = ({ series }: Figure): Series[] => series.filter(({ mark }) => mark === "line");
const expectedOf = ({ series }: Figure): Series[] => series.filter(({ mark }) => mark === "expected");

/** One figure in characters: the first that strays from what was expected, else the first of all. */
export function textChart(figures: Figure[]): string | undefined {
  const simple = figures.filter((each) => linesOf(each).length > 0 && linesOf(each).length <= SYMBOLS.length);
  const figure = simple.find((each) => expectedOf(each).length > 0) ?? simple.at(0);
  if (!figure) return undefined;
  const legend = linesOf(figure).map(({ label }, i) => `${SYMBOLS[i]} ${label}`);
  const plot = plotOf(figure);
  if (plot.some((row) => row.includes(EXPECTED))) legend.push(`${EXPECTED} Expected`);
  if (plot.some((row) => row.includes(OVERLAP))) legend.push(`${OVERLAP} Overlap`);
  return [figure.title, ...plot, legend.join("   ")].join("\n");
}

function plotOf(figure: Figure): string[] {
  const [lines, expected] = [linesOf(figure), expectedOf(figure)];
  const heights = [...lines, ...expected].flatMap(({ y }) => y).filter((value) => value !== null);
  const across = cellScale(figure.x, lines[0].x, WIDTH);
  const up = cellScale(figure.y, heights, HEIGHT);
  const cells = Array.from({ length: HEIGHT }, () => Array<string>(WIDTH).fill(" "));
  const trace = (series: Series, symbol: string): void => {
    for (const [column, height] of cellsAlong(series, across, up)) {
      const row = cells[HEIGHT - 1 - height];
      row[column] = [" ", EXPECTED].includes(row[column]) ? symbol : OVERLAP;
    }
  };
  for (const series of expected) trace(series, EXPECTED);
  for (const [i, series] of lines.entries()) trace(series, SYMBOLS[i]);
  return withAxes(cells, figure.x.label, across, up);
}

/** The height of the series in every third column. */
function cellsAlong({ x, y }: Series, across: CellScale, up: CellScale): Array<[number, number]> {
  const columns = x.map(across.at);
  return Array.from({ length: Math.ceil(WIDTH / 3) }, (_, i) => 3 * i).flatMap((column) => {
    const next = Math.max(
      1,
      columns.findIndex((at) => at >= column),
    );
    const [from, to] = [y[next - 1], y[next]];
    if (from === null || to === null) return [];
    const share = (column - columns[next - 1]) / (columns[next] - columns[next - 1]);
    return [[column, Math.round(up.at(from) + share * (up.at(to) - up.at(from)))]];
  });
}

function withAxes(cells: string[][], label: string, across: CellScale, up: CellScale): string[] {
  const sides = [up.high, ...Array<string>(HEIGHT - 2).fill(""), up.low];
  const margin = Math.max(up.high.length, up.low.length);
  const middle = label.padStart((WIDTH + label.length) / 2 - across.low.length);
  return [
    ...cells.map((row, i) => `${sides[i].padStart(margin)} │${row.join("")}`.trimEnd()),
    `${" ".repeat(margin)} └${"─".repeat(WIDTH)}`,
    `${" ".repeat(margin + 2)}${(across.low + middle).padEnd(WIDTH - across.high.length)}${across.high}`,
  ];
}

/** Values beyond the axis's domain stay at its edge. */
function cellScale({ log, domain = [-Infinity, Infinity] }: Axis, values: number[], size: number): CellScale {
  const within = (value: number): number => Math.min(Math.max(value, domain[0]), domain[1]);
  const position = (value: number): number => (log ? Math.log(within(value)) : within(value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = position(high) - position(low) || 1;
  const label = (value: number): string =>
    (value < domain[0] ? "<" : value > domain[1] ? ">" : "") + shortNumber(within(value));
  return {
    at: (value) => (size - 1) * ((position(value) - position(low)) / span),
    low: label(low),
    high: label(high),
  };
}
