import type { Value } from "../../harness/values/shape.ts";
import { argmin, range, type Vector } from "../../reference/arrays.ts";
import { controlFor, lessonCheck } from "../checks/lessons.ts";
import { type DrawnCase, valuesCheck } from "../checks/values.ts";
import { LARGE_ERROR } from "../datasets/searches.ts";
import { complexityLadder } from "../datasets/tables.ts";
import { type Random, rounded } from "../random.ts";
import { CPU_SECONDS, ERRORS, INTEGER, listOf, parameters, type Step, TIED, TIES } from "./step.ts";

/** All different, in steps of 0.05, and sometimes all above 1. */
function errorList(random: Random, length: number): Vector {
  const floor = random.pick([0.1, 3]);
  return random
    .shuffled(range(3 * length))
    .slice(0, length)
    .map((level) => rounded(floor + 0.05 * level, 2));
}

const selectionUsesValidationOnly = lessonCheck(
  {
    id: "selection-uses-validation-only",
    title: "The choice does not move when only the training errors do.",
    hint: "Training error always favours the most flexible model, so it has no part in the choice.",
  },
  (setting) => {
    const random = setting.random("lesson");
    const complexities = complexityLadder(random, 4);
    const valErrors = random.shuffled([0.4, 0.5, 0.6, 0.7]);
    const lowestAt = (best: number, low: number, high: number): Vector =>
      range(4).map((i) => (i === best ? low : high));
    // Each candidate in turn has the lowest training error, and then the smallest gap.
    const trainings = range(4).flatMap((i) => [lowestAt(i, 0.01, 9), lowestAt(i, valErrors[i], 0.01)]);
    const labels = trainings.map((errors) => `training errors [${errors.join(", ")}]`);
    const agreeing = (best: number): Value[] => [
      lowestAt(best, 0.2, 0.8),
      lowestAt(best, 0.3, 2),
      complexities,
    ];
    return {
      calls: trainings.map((trainErrors) => [trainErrors, valErrors, complexities]),
      claims: [{ kind: "never-moves", curve: { name: "The choice", path: [], labels } }],
      control: controlFor(setting, { changing: [[]] }, () => [agreeing(1), agreeing(2)]),
    };
  },
);

function choice(
  valErrors: Vector,
  trainErrors = [0.9, 0.8, 0.7, 0.6],
  complexities = [3, 5, 7, 9],
): DrawnCase {
  return { args: [trainErrors, valErrors, complexities], traits: { [TIED]: new Set(valErrors).size < 4 } };
}

const AWKWARD_CHOICES = [
  // Sorted as text, 10.5 comes before 9.5.
  choice([12.5, 10.5, 9.5, 11.5]),
  // The error rises before it falls.
  choice([0.5, 0.9, 0.3, 0.4]),
  choice([3, 1, 2, 4].map((times) => times * LARGE_ERROR)),
  choice([0.0004, 0.0003, 0.0001, 0.0002]),
  // Zero is a value, not the lack of one.
  choice([1, 0, 2, 3]),
  choice([0.4, 0.5, 0.6, 0.7], undefined, [0, 2, 4, 6]),
  // A tie, with the lower training error on either side.
  choice([2, 1, 1, 3]),
  choice([2, 1, 1, 3], [0.9, 0.6, 0.7, 0.8]),
];

export const selectFinalModel: Step = {
  name: "selectFinalModel",
  parameters: parameters({ trainErrors: ERRORS, valErrors: ERRORS, complexities: listOf(INTEGER) }),
  returns: INTEGER,
  summary: "The entry of `complexities` with the lowest validation error.",
  details: [
    "The three lists have one entry for each candidate. Return its complexity, not its position.",
    TIES,
  ],
  cpuSeconds: CPU_SECONDS.direct,
  checks: [
    valuesCheck({
      title: "The result is the complexity with the lowest validation error.",
      hint: "Find where the validation error is lowest, and return the complexity that stands there.",
      sizes: { candidates: [2, 8], tie: [0, 1], best: [0, 7], ordered: [0, 1] },
      corners: [
        { candidates: 1 },
        { candidates: 5, best: 0, tie: 0 },
        { candidates: 6, best: 5, tie: 0 },
        { candidates: 7, best: 4, tie: 0 },
        { candidates: 5, best: 1, tie: 1, ordered: 1 },
        { candidates: 4, best: 2, tie: 1, ordered: 0 },
      ],
      count: 6,
      draw({ candidates, tie, best, ordered }, random) {
        const valErrors = errorList(random, candidates);
        const winner = best % candidates;
        if (argmin(valErrors) !== winner) return undefined;
        const tied = tie === 1 && winner < candidates - 1;
        if (tied) valErrors[random.integer(winner + 1, candidates - 1)] = valErrors[winner];
        const ladder = complexityLadder(random, candidates);
        const args = [errorList(random, candidates), valErrors, ordered ? ladder : ladder.toReversed()];
        return { args, traits: { [TIED]: tied } };
      },
      extra: () => AWKWARD_CHOICES,
      exposeMistakes: true,
    }),
    selectionUsesValidationOnly,
  ],
};
