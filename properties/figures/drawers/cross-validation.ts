import { type Figure, type Marker, type Series, shortNumber } from "../../../harness/paper/figure.ts";
import { average, lowestAt } from "../../../harness/values/numbers.ts";
import type { Value } from "../../../harness/values/shape.ts";
import { answersTo, type FigureContext, isComplete, numberOf, type Probe, vectorOf } from "../student.ts";
import { errorAxis, lowestPoint, withExpected } from "./series.ts";

/** The cross-validation curve over degree, beside the error on fresh data. */
export interface CrossValidationPlan {
  kind: "cross-validation";
  degrees: number[];
  folds: number;
  testErrors: number[];
  /** One call of `crossValidate` for each degree. */
  probes: Probe[];
}

interface Estimate {
  errors: number[];
  mean: number;
  standardError: number;
}

export async function drawCrossValidation(
  plan: CrossValidationPlan,
  context: FigureContext,
): Promise<Figure[]> {
  const { degrees: x, folds, probes, testErrors } = plan;
  const estimates = (await answersTo(context, "crossValidate", probes)).map((each) =>
    estimateOf(each, folds),
  );
  if (!estimates.every((estimate) => estimate !== undefined)) return [];
  const actual = estimates.map(({ mean }) => mean);
  const expected = probes.map((probe) => estimateOf(probe.expected, folds)?.mean ?? null);
  const [lowest, best] = [x[lowestAt(actual)], estimates[lowestAt(actual)]];
  const [answer] = await answersTo(context, "oneStandardErrorRule", [
    { args: [estimates.map(({ errors }) => errors), x] },
  ]);
  const picked = x.find((degree) => degree === numberOf(answer));
  const series: Series[] = [
    {
      label: "± one standard error",
      mark: "band",
      tone: "purple",
      x,
      y: estimates.map(({ mean, standardError }) => mean + standardError),
      base: estimates.map(({ mean, standardError }) => mean - standardError),
    },
    { label: "True test error", mark: "line", tone: "green", x, y: testErrors },
    ...withExpected({ label: "Mean fold error", mark: "line", tone: "purple", x }, { actual, expected }),
  ];
  const markers: Marker[] = [{ kind: "point", label: "lowest", x: lowest, y: best.mean }];
  if (picked !== undefined) {
    markers.push({ kind: "point", label: "your pick", x: picked, y: actual[x.indexOf(picked)] });
  }
  const pick = picked === undefined ? "" : `, and your oneStandardErrorRule picks degree ${picked}`;
  return [
    {
      title: "Cross-validation over degree",
      caption: `From your crossValidate on ${folds} folds. The mean is lowest at degree ${lowest} (${shortNumber(best.mean)})${pick}. The true test error, which needs data that you would not have, is lowest at degree ${lowestPoint(x, testErrors)?.x}.`,
      x: { label: "Degree", ticks: x },
      y: errorAxis(series, Math.min(...testErrors) * 0.75),
      series,
      markers: [...markers, { kind: "level", label: "lowest + 1 SE", y: best.mean + best.standardError }],
    },
  ];
}

function estimateOf(value: Value | undefined, folds: number): Estimate | undefined {
  const errors = vectorOf(value, folds);
  if (!isComplete(errors)) return undefined;
  const mean = average(errors);
  return {
    errors,
    mean,
    standardError: Math.sqrt(average(errors.map((error) => (error - mean) ** 2)) / folds),
  };
}
