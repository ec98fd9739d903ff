import type { Axis, Figure } from "../paper/figure.ts";
import type { Overlay, PlotAxis, ProgramRun } from "../paper/program-run.ts";
import { placeOf } from "../reports/view/wording.ts";

const NO_AXIS: Axis = { label: "" };
const TONES = ["grey", "purple"] as const;

const axisOf = ({ label, scale, limits }: PlotAxis): Axis => ({
  label,
  domain: limits,
  ...(scale === "log" && { log: true }),
});

const canPlaceOn = ({ scale, limits }: PlotAxis): boolean =>
  ["linear", "log"].includes(scale) && limits.every(Number.isFinite);

function corrected({ plots }: ProgramRun, { plot, axes: index, caption, expected }: Overlay): Figure[] {
  const { picture, axes } = plots[plot];
  const { x, y } = axes[index];
  if (!picture || ![x, y].every(canPlaceOn)) return [];
  const { boxes, ...image } = picture;
  const series = expected.map((curve, i): Figure["series"][number] => ({
    ...curve,
    mark: "expected",
    tone: TONES[i % TONES.length],
  }));
  const title = `Figure ${plot + 1}, with what was expected`;
  return [{ title, caption, x: axisOf(x), y: axisOf(y), series, picture: { ...image, box: boxes[index] } }];
}

/** The pictures that have a curve laid over them, and then all of them as the program drew them. */
export function figuresOf(run: ProgramRun, overlays: Overlay[]): Figure[] {
  const asDrawn = run.plots.flatMap(({ title, axes, location, picture }, i): Figure[] => {
    if (!picture) return [];
    const { png, width, height } = picture;
    const caption = [title || (axes.length === 1 && axes[0].title), location && placeOf(location)]
      .filter(Boolean)
      .join(" · ");
    return [
      {
        title: `Figure ${i + 1}`,
        caption,
        x: NO_AXIS,
        y: NO_AXIS,
        series: [],
        picture: { png, width, height },
      },
    ];
  });
  return [...overlays.flatMap((overlay) => corrected(run, overlay)), ...asDrawn];
}
