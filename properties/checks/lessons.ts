import { numbersIn, type Path, valueAt, withValueAt } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { mean, range } from "../../reference/arrays.ts";
import { drawWave } from "../datasets/curves.ts";
import { hasClearWinner } from "../datasets/tables.ts";
import { type Control, callsOf, tellsApart } from "../judges/control.ts";
import type { Claim, Curve, LessonQuestion } from "../judges/lessons.ts";
import { certified, type Random, rounded } from "../random.ts";
import { solve } from "../solve.ts";
import type { Check, Setting } from "./check.ts";

export type Lesson = Omit<LessonQuestion, "judge">;

export function lessonCheck(about: Omit<Check, "set">, set: (setting: Setting) => Lesson): Check {
  return { ...about, set: (setting) => ({ judge: "lesson", ...set(setting) }) };
}

const CLEAR_CHANGE = 0.01;

interface Signs extends Omit<Control, "calls" | "redealt"> {
  /** Where the training targets are among the arguments of a step that fits. */
  targets?: Path;
}

/** Draws pairs of inputs until the reference tells them apart by a margin. */
export function controlFor(
  { step, random }: Setting,
  { targets, ...signs }: Signs,
  draw: (random: Random) => Control["calls"],
): Control {
  const source = random("control");
  return certified(`control of ${step}`, () => {
    const calls = draw(source);
    const control: Control = { ...signs, calls };
    if (targets) {
      const dealt = source.shuffled(valueAt(calls[0], targets) as Value[]);
      control.redealt = withValueAt(calls[0], targets, dealt) as Value[];
    }
    const results = callsOf(control).map((args) => solve(step, args));
    const { turning } = signs;
    const clear =
      !turning ||
      results.slice(0, 2).every((result) => hasClearWinner(numbersIn(valueAt(result, turning)), 1.5));
    return clear && tellsApart(control, results, CLEAR_CHANGE) ? control : undefined;
  });
}

/**
 * The control of a sweep over a few models. Validating on the training rows favours the most flexible
 * one, and validating on a flat line the simplest.
 */
export function sweepControl(setting: Setting, modelsFor: (random: Random) => Value[]): Control {
  const control = controlFor(
    setting,
    { changing: [["trainErrors"], ["valErrors"]], turning: ["valErrors"], targets: [1] },
    (random) => {
      const [first, second] = range(2).map(() => drawWave(random, 8).train);
      const flat = second.y.map(() => rounded(mean(second.y), 3));
      const models = modelsFor(random);
      return [
        [first.X, first.y, first.X, first.y, ...models],
        [second.X, second.y, second.X, flat, ...models],
      ];
    },
  );
  const [first] = control.calls;
  const args = first.with(
    1,
    (first[1] as number[]).map((target) => rounded(2 - target, 3)),
  );
  return { ...control, mirrored: { args, keeps: ["trainErrors"] } };
}

export const trainingCurve = (labels: string[]): Curve => ({
  name: "The training error",
  path: ["trainErrors"],
  labels,
});

export const validationCurve = (labels: string[]): Curve => ({
  name: "The validation error",
  path: ["valErrors"],
  labels,
});

/** One call of a sweep, on data where the reference shows the sweep's lessons. */
export interface Sweep {
  args: Value[];
  labels: string[];
  control: Control;
}

export function sweepLesson(
  about: Omit<Check, "set">,
  sweepFor: (setting: Setting) => Sweep,
  claimsFor: (labels: string[]) => Claim[],
): Check {
  return lessonCheck(about, (setting) => {
    const { args, labels, control } = sweepFor(setting);
    return { calls: [args], claims: claimsFor(labels), control };
  });
}

export function trainErrorMonotone(sweepFor: (setting: Setting) => Sweep): Check {
  const about = {
    id: "train-error-monotone",
    title: "Training error never rises with the degree.",
    hint: "A higher degree can reproduce every lower one, so its least-squares fit cannot be worse on the training rows.",
  };
  return sweepLesson(about, sweepFor, (labels) => [{ kind: "never-rises", curve: trainingCurve(labels) }]);
}

export function validationMinimumInterior(sweepFor: (setting: Setting) => Sweep): Check {
  const about = {
    id: "validation-minimum-interior",
    title: "Validation error is lowest at neither end of the sweep.",
    hint: "On these data one end underfits and the other overfits. Fit on the training rows only, then score that fit on the validation rows.",
  };
  return sweepLesson(about, sweepFor, (labels) => [
    { kind: "lowest-inside", curve: validationCurve(labels) },
  ]);
}
