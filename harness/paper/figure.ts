import type { Box, Picture } from "./program-run.ts";

/** A chart as plain data. Reports can draw it without knowing which lab it came from. */
export interface Figure extends Layer {
  title: string;
  /** What the chart shows, in words that also serve a reader who cannot see it. */
  caption: string;
  x: Axis;
  y: Axis;
  regions?: Region[];
  sliders?: Slider[];
  /** One layer for each combination of the sliders' stops, with the last slider changing fastest. */
  frames?: Frame[];
  table?: Table;
  /** A student's own picture, in place of a chart. The series are laid over `box`, which the domains span. */
  picture?: Omit<Picture, "boxes"> & { box?: Box };
}

export interface Layer {
  series: Series[];
  markers?: Marker[];
}

export interface Frame extends Layer {
  note: string;
}

export interface Axis {
  label: string;
  log?: true;
  ticks?: number[];
  /** Anything outside is clipped. Without it, the axis fits the data. */
  domain?: [low: number, high: number];
}

/** Each tone has its own symbol, dash and hatching, so that colour is never the only cue. */
export type Tone = "blue" | "orange" | "green" | "purple" | "red" | "grey";

export interface Series {
  /** Series that share a label share an entry in the legend. */
  label: string;
  /**
   * A `line` joins measured points, a `curve` is smooth, a `trace` is one faint curve of many, a `band`
   * fills from `base` up to `y`, and `expected` is what a right answer would have drawn.
   */
  mark: "line" | "curve" | "trace" | "points" | "band" | "expected";
  tone: Tone;
  x: number[];
  /** Null leaves a gap. */
  y: Array<number | null>;
  base?: number[];
}

export type Marker = { label: string } & (
  | { kind: "point"; x: number; y: number }
  | { kind: "level"; y: number }
  | { kind: "span"; x: number; from: number; to: number }
);

/** The side of the chart to the left or right of `x`. */
export interface Region {
  label: string;
  side: "left" | "right";
  x: number;
  shaded: boolean;
}

export interface Slider {
  label: string;
  stops: string[];
  /** The stop shown at first, in print and without JavaScript. */
  start: number;
}

/** The first cell of each row is its heading. */
export interface Table {
  head: string[];
  rows: string[][];
}

/** Three significant digits, with an exponent where zeros would be hard to count. */
export function shortNumber(value: number | null): string {
  if (value === null) return "–";
  const short = Number(value.toPrecision(3));
  const size = Math.abs(short);
  const plain = size === 0 || (size >= 1e-3 && size < 1e5);
  return (plain ? String(short) : short.toExponential().replace("e+", "e")).replaceAll("-", "−");
}
