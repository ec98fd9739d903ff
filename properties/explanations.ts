/** The catalogue of known mistakes, in words. Each says what is wrong, and none gives the solution. */
export const EXPLANATIONS = {
  "powers-off-by-one":
    "The powers are off by one: one is missing, repeated, or one too many. Check where your loop over the degrees starts and stops.",
  "powers-interleaved":
    "The powers are grouped by column. They belong in blocks: every column to the power 1, then every column squared, and so on.",
  "powers-descending":
    "The powers go down from left to right. They belong in rising order, with the power 1 first.",
  "first-column-only":
    "Only the first column of X is used, so it goes wrong only when X has more than one column. Every column needs its powers.",
  "held-out-not-raised":
    "The held-out rows are never raised to the powers. They need the same features as the training rows.",
  "bias-column-last": "The column of ones is at the end. It belongs in front, as column 0.",
  "half-mse": "The error is half the MSE. Some books put a factor ½ in the loss, but this lab does not.",
  "rmse-for-mse":
    "The error is the square root of the MSE. This lab asks for the mean of the squares itself.",
  "sum-for-mean":
    "The terms are added up but not divided by their number, so the result grows with the size of the data.",
  "broadcast-residuals":
    "Every prediction is compared with every target. That happens when a column of shape (n, 1) meets a flat vector of shape (n,) and the difference becomes n×n.",
  "absolute-for-squared": "The error averages the absolute residuals. This lab averages their squares.",
  "mean-before-square":
    "The residuals are averaged first and squared afterwards, so errors of opposite sign cancel each other.",
  "scores-wrong-rows": "The error is measured on another split than the one that this step asks about.",
  "wrong-divisor":
    "The squared residuals are not divided by their own number. Each set's error is a mean over that set.",
  "bias-missing":
    "The model has no bias. The column of ones was left out, or was standardised into a column of zeros.",
  "scaled-before-powers":
    "x is standardised and then raised to the powers, so the features themselves are not standardised. Take the powers first.",
  "ridge-of-lower-order": "The ridge fit is of a lower order than the one that this lab asks for.",
  "penalty-missing": "λ has no effect: the result is that of a fit with no penalty.",
  "curves-swapped": "The training and validation errors have changed places.",
  "ridge-penalises-bias": "The penalty includes the bias. Column 0 is the bias, and is never penalised.",
  "ridge-lambda-scaled":
    "The penalty has the wrong strength: λ is rescaled on its way into the fit. In this lab, λ itself weighs the squared weights against the sum of squared residuals.",
  "penalty-in-error":
    "The reported error includes the penalty. The penalty only steers the fit; models are compared on plain MSE.",
  "sample-deviation":
    "The spread divides by n − 1. This lab divides by n, and several libraries must be told to do that.",
  "variance-for-deviation":
    "A variance stands where a standard deviation belongs. The deviation is the square root of the variance.",
  "scaling-skipped": "The features reach the fit unscaled, so the penalty bears unevenly on the powers.",
  "held-out-unscaled": "The model is fitted on scaled features but predicts from raw ones.",
  "scaler-fit-on-all":
    "The scaler's mean and deviation are computed with the held-out rows included, so those rows leak into the fit. Only training rows may supply the statistics.",
  "scaler-refit":
    "The held-out rows are scaled with their own mean and deviation. They must go through the same scaling as the training rows.",
  "selects-on-training-error":
    "It goes by the training error, which always favours the most flexible model. Judge a model on rows that its fit has not seen.",
  "picks-the-worst": "It picks the candidate with the highest error, and not the lowest.",
  "returns-index": "It returns the winner's position in the list, not the winning value itself.",
  "ties-go-last": "On a tie it takes the last candidate. Ties go to the one listed first.",
  "fits-on-held-out-rows": "The model is fitted on held-out rows as well as the training rows.",
  "symmetric-initialisation":
    "All hidden units start out the same, so they compute the same feature and the network is no better than one unit.",
  "tanh-slope-missing": "The gradient passes through the hidden layer without the slope of tanh.",
  "splits-overlap": "The splits share rows, so the model would be scored on data that it has already seen.",
  "targets-misaligned": "The rows and the targets are put in different orders, so rows lose their targets.",
  "not-shuffled": "A part is cut from the rows in their original order. Shuffle all the rows first.",
  "seed-ignored": "The randomness must come from the seed, and from nothing else.",
  "folds-drop-leftovers":
    "When k does not divide n, the leftover rows end up in no fold, so they are never validated.",
  "folds-weighted-by-size":
    "Larger folds count for more than smaller ones, as when squared errors are summed or pooled. Each fold's MSE should have the same weight.",
  "deviation-for-standard-error":
    "The band is one standard deviation of the fold errors wide. The standard error of their mean is narrower, and shrinks with the number of folds.",
  "band-across-candidates":
    "The band comes from the spread of the candidates' mean errors. It should come from the spread of the best candidate's errors over the folds.",
  "one-standard-error-ignored":
    "It returns the model with the lowest mean error, even when a simpler one lies within a standard error of it.",
  "screening-outside-folds":
    "The columns are chosen with the held-out rows included, which makes even pure noise look predictable. Each fold must choose from its own training rows.",
  "screening-keeps-weakest":
    "The columns that are kept are the least correlated ones. A sort goes from low to high unless it is told otherwise.",
  "screening-keeps-sign":
    "The columns are ranked by signed correlation, so strong negative ones are passed over.",
  "lasso-lambda-scaled":
    "The weights are the lasso solution for another λ. Check the factor between your loss and the MSE, and that the threshold is scaled as the gradient step is.",
  "stops-after-one-step":
    "The weights are those after a single step from zero. Check that the loop stops only when the change is small, and that the old and the new weights are not the same array.",
  "norm-ignored": "The penalty uses the same power of the weights whatever `norm` asks for.",
  "hard-threshold": "Small entries become zero, but large ones are left as they are instead of being shrunk.",
  "dropout-not-rescaled":
    "The kept entries are not scaled up during training. Inverted dropout does all of its scaling then, so that the expected value stays the same.",
  "dropout-keeps-with-p": "It keeps entries with probability p, but p is the probability of dropping one.",
} as const;

export type MistakeId = keyof typeof EXPLANATIONS;
