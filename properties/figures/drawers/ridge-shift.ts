import { type Figure, type Marker, shortNumber } from "../../../harness/paper/figure.ts";
import { answersTo, entryOf, type FigureContext, fieldOf, type Probe } from "../student.ts";
import { comparedAcross, errorAxis, lowestPoint, noiseFloor, withExpected } from "./series.ts";

/** Validation error over degree, with and without a penalty. */
export interface RidgeShiftPlan {
  kind: "ridge-shift";
  degrees: number[];
  lam: number;
  noise: number;
  /** One call of `sweepLambda` for each degree, with the lambdas 0 and `lam`. */
  probes: Probe[];
}

export async function drawRidgeShift(plan: RidgeShiftPlan, context: FigureContext): Promise<Figure[]> {
  const { degrees: x, probes, noise } = plan;
  const answers = await answersTo(context, "sweepLambda", probes);
  const [plain, ridge] = [0, 1].map((i) =>
    comparedAcross(probes, answers, (errors) => entryOf(fieldOf(errors, "valErrors"), i)),
  );
  const [before, after] = [lowestPoint(x, plain.actual), lowestPoint(x, ridge.actual)];
  if (!before || !after) return [];
  const penalty = `λ = ${shortNumber(plan.lam)}`;
  const series = [
    ...withExpected({ label: "No penalty", mark: "line", tone: "orange", x }, plain),
    ...withExpected({ label: `Ridge, ${penalty}`, mark: "line", tone: "purple", x }, ridge),
  ];
  const markers: Marker[] = [
    { kind: "point", label: "best without", ...before },
    { kind: "point", label: "best with ridge", ...after },
  ];
  const lesson = after.x > before.x ? " The penalty lets a more flexible model be used safely." : "";
  return [
    {
      title: "How ridge moves the turning point",
      caption: `From your sweepLambda at each degree. Validation error is lowest at degree ${before.x} with no penalty, and at degree ${after.x} with ${penalty}.${lesson}`,
      x: { label: "Degree", ticks: x },
      y: { ...errorAxis(series, noise), label: "Validation error" },
      series,
      markers: [...markers, noiseFloor(noise)],
    },
  ];
}
