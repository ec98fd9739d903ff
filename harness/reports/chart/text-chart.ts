import { type Axis, type Figure, type Series, shortNumber } from "../../../properties/figures/figure.ts";

const HEIGHT = 7;
const WIDTH = 48;
const SYMBOLS = ["o", "x", "+"];
const EXPECTED = "·";
const OVERLAP = "*";

/** One figure in characters: the first that strays from what was expected, else the first of all. */
export function textChart(figures: Figure[]): string | undefined {
  const plain = figures.filter(({ series }) => series.some(({ mark }) => mark === "line"));
  const figure = plain.find(({ series }) => series.some(({ mark }) => mark === "expected")) ?? plain.at(0);
  if (!figure) return undefined;
  const lines = figure.series.filter(({ mark }) => mark === "line").slice(0, SYMBOLS.length);
  const expected = figure.series.filter(({ mark }) => mark === "expected");
  const legend = lines.map(({ label }, i) => `${SYMBOLS[i]} ${label}`);
  if (expected.length > 0) legend.push(`${EXPECTED} Expected`);
  const plot = plotOf(figure, lines, expected);
  if (plot.some((row) => row.includes(OVERLAP))) legend.push(`${OVERLAP} Both`);
  return [`${figure.title}   ${legend.join("  ")}`, ...plot].join("\n");
}

function plotOf({ x, y }: Figure, lines: Series[], expected: Series[]): string[] {
  const all = [...lines, ...expected];
  const across = cellScale(x, lines[0].x, WIDTH);
  const up = cellScale(
    y,
    all.flatMap((series) => series.y).filter((value) => value !== null),
    HEIGHT,
  );
  const cells = Array.from({ length: HEIGHT }, () => Array<string>(WIDTH).fill(" "));
  const plot = (series: Series, symbol: string): void => {
    for (const [i, value] of series.y.entries()) {
      if (value === null) continue;
      const [row, column] = [cells[HEIGHT - 1 - up.cell(value)], across.cell(series.x[i])];
      row[column] = SYMBOLS.includes(row[column]) && row[column] !== symbol ? OVERLAP : symbol;
    }
  };
  for (const series of expected) plot(series, EXPECTED);
  for (const [i, series] of lines.entries()) plot(series, SYMBOLS[i]);

  const sides = [up.high, ...Array<string>(HEIGHT - 2).fill(""), up.low];
  const margin = Math.max(up.high.length, up.low.length);
  const middle = x.label.padStart((WIDTH + x.label.length) / 2 - across.low.length);
  return [
    ...cells.map((row, i) => `${sides[i].padStart(margin)} │${row.join("")}`.trimEnd()),
    `${" ".repeat(margin)} └${"─".repeat(WIDTH)}`,
    `${" ".repeat(margin + 2)}${(across.low + middle).padEnd(WIDTH - across.high.length)}${across.high}`,
  ];
}

/** Spreads the values that lie within the axis's domain over `size` cells. */
function cellScale(
  { log, domain = [-Infinity, Infinity] }: Axis,
  values: number[],
  size: number,
): { cell(value: number): number; low: string; high: string } {
  const within = (value: number): number => Math.min(Math.max(value, domain[0]), domain[1]);
  const position = (value: number): number => (log ? Math.log(within(value)) : within(value));
  const [low, high] = [within(Math.min(...values)), within(Math.max(...values))];
  const span = position(high) - position(low) || 1;
  return {
    cell: (value) => Math.round(((size - 1) * (position(value) - position(low))) / span),
    low: shortNumber(low),
    high: shortNumber(high),
  };
}
