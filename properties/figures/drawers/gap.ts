import type { Figure } from "../../../harness/paper/figure.ts";
import { answersTo, type FigureContext, isBlank, vectorOf } from "../student.ts";
import { withExpected } from "./series.ts";

/** The student's generalisation gap, under the two curves that it comes from. */
export interface GapPlan {
  kind: "gap";
  degrees: number[];
  trainErrors: number[];
  valErrors: number[];
  expected: number[];
}

export async function drawGap(plan: GapPlan, context: FigureContext): Promise<Figure[]> {
  const { degrees: x, trainErrors, valErrors } = plan;
  const [answer] = await answersTo(context, "generalizationGap", [{ args: [trainErrors, valErrors] }]);
  const gap = { actual: vectorOf(answer, x.length), expected: vectorOf(plan.expected, x.length) };
  if (isBlank(gap.actual)) return [];
  return [
    {
      title: "The generalisation gap",
      caption:
        "From your generalizationGap, given these two curves. A widening gap is the sign of overfitting: the model does well only on the points that it has seen.",
      x: { label: "Degree", ticks: x },
      y: { label: "Mean squared error" },
      series: [
        { label: "Training error", mark: "line", tone: "blue", x, y: trainErrors },
        { label: "Validation error", mark: "line", tone: "orange", x, y: valErrors },
        ...withExpected({ label: "Your gap", mark: "line", tone: "purple", x }, gap),
      ],
    },
  ];
}
