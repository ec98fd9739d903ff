import { type Figure, type Series, shortNumber } from "../../../harness/paper/figure.ts";
import { average } from "../../../harness/values/numbers.ts";
import { answersTo, entryOf, type FigureContext, isComplete, vectorOf } from "../student.ts";

/** Which units survive each training pass. Any generator is right, so nothing is expected. */
export interface DropoutPlan {
  kind: "dropout";
  units: number;
  p: number;
  /** One for each pass. */
  seeds: number[];
}

export async function drawDropout(
  { units, p, seeds }: DropoutPlan,
  context: FigureContext,
): Promise<Figure[]> {
  const ones = [Array<number>(units).fill(1)];
  const probes = seeds.map((seed) => ({ args: [ones, p, true, seed] }));
  const answers = await answersTo(context, "dropout", probes);
  const outputs = answers.flatMap((answer) => vectorOf(entryOf(answer, 0), units));
  if (!isComplete(outputs)) return [];
  const cells = (dropped: boolean): Pick<Series, "x" | "y"> => {
    const places = [...outputs.keys()].filter((i) => (outputs[i] === 0) === dropped);
    return { x: places.map((i) => (i % units) + 1), y: places.map((i) => Math.floor(i / units) + 1) };
  };
  const share = Math.round((100 * cells(true).x.length) / outputs.length);
  return [
    {
      title: "Dropout's masks",
      caption: `From your dropout on a layer of ones, with p = ${p} and a new seed for each pass. It dropped ${share}% of the units. The outputs average ${shortNumber(average(outputs))}; rescaling the survivors should keep that near 1.`,
      x: { label: "Unit" },
      y: { label: "Training pass" },
      series: [
        { label: "Kept", mark: "points", tone: "green", ...cells(false) },
        { label: "Dropped", mark: "points", tone: "grey", ...cells(true) },
      ],
    },
  ];
}
