import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import type { Axis, Figure, Series } from "../../paper/figure.ts";

/** A student's own picture, as `feedback/picture.html.hbs` shows it. */
export interface PictureView extends NonNullable<Figure["picture"]> {
  title: string;
  caption: string;
  curves: Array<Pick<Series, "label" | "tone"> & { path: string }>;
}

/** Far enough outside any picture, and near enough for a browser to draw dashes up to. */
const FAR = 5000;

function scaleOf({ log, domain = [0, 1] }: Axis, range: [number, number]): (value: number) => number {
  const scale = (log ? scaleLog() : scaleLinear()).domain(domain).range(range);
  return (value) => Math.min(Math.max(scale(value), -FAR), FAR);
}

export function picturesAmong(figures: Figure[]): PictureView[] {
  return figures.flatMap(({ title, caption, picture, series, ...axes }) => {
    if (!picture) return [];
    const across = scaleOf(axes.x, [0, picture.box?.width ?? 0]);
    const up = scaleOf(axes.y, [picture.box?.height ?? 0, 0]);
    const draw = line()
      .digits(1)
      .defined((point) => point.every(Number.isFinite));
    const curves = series.map(({ label, tone, x, y }) => ({
      label,
      tone,
      path: draw(x.map((value, i) => [across(value), up(y[i] ?? Number.NaN)])) ?? "",
    }));
    return [{ ...picture, title, caption, curves }];
  });
}
