import { Matrix, solve } from "ml-matrix";
import { shortNumber } from "../../../harness/paper/figure.ts";
import { total } from "../../../harness/values/numbers.ts";
import type { Curve } from "../plots/curves.ts";
import { type Experiment, ROLE_NAMES, type Role } from "../plots/experiment.ts";
import { trueValues } from "../plots/points.ts";
import { evenGrid, largestGap, sorted } from "../plots/traces.ts";
import { decimal, formula, type Settings } from "../settings.ts";
import { type Conclusion, NO_VALIDATION_SET, overlayOn, RIGHT, undecided, wrong } from "./conclusion.ts";

/** In standard deviations. Chance reaches the first once in 5,000 draws, and the second once in 2 million. */
const [ODD, WRONG] = [3.7, 5];

/** A mean of squared standard normals, as a standard normal itself (Wilson and Hilferty). */
function surprise(meanSquare: number, count: number): number {
  const variance = 2 / (9 * count);
  return (Math.cbrt(meanSquare) - 1 + variance) / Math.sqrt(variance);
}

/** Splits what the true function leaves over into a shift or a wave, which is not noise, and the rest. */
function leftOver(settings: Settings, { x, y }: Curve) {
  const residuals = trueValues(settings, x).map((value, i) => y[i] - value);
  const quarterOn = trueValues({ ...settings, phase: settings.phase + Math.PI / 2 }, x);
  const waves = new Matrix([x.map(() => 1), trueValues(settings, x), quarterOn]).transpose();
  const pattern = waves.mmul(solve(waves, Matrix.columnVector(residuals), true)).to1DArray();
  const count = x.length - waves.columns;
  const variance = total(residuals.map((value, i) => (value - pattern[i]) ** 2)) / count;
  const strength = total(pattern.map((value) => value ** 2)) / waves.columns;
  return {
    /** How far the rest is from noise of this deviation, and the pattern from what such noise leaves. */
    oddity: (deviation: number): number => Math.abs(surprise(variance / deviation ** 2, count)),
    drift: (deviation: number): number =>
      surprise(strength / Math.max(variance, deviation ** 2), waves.columns),
    variance,
  };
}

function judgeSet(settings: Settings, role: Role, set: Curve): Conclusion {
  const { noise, [role]: size } = settings;
  const name = `The ${ROLE_NAMES[role]} points`;
  const { x } = sorted(set);
  if (x.length !== size) return wrong(`${name} number ${x.length}, where ${size} are asked for.`);
  if (largestGap(x, evenGrid(size)) > 0.25 / (size - 1)) {
    const [first, second, last] = [x[0], x[1], x[size - 1]].map(shortNumber);
    return wrong(`${name} are not evenly spaced from 0 to 1: they lie at ${first}, ${second}, …, ${last}.`);
  }

  const grid = evenGrid(100);
  const truth = trueValues(settings, grid);
  const [above, below] = [2 * noise, -2 * noise].map((shift) => truth.map((value) => value + shift));
  const overlay = overlayOn(set, "About 19 points in 20 belong between the two outer curves.", [
    { label: "True function", x: grid, y: truth },
    { label: "Two deviations either side", x: [...grid, 1, ...grid], y: [...above, Number.NaN, ...below] },
  ]);
  const { variance, oddity, drift } = leftOver(settings, set);
  const astray = `${name} do not follow ${formula(settings)}.`;
  if (drift(noise) > WRONG) return wrong(astray, { overlay });

  const found = variance < 1e-12 ? "no noise" : `noise of deviation ${shortNumber(Math.sqrt(variance))}`;
  const scatter = `${name} have ${found}, where the deviation should be ${decimal(noise)}.`;
  if (oddity(noise) > WRONG) {
    const isVariance = Math.max(oddity(noise ** 2), drift(noise ** 2)) < ODD;
    return wrong(scatter, { overlay, mistakes: isVariance ? ["variance-for-deviation"] : [] });
  }
  if (Math.max(drift(noise), oddity(noise)) <= ODD) return RIGHT;
  return undecided(`${drift(noise) > ODD ? astray : scatter} That is rare by chance, but possible.`);
}

export function judgeData({ drawing: { settings }, train, validation }: Experiment): Conclusion {
  // The larger set says more about what is wrong.
  const conclusions = [
    validation ? judgeSet(settings, "validation", validation) : NO_VALIDATION_SET,
    judgeSet(settings, "train", train),
  ];
  return (
    conclusions.find(({ status }) => status === "wrong") ??
    conclusions.find(({ status }) => status === "undecided") ??
    RIGHT
  );
}
