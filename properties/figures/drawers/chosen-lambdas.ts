import { type Figure, shortNumber, type Table, type Tone } from "../../../harness/paper/figure.ts";
import { answersTo, type FigureContext, fieldOf, isBlank, vectorOf } from "../student.ts";
import { backdrop } from "./fit.ts";
import type { OwnData } from "./own-data.ts";
import { type Compared, withExpected } from "./series.ts";

/** A penalty, with its name if the student chose it. */
export interface Choice {
  name?: string;
  lam: number;
}

interface ChosenFits {
  data: OwnData;
  order: number;
  chosen: Choice[];
  fits: Compared[];
}

const TONES: Tone[] = ["purple", "red"];

const labelOf = ({ name, lam }: Choice): string => `${name} = ${shortNumber(lam)}`;

/** Both of the student's penalties at once, so that print and a page without sliders show them too. */
export async function chosenLambdasFigure(shown: ChosenFits, context: FigureContext): Promise<Figure[]> {
  const { data, order, chosen, fits } = shown;
  const { x } = data.scene.truth;
  const curves = chosen.flatMap((choice, i) =>
    withExpected({ label: labelOf(choice), mark: "curve", tone: TONES[i], x }, fits[i], 1),
  );
  if (curves.length === 0) return [];
  const scene = backdrop(data.scene);
  const table = await weightsTable(shown, context);
  const weights = table
    ? " The weights come from your standardize and ridgeFit: the larger λ, the smaller they are."
    : "";
  return [
    {
      title: "Your λ1 and λ2",
      caption: `The fits at M = ${order} with the penalties from your chooseLambdas. The first should follow the true function, and the second should underfit.${weights}`,
      ...scene,
      series: [...scene.series, ...curves],
      table,
    },
  ];
}

async function weightsTable(
  { data, order, chosen }: ChosenFits,
  context: FigureContext,
): Promise<Table | undefined> {
  const { x, y } = data.scene.train;
  const powers = x.map((value) => Array.from({ length: order }, (_, i) => value ** (i + 1)));
  const [scaled] = await answersTo(context, "standardize", [{ args: [powers, powers] }]);
  const rows = fieldOf(scaled, "train");
  if (!Array.isArray(rows) || rows.length !== x.length) return undefined;
  const design = rows.map((row) => [1, ...vectorOf(row, order)]);
  if (design.flat().includes(null)) return undefined;
  const probes = chosen.map(({ lam }) => ({ args: [design, y, lam] }));
  const weights = (await answersTo(context, "ridgeFit", probes)).map((w) => vectorOf(w, order + 1));
  if (weights.every(isBlank)) return undefined;
  return {
    head: ["Weight", ...chosen.map(labelOf)],
    rows: weights[0].map((_, j) => [`w[${j}]`, ...weights.map((w) => shortNumber(w[j]))]),
  };
}
