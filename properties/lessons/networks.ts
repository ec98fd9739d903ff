import { column, type Lessons } from "./cases.ts";

const NET = { W1: [[1]], b1: [-1], W2: [2], b2: 1 };

export const NETWORKS = {
  initSmallNetwork: {
    why: "Hidden units that start alike get the same gradient, and stay alike for ever. Random weights let each learn something of its own, and small ones keep tanh away from its flat ends.",
    working:
      "With one feature and two hidden units, `W1` is 1×2, and `b1` and `W2` have two entries each. The two columns of `W1` differ. Your generator will draw other weights.",
    example: {
      args: [1, 2, 0],
      result: { W1: [[-0.517, 0.797]], b1: [-2.222, 0.506], W2: [0.251, -0.124], b2: 0 },
      varies: true,
    },
  },
  networkLoss: {
    why: "A network learns its features, where a polynomial's are fixed. Scoring it by the same MSE lets you compare the two, and gives you a function to test your gradients against.",
    working:
      "This network predicts 2·tanh(x − 1) + 1, which is 1 at x = 1 and about 2.523 at x = 2. The squared residuals are 4 and about 0.274.",
    example: { args: [column(1, 2), [3, 2], NET], result: 2.137 },
  },
  networkGradients: {
    why: "No formula gives a network's best weights, so training follows the gradient. The chain rule finds all of it in one pass backwards. To test yours, nudge one weight and watch the loss.",
    working:
      "At x = 1 the hidden unit gives tanh(0) = 0, and the prediction is 1. The loss changes by 2·(1 − 3) = −4 for each unit of prediction, which is the gradient of `b2`. Back through `W2` = 2 and the slope 1 − tanh² = 1, that becomes −8.",
    example: { args: [column(1), [3], NET], result: { W1: [[-8]], b1: [-8], W2: [0], b2: -4 } },
  },
  sweepNetworkWidth: {
    why: "Width is to a network what degree is to a polynomial. The same two error curves show whether a model has too little freedom or too much, whatever kind of model it is.",
    working:
      "With the gradients (−8, −8, 0, −4) and a rate of 0.05, one step gives 2·tanh(1.4x − 0.6) + 1.2. That is about 2.528 at the training point, and 0.126 at the validation point.",
    example: {
      args: [column(1), [3], column(0), [0], [NET], 1, 0.05],
      result: { trainErrors: [0.223], valErrors: [0.016] },
    },
    questions: [
      "How do the error curves over width compare with those over degree? What besides the width limits how closely a network fits its training rows?",
    ],
  },
  dropout: {
    why: "A unit that may vanish at any step cannot be leant on, so the network spreads what it learns. Scaling up the survivors keeps each activation's mean, so nothing need change at prediction time.",
    working:
      "With p = 0.5, an entry of 3 becomes 0 or 6, each half of the time, so its mean is still 3. Your generator will drop other entries.",
    example: { args: [[[1, 2, 3, 4]], 0.5, true, 0], result: [[0, 4, 6, 0]], varies: true },
    questions: ["What would happen to a network's predictions if dropout did not rescale while training?"],
  },
} satisfies Lessons;
