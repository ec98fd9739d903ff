import type { CheckPaper, StepBrief } from "../../harness/paper/paper.ts";
import { decimal, formula, type Settings } from "./settings.ts";

/** λ1 may have this many times the lowest validation error, and λ2 needs this many times λ1's. */
export const [GOOD_FIT, UNDERFIT] = [3, 1.5];

export const CHECKS = {
  data: {
    title: "Both sets are evenly spaced on [0, 1], and are the true function plus noise of the right size.",
    hint: "Generators take a standard deviation, not a variance. The last point is at x = 1.",
  },
  fits: {
    title: "The least-squares fit of each order from 0 is drawn.",
    hint: "The fit of order M has M + 1 weights, and is fitted to the training points alone.",
  },
  "error-curves": {
    title: "Training and validation error are drawn over the order.",
    hint: "Score the same weights on each set, and divide by the size of that set.",
  },
  "noise-floor": {
    title: "A horizontal line shows the true function's error on the validation set, in the same measure.",
    hint: "Score the true function exactly as you score a fit.",
  },
  "ridge-fits": {
    title:
      "Two ridge fits of the top order on standardised features are drawn: one fits well, and one underfits.",
    hint: "Standardise each power of x. Read both values of λ off your plot of the errors over λ.",
  },
  "lambda-curve": {
    title: "Both errors are drawn over λ, with no penalty in them.",
    hint: "For each λ, fit once on the training points, and score those weights on both sets.",
  },
  "scaler-fit-on-train-only": {
    title: "The ridge fits and their errors use the training set's mean and deviation throughout.",
    hint: "Compute each feature's mean and deviation once, from the training points, and reuse them for every other x.",
  },
} satisfies Record<string, Pick<CheckPaper, "title" | "hint">>;

export type CheckId = keyof typeof CHECKS;

export const CHECK_IDS = Object.keys(CHECKS) as CheckId[];

/** The assignment, as the handout sets it. */
export function briefFor(settings: Settings): Pick<StepBrief, "summary" | "details"> {
  const { noise, train, validation, maxOrder } = settings;
  return {
    summary: `Fit polynomials to noisy samples of the true function \`${formula(settings)}\`, watch them overfit, and cure that with ridge regression.`,
    details: [
      `**Data.** Make ${train} training points and ${validation} validation points, each set evenly spaced on [0, 1] with both ends included. A target is the true function plus Gaussian noise of variance ${decimal(noise ** 2)}. Seed the generator with the last four digits of your student number, and keep the same two sets throughout.`,
      `**Fits.** For each order M from 0 to ${maxOrder}, fit a polynomial to the training points by least squares. Plot each fit against x, with both sets of points and the true function.`,
      "**Errors.** Plot the training and the validation error against M. Use the mean squared error (MSE), half of it or its root, or the logarithm of one of these, and keep to one measure.",
      "**Noise floor.** On that plot, draw a horizontal line at the true function's error on the validation set, in the same measure.",
      `**Ridge.** For M = ${maxOrder}, standardise each feature x, x², … with the training set's mean and deviation, and fit with a penalty of λ times the sum of the squared weights. The bias may be penalised or not, and λ may have any scale. Plot both errors, with no penalty in them, against λ over many powers of ten.`,
      `**Two values of λ.** Choose λ1, which removes the overfitting: its validation MSE is at most ${GOOD_FIT} times the lowest that any λ gives. Choose a larger λ2, which underfits: its validation MSE is at least ${UNDERFIT} times that of λ1. Plot both fits as you plotted the others.`,
      "Labels, titles, colours, layout and the order of the plots are your choice. Rounding makes sound solvers disagree at the highest orders and for λ below 1e-12, so fits and errors there are not checked.",
    ],
  };
}
