import { type Figure, type Frame, type Series, shortNumber } from "../../../harness/paper/figure.ts";
import { average } from "../../../harness/values/numbers.ts";
import { answersTo, type FigureContext, fieldOf, isComplete, type Probe } from "../student.ts";
import { FIT_AXIS, type Points, truthSeries } from "./fit.ts";
import { comparedAcross, lowestPoint, stacked, withExpected } from "./series.ts";

/** Fits to many training sets, and their error taken apart. */
export interface BiasVariancePlan {
  kind: "bias-variance";
  degrees: number[];
  noise: number;
  truth: Points;
  /** The step returns two numbers and not its fits, so those are recorded, at the truth's x values. */
  fits: Array<{ degree: number; curves: number[][] }>;
  /** One call of `biasVariance` for each degree. */
  probes: Probe[];
}

export async function drawBiasVariance(plan: BiasVariancePlan, context: FigureContext): Promise<Figure[]> {
  const { degrees: x, probes, noise } = plan;
  const answers = await answersTo(context, "biasVariance", probes);
  const [bias, variance] = ["biasSquared", "variance"].map((field) =>
    comparedAcross(probes, answers, (answer) => fieldOf(answer, field)),
  );
  if (!isComplete(bias.actual) || !isComplete(variance.actual)) return [];
  const { bands, top } = stacked(x, [
    { label: "Noise", tone: "grey", y: x.map(() => noise) },
    { label: "Bias²", tone: "blue", y: bias.actual },
    { label: "Variance", tone: "orange", y: variance.actual },
  ]);
  const expected = x.map((_, i) => noise + (bias.expected[i] ?? 0) + (variance.expected[i] ?? 0));
  const best = lowestPoint(x, top) ?? { x: x[0], y: top[0] };
  const parts = (i: number): string[] => [bias, variance].map(({ actual }) => shortNumber(actual[i]));
  return [
    resampledFits(plan, (degree) => parts(x.indexOf(degree))),
    {
      title: "Bias², variance and noise",
      caption: `From your biasVariance. Together the three make up the error to expect on new data, which is lowest at degree ${best.x}. More flexible models trade bias for variance, and the noise stays.`,
      x: { label: "Degree", ticks: x },
      y: { label: "Squared error" },
      series: [
        ...bands,
        ...withExpected({ label: "Total", mark: "line", tone: "purple", x }, { actual: top, expected }),
      ],
      markers: [{ kind: "point", label: "lowest", ...best }],
    },
  ];
}

function resampledFits({ truth, fits }: BiasVariancePlan, partsAt: (degree: number) => string[]): Figure {
  const { x } = truth;
  const frames = fits.map(({ degree, curves }): Frame => {
    const [bias, variance] = partsAt(degree);
    const mean = x.map((_, i) => average(curves.map((curve) => curve[i])));
    return {
      note: `Degree ${degree}: your bias² is ${bias} and your variance ${variance}`,
      series: [
        ...curves.map((y): Series => ({ label: "One fit", mark: "trace", tone: "orange", x, y })),
        { label: "Their average", mark: "curve", tone: "blue", x, y: mean },
        truthSeries(truth),
      ],
    };
  });
  return {
    title: "Many fits and their average",
    caption: `The fits to the ${fits[0].curves.length} training sets that your biasVariance was given. Bias is how far their average lies from the truth. Variance is how widely they spread about it.`,
    x: { label: "x" },
    y: FIT_AXIS,
    series: [],
    sliders: [{ label: "Degree", stops: fits.map(({ degree }) => String(degree)), start: fits.length - 1 }],
    frames,
  };
}
