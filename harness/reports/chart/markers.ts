import type { Marker } from "../../paper/figure.ts";
import { PLOT, type Scales } from "./frame.ts";

/** A marker's path, and its label's centre. */
export interface PlacedMarker {
  kind: Marker["kind"];
  path: string;
  label: string;
  x: number;
  y: number;
  width: number;
}

export type Spot = { x: number; y: number };

export const LINE_HEIGHT = 19;
const SPACING = 4;

/** For a label that has no room beside its marker. */
const EVERYWHERE: Spot[] = Array.from({ length: 20 * 24 }, (_, i) => ({
  x: PLOT.left + 20 * (i % 20),
  y: PLOT.top + 10 * Math.floor(i / 20),
}));

/** Puts each label where it covers no other, of this layer or one `beneath`, and as little of the `data` as it can. */
export function placeMarkers(
  markers: Marker[],
  scales: Scales,
  data: Spot[],
  beneath: PlacedMarker[],
): PlacedMarker[] {
  const placed: PlacedMarker[] = [];
  const levels = markers.flatMap((marker) => (marker.kind === "level" ? scales.y.at(marker.y) : []));
  const spans = markers.flatMap((marker) => (marker.kind === "span" ? scales.x.at(marker.x) : []));
  const rings = markers.flatMap((marker) =>
    marker.kind === "point" ? { x: scales.x.at(marker.x), y: scales.y.at(marker.y) } : [],
  );
  for (const marker of markers) {
    const width = widthOf(marker.label);
    const reach = width / 2;
    const { path, spots } = outline(marker, scales, reach);
    const covers = (spot: Spot, other: Spot, across: number, up: number): boolean =>
      Math.abs(spot.x - other.x) < reach + across && Math.abs(spot.y - other.y) < up;
    const freeOf = (candidates: Spot[]): Spot[] =>
      candidates
        .map((spot) => keptInside(spot, reach))
        .filter((spot) =>
          [...beneath, ...placed].every(
            (other) => !covers(spot, other, other.width / 2 + SPACING, LINE_HEIGHT),
          ),
        );
    const clutter = (spot: Spot): number =>
      data.filter((point) => covers(spot, point, 2, LINE_HEIGHT * 0.6)).length +
      2 * levels.filter((y) => Math.abs(spot.y - y) < LINE_HEIGHT / 2).length +
      5 * spans.filter((x) => Math.abs(spot.x - x) < reach).length +
      5 * rings.filter((ring) => covers(spot, ring, 9, 16)).length;
    const remoteness = ({ x, y }: Spot): number => Math.hypot(x - spots[0].x, y - spots[0].y);
    const best =
      cheapest(freeOf(spots), clutter) ??
      cheapest(freeOf(EVERYWHERE), remoteness) ??
      keptInside(spots[0], reach);
    placed.push({ kind: marker.kind, path, label: marker.label, width, ...best });
  }
  return placed;
}

function cheapest(spots: Spot[], costOf: (spot: Spot) => number): Spot | undefined {
  return spots.map((spot) => ({ spot, cost: costOf(spot) })).sort((a, b) => a.cost - b.cost)[0]?.spot;
}

/** About what the label takes in a common font. The page fits it to exactly this, in any font. */
function widthOf(label: string): number {
  const narrow = label.match(/[ijlftr .,]/g)?.length ?? 0;
  return Math.round(4.6 * narrow + 8.4 * (label.length - narrow));
}

/** The marker's path, and the places for its label from best to worst. */
function outline(marker: Marker, scales: Scales, reach: number): { path: string; spots: Spot[] } {
  const height = (value: number): number => Math.min(Math.max(scales.y.at(value), PLOT.top), PLOT.bottom);
  if (marker.kind === "level") {
    const y = height(marker.y);
    const columns = [0, 1, 0.5, 0.3, 0.7].map((share) => PLOT.left + share * (PLOT.right - PLOT.left));
    const spots = [y + 10, y - 10].flatMap((row) => columns.map((x) => ({ x, y: row })));
    return { path: `M${PLOT.left} ${y}H${PLOT.right}`, spots };
  }
  const x = scales.x.at(marker.x);
  if (marker.kind === "span") {
    const [from, to] = [height(marker.from), height(marker.to)];
    const beside = x + (x > (PLOT.left + PLOT.right) / 2 ? -1 : 1) * (reach + 6);
    const spots = [0.5, 0.3, 0.7, 0.15].map((share) => ({ x: beside, y: from + share * (to - from) }));
    return { path: `M${x} ${from}V${to}M${x - 6} ${from}h12M${x - 6} ${to}h12`, spots };
  }
  const y = height(marker.y);
  const columns = [x, x + reach, x - reach];
  const spots = [y - 21, y + 21, y - 32, y + 32].flatMap((row) =>
    columns.map((column) => ({ x: column, y: row })),
  );
  return { path: `M${x} ${y}m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0`, spots };
}

function keptInside({ x, y }: Spot, reach: number): Spot {
  return {
    x: Math.round(Math.min(Math.max(x, PLOT.left + reach + 2), PLOT.right - reach - 2)),
    y: Math.round(Math.min(Math.max(y, PLOT.top + 9), PLOT.bottom - 9)),
  };
}
