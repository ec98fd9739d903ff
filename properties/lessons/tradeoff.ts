import { column, type Lessons, TWO_ROWS } from "./cases.ts";

export const TRADEOFF = {
  generalizationGap: {
    why: "The gap tells two kinds of failure apart. High errors with a small gap call for a richer model. A wide gap calls for a simpler one, or for more data.",
    working:
      "The first model has the errors 1 and 1.25, so it is poor on both sets. The second has 0.25 and 2, so it has learnt its training rows and little else.",
    example: {
      args: [
        [1, 0.25],
        [1.25, 2],
      ],
      result: [0.25, 1.75],
    },
  },
  biasVariance: {
    why: "The expected error on new data is bias² plus variance plus noise. Bias is how far the average fit is from the truth, and variance is how much the fit changes with the training set. More freedom usually trades the first for the second.",
    working:
      "Two training sets give lines that predict 1 and 5 at a point where the truth is 2. Their mean, 3, is 1 from the truth, and each of them is 2 from that mean.",
    example: {
      args: [
        [
          { X: column(0, 1), y: [0, 1] },
          { X: column(0, 1), y: [0, 5] },
        ],
        column(1),
        [2],
        1,
      ],
      result: { biasSquared: 1, variance: 4 },
    },
    questions: [
      "How do bias² and variance change with the degree, and where is their sum lowest? Which of them would more training rows reduce?",
    ],
  },
  softThreshold: {
    why: "The absolute value has no gradient at zero, so plain gradient descent hops across zero and never lands there. This step handles the penalty exactly, and is where the lasso's zeros come from.",
    working:
      "With t = 1, the entry 3 moves to 2, and −2 to −1. The entry −0.5 would cross zero, so it stops there.",
    example: { args: [[3, -0.5, -2], 1], result: [2, 0, -1] },
  },
  lassoFit: {
    why: "Ridge's pull fades as a weight nears zero, and the lasso's does not. So the lasso sets weak weights to exactly zero, and chooses features as it fits.",
    working:
      "Here the objective is (w₀ − 2)² + (w₁ − 1)² + λ·abs(w₁). The bias is 2 for any λ. The slope is 1 − λ/2, until it reaches 0 at λ = 2 and stays there.",
    example: { args: [...TWO_ROWS, 1], result: [2, 0.5] },
    questions: [
      "Why does the lasso give exact zeros where ridge gives small weights? When would you prefer each?",
    ],
  },
  objective: {
    why: "A regularised fit is a bargain between fitting the data and keeping the weights small. Seeing the two terms apart shows which of them λ is favouring.",
    working:
      "The weights (2, 0.5) miss each target by 0.5, so the MSE is 0.25. Only the slope is charged: 2·0.5² = 0.5.",
    example: { args: [...TWO_ROWS, [2, 0.5], 2, 2], result: { dataLoss: 0.25, penalty: 0.5, total: 0.75 } },
  },
} satisfies Lessons;
