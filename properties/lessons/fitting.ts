import { column, type Lessons, THREE_POINTS, TWO_POINTS, TWO_ROWS } from "./cases.ts";

const DESIGN = [
  [
    [1, 0],
    [1, 1],
    [1, 2],
  ],
  [1, 3, 2],
];

export const FITTING = {
  polynomialFeatures: {
    why: "A linear model can draw only a straight line through its inputs. Give it the powers of x as further inputs, and the same solver draws curves. The degree then sets how much the model can bend.",
    working: "The row (2, 3) at degree 2 keeps its two entries, and then gains their squares, 4 and 9.",
    example: { args: [[[2, 3]], 2], result: [[2, 3, 4, 9]] },
  },
  addBiasColumn: {
    why: "Without a constant term, every fit must pass through the origin. A column of ones makes the intercept one more weight, so that a single matrix product gives all the predictions.",
    working: "The row (5) becomes (1, 5), so the weights (b, m) predict b + 5m for it.",
    example: {
      args: [column(5, 7)],
      result: [
        [1, 5],
        [1, 7],
      ],
    },
  },
  closedFormFit: {
    why: "The squared error is a bowl in the weights, and its gradient is zero where `XᵀX·w = Xᵀy`. Solving that gives the best fit at once, so any poor result later is the model's doing and not an optimiser's.",
    working:
      "For the points (0, 1), (1, 3) and (2, 2), XᵀX has the rows (3, 3) and (3, 5), and Xᵀy is (6, 7). The solution is the line 1.5 + 0.5x.",
    example: { args: DESIGN, result: [1.5, 0.5] },
  },
  mseLoss: {
    why: "Every comparison of models comes down to this number. It is a mean and not a sum, so that errors on a small training set and a large validation set can be compared.",
    working:
      "The line 1.5 + 0.5x predicts 1.5, 2 and 2.5 where the targets are 1, 3 and 2. The squared residuals are 0.25, 1 and 0.25, and their mean is 0.5.",
    example: { args: [...DESIGN, [1.5, 0.5]], result: 0.5 },
  },
  sweepPolynomialComplexity: {
    why: "A higher degree can do all that a lower one can, so the training error never rises. Only rows that the fit has not seen show when it stops learning the signal and starts learning the noise.",
    working:
      "Fit (0, 1), (1, 3) and (2, 2), and hold out (3, 4). The line has a training MSE of 0.5, and predicts 3 there. The parabola passes through all three points, and predicts −2.",
    example: {
      args: [...THREE_POINTS, column(3), [4], 2],
      result: { trainErrors: [0.5, 0], valErrors: [1, 36] },
    },
    questions: [
      "At which degrees does your model underfit, and at which does it overfit? How do the two error curves show each, and why could the training error alone not tell you?",
    ],
  },
  sweepOrders: {
    why: "This is overfitting in one plot. Each further order lowers the training error, until the curve passes through every point. The validation error falls only while the new freedom goes to the signal.",
    working:
      "Fit (0, 1), (1, 3) and (2, 2), and hold out (3, 4). There the constant predicts 2, the line 3 and the parabola −2. So the parabola has no training error, and the worst validation error, 36.",
    example: {
      args: [...THREE_POINTS, column(3), [4], 2],
      result: { trainErrors: [0.667, 0.5, 0], valErrors: [4, 1, 36] },
    },
    questions: [
      "Which orders underfit your data, which overfit, and which would you choose? Point to the fitted curves and to both errors.",
      "Why does the training error never rise with the order, and what would more training points do to the two curves?",
    ],
  },
  ridgeFit: {
    why: "An overfitted curve has huge weights that nearly cancel. Charging for their size buys a steadier fit for a little more training error. The bias is free, so that adding a constant to every target only shifts the fit.",
    working:
      "Solve `(XᵀX + λD)·w = Xᵀy`, where D is the identity with a 0 in its first place. Here XᵀX is twice the identity and Xᵀy is (4, 2). With λ = 2 the bias stays 4/2, and the slope shrinks from 2/2 to 2/4.",
    example: { args: [...TWO_ROWS, 2], result: [2, 0.5] },
  },
  standardize: {
    why: "Ridge charges every weight alike, which is fair only when the columns have one scale. The mean and deviation are part of the model, so they come from the training rows alone. Taking them from held-out rows is a leak.",
    working:
      "The training values 0 and 4 have mean 2 and deviation 2, so they become −1 and 1. The other value, 8, uses the same two numbers: (8 − 2)/2 = 3.",
    example: { args: [column(0, 4), column(8)], result: { train: column(-1, 1), other: column(3) } },
    questions: [
      "Why must the scaling come from the training rows alone? What would the validation error no longer measure if it did not?",
    ],
  },
  predictPolynomial: {
    why: "A model is the whole chain from raw input to prediction. New rows must go through the very powers, scaling and weights that the training rows produced, or the weights mean nothing for them.",
    working:
      "The inputs 0 and 4 scale to −1 and 1, where ridge with λ = 2 gives the weights (2, 0.5). The new input 8 scales to 3, so its prediction is 2 + 0.5·3.",
    example: { args: [...TWO_POINTS, column(8), 1, 2], result: [3.5] },
  },
  sweepLambda: {
    why: "λ is a second way to set a model's complexity, and it runs the other way: a small one overfits, and a large one flattens the fit. The penalty only steers the fitting, so it has no place in the reported errors.",
    working:
      "With λ = 0 the line passes through (0, 1) and (4, 3), and predicts 5 at the held-out point (8, 3). With λ = 2 it misses each training point by 0.5, and predicts 3.5 there.",
    example: {
      args: [...TWO_POINTS, column(8), [3], 1, [0, 2]],
      result: { trainErrors: [0, 0.25], valErrors: [4, 0.25] },
    },
    questions: [
      "How do the training and validation errors change as λ grows, and why? How does raising λ compare with lowering the degree?",
    ],
  },
  generateData: {
    why: "With data that you made, you know the true function and the noise, so you can tell which of them a fit has learnt. A seed lets you, and your reader, repeat the experiment.",
    working:
      "Three points lie at 0, 0.5 and 1, where the true function is 1 each time. Each target is that plus noise of deviation √0.0625 = 0.25. Your generator will draw other noise.",
    example: { args: [3, 0], result: { X: [[0], [0.5], [1]], y: [0.871, 1.199, 0.444] }, varies: true },
  },
  noiseFloor: {
    why: "Even the true function misses noisy targets. Its error is the level that a good fit approaches on new data, and a training error far below it means that the fit has learnt the noise.",
    working:
      "The true function is 1 at x = 0 and −1 at x = 0.25. The targets 1.5 and −1 are off by 0.5 and 0, so the mean square is 0.125.",
    example: { args: [column(0, 0.25), [1.5, -1]], result: 0.125 },
    questions: [
      "Where does your training error fall below the noise floor, and what does that say about those fits? Why can the validation error not be expected to do the same?",
    ],
  },
  chooseLambdas: {
    why: "Regularisation has two ways to go wrong. Too little leaves the overfitting, and too much wipes out the signal. The useful values lie many powers of ten apart, so search on a logarithmic grid.",
    working:
      "Try each power of ten from 1e-10 to 100, and keep the one with the lowest validation MSE as `lambda1`. At 100 the fit is nearly flat, so that will do as `lambda2`.",
    example: {
      args: [column(0, 0.25, 0.5, 0.75, 1), [1, -1, 1, -1, 1], column(0.25, 0.5), [-0.8, 0.8]],
      result: { lambda1: 0.001, lambda2: 100 },
      varies: true,
    },
    questions: [
      "Which two values of λ did you choose, and how? Describe the fitted curve at each, beside the curve with no penalty.",
    ],
  },
} satisfies Lessons;
