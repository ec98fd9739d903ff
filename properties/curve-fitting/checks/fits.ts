import type { Curve } from "../plots/curves.ts";
import type { Experiment } from "../plots/experiment.ts";
import { LEAST_SQUARES, type Method, WRONG_FITS } from "../plots/methods.ts";
import { conditionOf } from "../plots/model.ts";
import { evenGrid, sharePanel } from "../plots/traces.ts";
import { type Conclusion, type Fault, figureOf, overlayOn, RIGHT, undecided, wrong } from "./conclusion.ts";

/** Past this condition number, single precision or a tiny λ "for stability" shows in a fit. */
const DELICATE = 1e3;

const isDelicate = ({ train }: Experiment, order: number): boolean => conditionOf(train.x, order) > DELICATE;

/** The drawn polynomials that share their axes with the data, or with one of these curves. */
export function polynomialsBeside({ drawing, train, validation }: Experiment, known: Curve[]): Curve[] {
  const anchors = [train, ...(validation ? [validation] : []), ...known];
  return drawing.curves.filter(
    (curve) => curve.degree !== undefined && anchors.some((anchor) => sharePanel(anchor, curve)),
  );
}

function faultIn(experiment: Experiment, order: number, curve: Curve, { mistakes }: Method): Fault {
  const x = evenGrid(100);
  const expected = {
    label: `Expected fit of order ${order}`,
    x,
    y: experiment.model(order, LEAST_SQUARES).at(x)(0),
  };
  return wrong(
    `The curve of order ${order} in ${figureOf(curve)} is not the least-squares fit to your training points.`,
    { mistakes, overlay: overlayOn(curve, "The least-squares fit to your own training points.", [expected]) },
  );
}

/** Of several wrong fits, one of middling order shows the fault best. */
const clearest = <Item extends { order: number }>(items: Item[]): Item =>
  items.findLast(({ order }) => order <= 3) ?? items[0];

/** `ridges` are the curves known to be something else. */
export function judgeFits(experiment: Experiment, ridges: Curve[]): Conclusion {
  const right = experiment.orders.map((order) => experiment.fitsOf(order));
  const missing = experiment.orders.filter((order) => right[order].length === 0);
  if (missing.length === 0) return RIGHT;

  const known = [...right.flat(), ...ridges];
  for (const method of WRONG_FITS) {
    const found = missing.flatMap((order) =>
      experiment
        .fitsOf(order, method)
        .filter((curve) => !known.includes(curve))
        .slice(0, 1)
        .map((curve) => ({ order, curve })),
    );
    if (found.length < Math.max(2, missing.length / 2)) continue;
    const { order, curve } = clearest(found);
    return faultIn(experiment, order, curve, method);
  }

  // A line at zero is often only an axis.
  const unknown = polynomialsBeside(experiment, known).filter(
    (curve) => !known.includes(curve) && curve.y.some((y) => y !== 0),
  );
  const wrongFits = missing.flatMap((order) => {
    const curve = unknown.find(({ degree }) => degree === order);
    return curve ? [{ order, curve }] : [];
  });
  const orders = `order${missing.length > 1 ? "s" : ""} ${missing.join(", ")}`;
  if (wrongFits.length === 0) return undecided(`No least-squares fit was found in the plots for ${orders}.`);
  if (wrongFits.every(({ order }) => isDelicate(experiment, order))) {
    return undecided(`The fits differ from least squares only at ${orders}, as an inexact solver's would.`);
  }
  const { order, curve } = clearest(wrongFits);
  return faultIn(experiment, order, curve, LEAST_SQUARES);
}
