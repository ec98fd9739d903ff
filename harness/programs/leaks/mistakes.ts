/** In the order in which they are looked for. The first that applies is named. */
export const LEAKS = {
  "trains-on-test-rows": {
    diagnosis: "The final model is trained on test rows.",
    hint: "Split first. Fit on the training rows alone, and resample or copy rows only after the split.",
  },
  "selects-on-test-rows": {
    diagnosis: "The test rows choose the final model or its settings, so their score flatters it.",
    hint: "Choose by cross-validation on the training rows, or on a separate validation set. Score the test rows once, at the end.",
  },
  "preprocessing-on-test-rows": {
    diagnosis: "The features are prepared with the help of the test rows.",
    hint: "Take every mean, scale, fill value and choice of features from the training rows, and apply those same ones to the test rows.",
  },
} as const;

export type LeakId = keyof typeof LEAKS;
