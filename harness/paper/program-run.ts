import type { Location } from "../sandbox/outcome.ts";

/**
 * What a script or notebook did when run from top to bottom, as plain data. All of it is the program's own
 * word: its text is never markup, and its numbers may be NaN or infinite.
 */
export interface ProgramRun {
  /** In the order in which they were shown, saved, cleared or closed. */
  plots: Plot[];
  /** There were more figures, or more points, than the limits keep. */
  plotsLeftOut: boolean;
  printed: { text: string; truncated: boolean };
  /** The top-level statements that failed, in order. Those after them still ran. */
  failures: RunFailure[];
  /** Why the run never reached the end, if it did not. What came before is kept. */
  stopped?: RunFailure;
}

export interface RunFailure {
  message: string;
  location?: Location;
}

/** One matplotlib figure. One that is saved, changed and saved again appears twice. */
export interface Plot {
  title: string;
  /** The line that made the figure. */
  location?: Location;
  axes: PlotAxes[];
  /** Absent unless pictures were asked for, and past the limits on drawing. */
  picture?: Picture;
}

export interface Picture {
  /** A PNG file in base64, checked to be nothing else. */
  png: string;
  /** In pixels. */
  width: number;
  height: number;
  /** Where each of the figure's axes lies, in their order. Its edges are the axes' `limits`. */
  boxes: Box[];
}

/** In pixels, from the picture's top left corner. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Everything is in data coordinates. Twin axes, as from `twinx`, are two of these with the same `panel`. */
export interface PlotAxes {
  title: string;
  /** The index of the first of the figure's axes that lies in the same place. */
  panel: number;
  x: PlotAxis;
  y: PlotAxis;
  /** Points joined by a line, whether or not they are also marked. */
  lines: PlotSeries[];
  /** Points that no line joins, from `scatter` or from `plot(x, y, "o")`. */
  points: PlotSeries[];
  /** From `axhline` and `hlines`. A constant drawn with `plot` is among the `lines`. */
  horizontals: PlotRule[];
  verticals: PlotRule[];
  /** For each set of bars, their centres and their lengths. `barh` has the lengths in `x`. */
  bars: PlotSeries[];
}

export interface PlotAxis {
  label: string;
  /** `linear`, `log`, `symlog` or another of matplotlib's names. */
  scale: string;
  /** Left then right, or bottom then top, so an inverted axis has the larger first. */
  limits: [number, number];
  /** On an axis of strings, the one at each of 0, 1, 2 and so on. */
  categories?: string[];
}

export interface PlotSeries {
  /** As in a legend. Empty when it has none. */
  label: string;
  /** In the order given. A masked value is NaN. */
  x: number[];
  y: number[];
  /** How many points were drawn, when only an evenly spread sample of them is kept. */
  thinnedFrom?: number;
}

export interface PlotRule {
  label: string;
  at: number;
}

/** What a right program would have drawn on some axes, to show over the student's own picture. */
export interface Overlay {
  /** Indices into the run's `plots`, and that plot's `axes`. */
  plot: number;
  axes: number;
  caption: string;
  expected: PlotSeries[];
}
