import type { PlotAxes, PlotSeries, ProgramRun } from "../../../harness/paper/program-run.ts";

/** One pair of axes in one of the student's figures. */
export interface Place {
  plot: number;
  index: number;
  axes: PlotAxes;
}

export interface Points {
  x: number[];
  y: number[];
}

/** Some numbers that were plotted, however many times and in whatever style. */
export interface Trace extends Points {
  places: Place[];
  labels: string[];
  /** Somewhere it is drawn with no line. */
  dotted: boolean;
}

export const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, i) => i);

export const evenGrid = (count: number): number[] => upTo(count - 1).map((i) => i / (count - 1));

export const largest = (values: number[]): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

export const largestGap = (a: number[], b: number[]): number =>
  a.length === b.length ? largest(a.map((value, i) => value - b[i])) : Number.POSITIVE_INFINITY;

const pick = ({ x, y }: Points, rows: number[]): Points => ({
  x: rows.map((i) => x[i]),
  y: rows.map((i) => y[i]),
});

export const sorted = (points: Points): Points =>
  pick(
    points,
    [...points.x.keys()].sort((a, b) => points.x[a] - points.x[b]),
  );

/** At most this many of the points, evenly spread and with both ends. */
export const thinned = (points: Points, count: number): Points =>
  points.x.length <= count
    ? points
    : pick(
        points,
        evenGrid(count).map((share) => Math.round(share * (points.x.length - 1))),
      );

export const where = (points: Points, holds: (x: number, y: number) => boolean): Points =>
  pick(
    points,
    [...points.x.keys()].filter((i) => holds(points.x[i], points.y[i])),
  );

export const isLevel = ({ x, y }: Points): boolean =>
  x.some((each) => each !== x[0]) && y.every((each) => Math.abs(each - y[0]) <= 1e-12 * Math.abs(y[0]));

/** Twin axes count as shared. */
export const sharePanel = (a: Trace, b: Trace): boolean =>
  a.places.some((one) =>
    b.places.some(({ plot, axes }) => plot === one.plot && axes.panel === one.axes.panel),
  );

export const shareAxes = (a: Trace, b: Trace): boolean => a.places.some((place) => b.places.includes(place));

export function tracesOf({ plots }: ProgramRun, setSizes: number[]): Trace[] {
  const traces = new Map<string, Trace>();
  for (const [plot, figure] of plots.entries()) {
    for (const [index, axes] of figure.axes.entries()) {
      const place = { plot, index, axes };
      for (const { x, y, label, dotted } of seriesOn(axes, setSizes)) {
        const key = `${x};${y}`;
        const trace = traces.get(key) ?? { x, y, places: [], labels: [], dotted };
        traces.set(key, trace);
        if (trace.places.at(-1) !== place) trace.places.push(place);
        if (label && !trace.labels.includes(label)) trace.labels.push(label);
        trace.dotted ||= dotted;
      }
    }
  }
  return [...traces.values()];
}

function seriesOn(axes: PlotAxes, setSizes: number[]): Array<PlotSeries & { dotted: boolean }> {
  const isSingle = ({ x }: Points): boolean => x.length <= 2 && x[0] === x.at(-1);
  const singles = [...axes.points, ...axes.lines, ...axes.bars].filter(isSingle);
  const dots = [...axes.points.flatMap((series) => unstacked(series, setSizes)), ...gathered(singles)];
  const rules = axes.horizontals.map(({ label, at }) => ({ label, x: [0, 1], y: [at, at] }));
  return [
    ...dots.map((series) => ({ ...series, dotted: true })),
    ...[...axes.lines, ...axes.bars, ...rules].map((series) => ({ ...series, dotted: false })),
  ].filter((series) => !isSingle(series));
}

/** The stretches over which x does not fall. */
function runsOf(points: Points): Points[] {
  const starts = [...points.x.keys()].filter((i) => i === 0 || points.x[i] < points.x[i - 1]);
  return starts.map((start, i) => ({
    x: points.x.slice(start, starts[i + 1]),
    y: points.y.slice(start, starts[i + 1]),
  }));
}

/** A table in long form, coloured by a column, is one scatter that holds several series end to end. */
function unstacked(series: PlotSeries, setSizes: number[]): PlotSeries[] {
  const runs = runsOf(series);
  const isStack =
    runs.length > 1 && runs.every(({ x }) => setSizes.includes(x.length) || largestGap(x, runs[0].x) === 0);
  return isStack ? runs.map((run) => ({ ...run, label: "" })) : [series];
}

/** Points drawn one at a time in a loop: series after series, or taking turns at each x. */
function gathered(singles: Points[]): PlotSeries[] {
  const all = { x: singles.flatMap(({ x }) => x), y: singles.flatMap(({ y }) => y) };
  const seen = new Map<number, number>();
  const turns: Points[] = [];
  for (const [i, x] of all.x.entries()) {
    const turn = seen.get(x) ?? 0;
    seen.set(x, turn + 1);
    turns[turn] ??= { x: [], y: [] };
    turns[turn].x.push(x);
    turns[turn].y.push(all.y[i]);
  }
  const runs = runsOf(all).filter(({ x }) => new Set(x).size === x.length);
  return (runs.length > 0 && runs.length <= turns.length ? runs : turns).map((each) => ({
    ...each,
    label: "",
  }));
}

/** Half a unit in the last place, if these numbers were rounded to a few decimals. */
export function roundingOf(values: number[]): number {
  const finite = values.filter(Number.isFinite);
  const places = [2, 3, 4, 5, 6].find((each) =>
    finite.every((value) => value === Number(value.toFixed(each))),
  );
  return places === undefined ? 0 : 0.5 * 10 ** -places;
}
