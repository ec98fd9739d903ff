import { scaleLinear, scaleLog } from "d3-scale";
import { type Axis, type Figure, shortNumber } from "../../paper/figure.ts";

/** The plotting area within a chart's 460 × 310 view box. */
export const PLOT = { left: 66, right: 446, top: 26, bottom: 262 };

export interface Scale {
  at(value: number): number;
  ticks: Array<{ at: number; label: string }>;
}

export interface Scales {
  x: Scale;
  y: Scale;
}

const MAX_LOG_TICKS = 6;
const INSET = 10;
/** Far enough out to keep a clipped line's direction, near enough to keep the path short. */
const FAR = 2000;

export function scalesOf(figure: Figure): Scales {
  const series = [figure, ...(figure.frames ?? [])].flatMap((layer) => layer.series);
  const across = series.flatMap(({ x }) => x);
  const up = series.flatMap(({ y, base = [] }) => [...y, ...base]).filter((value) => value !== null);
  return {
    x: scaleOf(figure.x, across, [PLOT.left + INSET, PLOT.right - INSET]),
    y: scaleOf(figure.y, up, [PLOT.bottom - INSET, PLOT.top + INSET]),
  };
}

function scaleOf(axis: Axis, values: number[], range: [number, number]): Scale {
  const [low, high] = axis.domain ?? [Math.min(...values), Math.max(...values)];
  const scale = axis.log ? scaleLog([low, high], range) : scaleLinear([low, high], range);
  const at = (value: number): number => {
    const position = scale(axis.log ? Math.max(value, Number.MIN_VALUE) : value);
    return Math.round(10 * Math.min(Math.max(position, -FAR), FAR)) / 10;
  };
  const ticks = axis.ticks ?? (axis.log ? logTicks(low, high) : scale.ticks(5));
  return { at, ticks: ticks.map((value) => ({ at: at(value), label: shortNumber(value) })) };
}

/** Round numbers, thinned to whole decades and then to every few decades as the range grows. */
function logTicks(low: number, high: number): number[] {
  const first = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, i) => first + i);
  const ticksAt = (multiples: number[], stride = 1): number[] =>
    powers
      .filter((power) => power % stride === 0)
      .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
      .filter((tick) => tick >= low && tick <= high);
  const fitting = [[1, 2, 5], [1, 3], [1]].map((multiples) => ticksAt(multiples));
  return (
    fitting.find((ticks) => ticks.length <= MAX_LOG_TICKS) ??
    ticksAt([1], Math.ceil(ticksAt([1]).length / MAX_LOG_TICKS))
  );
}
