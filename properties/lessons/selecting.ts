import { column, DATA, type Lessons, THREE_POINTS } from "./cases.ts";

const EACH_ROW = [[0], [1], [2]];

export const SELECTING = {
  splitDataset: {
    why: "Three jobs need three sets: training rows fit the weights, validation rows choose between models, and test rows judge that choice. Data often arrive sorted, so shuffle first, or the sets will differ in kind.",
    working:
      "Shuffle the row numbers once, and cut that list in three. Index X and y with the same numbers, so that here each target stays ten times its input. Your generator will give another order.",
    example: {
      args: [column(1, 2, 3, 4), [10, 20, 30, 40], 1, 1, 0],
      result: {
        train: { X: [[4], [2]], y: [40, 20] },
        val: { X: [[1]], y: [10] },
        test: { X: [[3]], y: [30] },
      },
      varies: true,
    },
  },
  selectFinalModel: {
    why: "The training error nearly always favours the most complex candidate, so it cannot choose one. The validation error estimates what you care about, which is the error on new rows.",
    working:
      "The training error is lowest at complexity 16. The validation error is lowest, at 0.4, for the second candidate, whose complexity is 4.",
    example: {
      args: [
        [0.9, 0.3, 0.1],
        [1, 0.4, 0.7],
        [1, 4, 16],
      ],
      result: 4,
    },
  },
  selectModel: {
    why: "The best λ depends on the degree, so the two are searched together. Every look at the test set lets it steer your choice, and a set that has steered the choice can no longer judge it.",
    working:
      "At degree 1, λ = 0 predicts 5 for the validation target 3, and λ = 2 predicts 3.5. The errors are 4 and 0.25, so λ = 2 wins. The test row plays no part.",
    example: { args: [DATA, [1], [0, 2]], result: { degree: 1, lam: 2, valError: 0.25 } },
  },
  finalCheck: {
    why: "The winner's validation error is the lowest of many noisy numbers, so it tends to flatter. One score on untouched rows, after every choice is made, is the number to report.",
    working:
      "The chosen model has the weights (2, 0.5). The test input 6 scales to 2, so it predicts 3 where the target is 4.",
    example: { args: [DATA, 1, 2], result: 1 },
    questions: [
      "Why does the chosen model's test error tend to be above its validation error? What would be lost if you changed the model after seeing it?",
    ],
  },
  kFoldIndices: {
    why: "One small validation set gives a noisy estimate, and its rows are never trained on. With k folds, every row is held out once and trained on k − 1 times.",
    working:
      "Five rows do not divide into two equal folds, so one fold takes three and the other two. No row is left over. Your generator will give another order.",
    example: {
      args: [5, 2, 0],
      result: [
        [4, 3, 1],
        [0, 2],
      ],
      varies: true,
    },
    questions: ["What do you gain and what do you pay as k grows from 2 to the number of rows?"],
  },
  crossValidate: {
    why: "Each fold rehearses meeting new data, so all that is learnt, the scaling included, must be learnt again without that fold. The spread of the errors shows how far to trust their mean.",
    working:
      "Hold out each of (0, 1), (1, 3) and (2, 2) in turn. The line through the other two predicts 4, 1.5 and 5, which miss by 3, 1.5 and 3.",
    example: { args: [...THREE_POINTS, EACH_ROW, 1, 0], result: [9, 2.25, 9] },
  },
  selectLambda: {
    why: "Scoring every λ on the same folds makes the comparison fair, since the luck of the split is then the same for all of them.",
    working:
      "On the points (0, 1), (1, 3) and (2, 2), λ = 0 has the fold errors 9, 2.25 and 9. λ = 2 halves each slope, which gives about 5.06, 2.25 and 2.25, and so the lower mean.",
    example: { args: [...THREE_POINTS, EACH_ROW, 1, [0, 2]], result: 2 },
  },
  oneStandardErrorRule: {
    why: "The lowest mean error is partly luck. When the folds cannot tell two models apart, the simpler one is the safer choice.",
    working:
      "The means are 6, 3.4 and 3. The best row, (2, 4), has a sample deviation of √2, and so a standard error of 1. The simplest model with a mean of at most 4 is the second.",
    example: {
      args: [
        [
          [5, 7],
          [3, 3.8],
          [2, 4],
        ],
        [1, 2, 3],
      ],
      result: 2,
    },
    questions: [
      "When does the one-standard-error rule choose another model than the lowest mean does, and what do you give up by following it?",
    ],
  },
  screenedCrossValidate: {
    why: "Among many columns of pure noise, a few will match the targets by chance. Picking them on all the rows lets the held-out rows help, and the model then seems to predict noise. Choosing features is part of fitting.",
    working:
      "The last three rows follow column 1 exactly, so that is kept when the first three are held out. The first three follow column 0. Each rule fails on the rows that it did not see.",
    example: {
      args: [
        [
          [0, 1],
          [1, 0],
          [2, 1],
          [3, 0],
          [4, 1],
          [5, 0],
        ],
        [0, 1, 2, 3, 5, 3],
        [
          [0, 1, 2],
          [3, 4, 5],
        ],
        1,
      ],
      result: [12.667, 1.667],
    },
    questions: [
      "If the targets are pure noise, what error should cross-validation report? Why does screening before the split report less?",
    ],
  },
} satisfies Lessons;
