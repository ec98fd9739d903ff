import type { Outcome } from "../sandbox/outcome.ts";
import { agrees, numbersIn } from "../values/numbers.ts";
import { computedIn } from "../values/parts.ts";
import type { Cases, MistakeOutputs, Sheet, Trial } from "./cases.ts";

/** Known mistakes that account for all of the trials, apart from those that show another fault. */
export interface Recognition {
  mistakes: string[];
  unexplained: Trial[];
}

/** A mistake is named on part of the cases only when it gives this many computed numbers, on two cases or more. */
const EVIDENCE = 3;

function fitsAt(
  { outputs, throwsOn }: MistakeOutputs,
  i: number,
  answer: Outcome,
  tolerance: number,
): boolean {
  if (throwsOn?.includes(i)) return answer.kind !== "returned";
  return outputs[i] === null || (answer.kind === "returned" && agrees(answer.value, outputs[i], tolerance));
}

/** Two that fit are a guess, so neither is named. */
function soleAmong<Known extends MistakeOutputs>(fitting: Known[]): Known | undefined {
  return new Set(fitting.map(({ id, beside }) => `${id} ${beside}`)).size === 1 ? fitting[0] : undefined;
}

/** The one known mistake that explains every answer. */
export function recognise<Mistake extends string>(
  { cases, mistakes }: Pick<Cases<Mistake>, "cases" | "mistakes">,
  answers: Outcome[],
): Mistake | undefined {
  const fits = (known: MistakeOutputs): boolean =>
    answers.every((answer, i) => fitsAt(known, i, answer, cases[i].tolerance));
  return soleAmong(mistakes.filter(fits))?.id;
}

/** It threw, returned something unusable, or returned NaN where a number belongs. */
export const brokeDown = ({ answer, flaw }: Trial): boolean =>
  flaw !== undefined && !(answer.kind === "returned" && numbersIn(answer.value).every(Number.isFinite));

/**
 * For answers that no one mistake explains: two mistakes together, or mistakes beside a corner that fails in
 * its own way. A corner is the cases that broke down, or those with one trait.
 */
export function recogniseSeveral({ known, trials }: Sheet): Recognition | undefined {
  const traits = new Set(trials.flatMap(({ testCase }) => testCase.traits ?? []));
  const missedBy = (mistake: MistakeOutputs): Trial[] =>
    trials.filter(({ answer, testCase }, i) => !fitsAt(mistake, i, answer, testCase.tolerance));
  const candidates = [known.mistakes, known.pairs ?? []].map((some) =>
    some.map((mistake) => ({ ...mistake, missed: missedBy(mistake) })),
  );
  const corners: Array<(trial: Trial) => boolean> = [
    () => false,
    brokeDown,
    ...[...traits].map((trait) => (trial: Trial) => trial.testCase.traits?.includes(trait) ?? false),
  ];
  for (const isCorner of corners) {
    const isProven = ({ outputs, missed }: MistakeOutputs & { missed: Trial[] }): boolean => {
      if (!missed.every(isCorner)) return false;
      const telling = trials.filter((trial, i) => trial.flaw && outputs[i] !== null && !isCorner(trial));
      const results = telling.flatMap(({ answer }) => (answer.kind === "returned" ? [answer.value] : []));
      const args = telling.map(({ testCase }) => testCase.args);
      // Another slip can act like a known one on small inputs. Its wrong numbers then fill more than a corner.
      const contrary = missed.filter((trial) => !brokeDown(trial)).length;
      return telling.length > Math.max(1, 2 * contrary) && computedIn(results, args) >= EVIDENCE;
    };
    // A pair fits too where one of its mistakes changes nothing, so single mistakes come first.
    const [singles, pairs] = candidates.map((some) => some.filter(isProven));
    const fitting = singles.length > 0 ? singles : pairs;
    if (fitting.length === 0) continue;
    const sole = soleAmong(fitting);
    // A case that it gets right, and the mistake would not, speaks against the mistake.
    if (!sole?.missed.every(({ flaw }) => flaw)) return undefined;
    return { mistakes: sole.beside ? [sole.id, sole.beside] : [sole.id], unexplained: sole.missed };
  }
  return undefined;
}
