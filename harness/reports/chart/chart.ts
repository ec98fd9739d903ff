import {
  type Figure,
  type Layer,
  type Region,
  type Series,
  type Slider,
  shortNumber,
  type Table,
} from "../../paper/figure.ts";
import { PLOT, type Scales, scalesOf } from "./frame.ts";
import { type PlacedMarker, placeMarkers, type Spot } from "./markers.ts";
import { type Shape, shapesOf, swatchOf } from "./shapes.ts";

/** A figure laid out for the page's template. */
export interface Chart {
  title: string;
  caption: string;
  xLabel: string;
  yLabel: string;
  xTicks: Scales["x"]["ticks"];
  yTicks: Scales["y"]["ticks"];
  grid: string;
  regions: Array<Region & { left: number; width: number; labelAt: number }>;
  layers: DrawnLayer[];
  legend: Array<{ label: string; shapes: Shape[] }>;
  sliders: Array<Slider & { last: number; shown: string }>;
  table?: Table;
  /** The plotted values, for those who cannot read them off the chart. */
  numbers?: Table;
}

interface DrawnLayer {
  shapes: Shape[];
  markers: PlacedMarker[];
  /** Present on the layers that the sliders choose among. */
  note?: string;
  hidden: boolean;
}

export function chartOf(figure: Figure): Chart {
  const { title, caption, regions = [], sliders = [], frames = [], table } = figure;
  const scales = scalesOf(figure);
  const start = sliders.reduce((index, slider) => index * slider.stops.length + slider.start, 0);
  const base = drawLayer(figure, scales, []);
  return {
    title,
    caption,
    xLabel: figure.x.label,
    yLabel: figure.y.label,
    xTicks: scales.x.ticks,
    yTicks: scales.y.ticks,
    grid: scales.y.ticks.map(({ at }) => `M${PLOT.left} ${at}H${PLOT.right}`).join(""),
    regions: regions.map((region) => placeRegion(region, scales)),
    layers: [
      { ...base, hidden: false },
      ...frames.map((frame, i) => ({
        ...drawLayer(frame, scales, base.markers),
        note: frame.note,
        hidden: i !== start,
      })),
    ],
    legend: legendOf([figure, ...frames].flatMap(({ series }) => series)),
    sliders: sliders.map((slider) => ({
      ...slider,
      last: slider.stops.length - 1,
      shown: slider.stops[slider.start],
    })),
    table,
    numbers: numbersOf(figure),
  };
}

function drawLayer(
  { series, markers = [] }: Layer,
  scales: Scales,
  beneath: PlacedMarker[],
): Omit<DrawnLayer, "hidden"> {
  const data = markers.length > 0 ? series.flatMap((each) => spotsAlong(each, scales)) : [];
  return {
    shapes: series.flatMap((each) => shapesOf(each, scales)),
    markers: placeMarkers(markers, scales, data, beneath),
  };
}

/** Places along a series, including between its points, for labels to keep clear of. */
function spotsAlong({ x, y }: Series, scales: Scales): Spot[] {
  const spots = y.flatMap((value, i) =>
    value === null ? [] : { x: scales.x.at(x[i]), y: scales.y.at(value) },
  );
  return spots.flatMap((from, i) => {
    const to = spots[i + 1] ?? from;
    return [0, 0.25, 0.5, 0.75].map((t) => ({
      x: from.x + t * (to.x - from.x),
      y: from.y + t * (to.y - from.y),
    }));
  });
}

const REGION_LABEL_WIDTH = 125;
const CHART_WIDTH = 460;

function placeRegion(region: Region, scales: Scales): Chart["regions"][number] {
  const edge = scales.x.at(region.x);
  const [left, right] = region.side === "left" ? [PLOT.left, edge] : [edge, PLOT.right];
  const labelAt = Math.min(Math.max(edge, REGION_LABEL_WIDTH), CHART_WIDTH - REGION_LABEL_WIDTH);
  return { ...region, left, width: Math.round(right - left), labelAt };
}

function legendOf(series: Series[]): Chart["legend"] {
  const sampled = series.filter((each, i) => series.findIndex(({ label }) => label === each.label) === i);
  return sampled
    .sort((a, b) => Number(a.mark === "expected") - Number(b.mark === "expected"))
    .map((each) => ({ label: each.label, shapes: swatchOf(each) }));
}

function numbersOf({ series, x }: Figure): Table | undefined {
  const lines = series.filter(({ mark }) => mark === "line");
  if (lines.length === 0) return undefined;
  const withExpected = lines.flatMap((line) => [
    line,
    ...series
      .filter(({ mark, tone }) => mark === "expected" && tone === line.tone)
      .map((expected) => ({ ...expected, label: `${line.label}, expected` })),
  ]);
  // Several bands are a stack, whose parts are read by their thickness.
  const bands = series.filter(({ mark }) => mark === "band");
  const columns = [...(bands.length > 1 ? bands : []), ...withExpected];
  const cell = ({ y, base }: Series, i: number): string =>
    shortNumber(y[i] === null ? null : y[i] - (base?.[i] ?? 0));
  return {
    head: [x.label, ...columns.map(({ label }) => label)],
    rows: lines[0].x.map((at, i) => [shortNumber(at), ...columns.map((column) => cell(column, i))]),
  };
}
