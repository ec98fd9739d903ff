import { area, line } from "d3-shape";
import type { Series, Tone } from "../../paper/figure.ts";
import type { Scales } from "./frame.ts";

/** An SVG path, which the style sheet paints by its classes. */
export interface Shape {
  classes: string;
  path: string;
}

/** Each is drawn relative to its point. */
const SYMBOLS: Record<Tone, string> = {
  blue: "m-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0",
  orange: "m0-4.4l4.2 7.4h-8.4z",
  green: "m-3.2-3.2h6.4v6.4h-6.4z",
  purple: "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z",
  red: "m0 4.4l4.2-7.4h-8.4z",
  grey: "m-3-3l6 6m0-6l-6 6",
};

/** Beyond this many, symbols would hide one another and the line. */
const CROWDED = 25;

type Point = [x: number, y: number];

export function shapesOf(series: Series, { x, y }: Scales): Shape[] {
  const pointsAt = (values: Series["y"]): Point[] =>
    values.map((value, i) => [x.at(series.x[i]), value === null ? Number.NaN : y.at(value)]);
  const points = pointsAt(series.y);
  return drawn(series, points, pointsAt(series.base ?? []), points.filter(isDrawn));
}

/** The series' sample in the legend, within a 30 × 14 view box. */
export function swatchOf(series: Series): Shape[] {
  const level = (height: number): Point[] => [1, 29].map((x) => [x, height]);
  return drawn(series, level(series.mark === "band" ? 1 : 7), level(13), [[15, 7]]);
}

function drawn({ mark, tone, x }: Series, points: Point[], base: Point[], dots: Point[]): Shape[] {
  const classes = `${mark} ${tone}`;
  if (mark === "band") {
    const band = area<Point>()
      .defined(isDrawn)
      .y1((point) => point[1])
      .y0((_, i) => base[i][1]);
    return [{ classes, path: band(points) ?? "" }];
  }
  const crowded = x.length > CROWDED;
  const symbols = {
    classes: `symbols ${tone}${mark === "expected" ? " hollow" : ""}${crowded ? " crowded" : ""}`,
    path: dots.map(([across, up]) => `M${across} ${up}${SYMBOLS[tone]}`).join(""),
  };
  if (mark === "points") return [symbols];
  const stroke = { classes, path: line<Point>().defined(isDrawn)(points) ?? "" };
  return mark === "line" || (mark === "expected" && !crowded) ? [stroke, symbols] : [stroke];
}

function isDrawn([, y]: Point): boolean {
  return !Number.isNaN(y);
}
