import { plain } from "../values/boxes.ts";
import { describeDifference } from "../values/difference.ts";
import { agrees, allowance, firstDifference, REPEAT_TOLERANCE, valueAt } from "../values/numbers.ts";
import type { Case, Cases, Rule, Sheet, Trial } from "./cases.ts";
import {
  actualIn,
  askAndRepeat,
  breakdownOf,
  type Failure,
  finiteValues,
  type Interview,
} from "./interview.ts";
import { recognise } from "./recognise.ts";

export const equality: Rule<never> = {
  flawIn(answer, { expected, tolerance }) {
    const path = firstDifference(answer, expected, tolerance);
    if (!path) return undefined;
    const wanted = valueAt(expected, path);
    return {
      symptom: describeDifference(answer, expected, path),
      expected,
      tolerance:
        typeof wanted === "number" && !Number.isInteger(expected) ? allowance(wanted, tolerance) : undefined,
    };
  },
};

/** Holds each case's answer to the rule, and names a known mistake that explains them all. */
export async function failureOn<Mistake extends string>(
  question: Cases<Mistake>,
  interview: Interview,
  rule: Rule<Mistake>,
  explanations: Partial<Record<Mistake, string>>,
): Promise<Failure | undefined> {
  const { cases } = question;
  const answers = await interview.ask(cases.map(({ args }) => args));
  const trials = answers.map((answer, i): Trial => {
    const flaw = answer.kind === "returned" ? rule.flawIn(answer.value, cases[i]) : breakdownOf(answer);
    return { testCase: cases[i], answer, flaw };
  });
  const shown = trials.find(({ flaw }) => flaw);
  if (!shown) return undefined;
  const sheet = { known: question, trials, shown, isCompared: rule === equality, explanations };
  const failure = failureFrom(sheet);
  if (
    failure.mistake ||
    !sheet.isCompared ||
    cases.length === 1 ||
    (await repeats(shown.testCase, interview))
  )
    return failure;
  return {
    ...failure,
    diagnosis:
      "The same input gives different results, so something is random or is kept from one call to the next.",
    sheet: { ...sheet, isRandom: true },
  };
}

export function failureFrom(sheet: Sheet): Failure {
  const { known, trials, shown, explanations } = sheet;
  const answers = trials.map(({ answer }) => answer);
  const mistake = trials.find(({ flaw }) => flaw?.mistake)?.flaw?.mistake ?? recognise(known, answers);
  return {
    status: "failed",
    mistake,
    diagnosis: mistake && explanations[mistake],
    ...shownBy(shown, sheet),
    sheet,
  };
}

export function shownBy(
  { testCase: { args, expected }, answer, flaw }: Trial,
  { known: { names, scenario }, isCompared }: Sheet,
): Pick<Failure, "symptom" | "location" | "evidence"> {
  return {
    symptom: flaw?.symptom ?? "",
    location: answer.kind === "threw" ? answer.location : undefined,
    evidence: {
      ...(names ? { names, scenario, args: args.map(plain), sent: args } : { args }),
      expected: flaw?.expected ?? (isCompared ? expected : undefined),
      actual: actualIn(answer),
      tolerance: flaw?.tolerance,
    },
  };
}

/** A counterexample of a step that keeps something between calls would not repeat for the student. */
async function repeats({ args }: Case, interview: Interview): Promise<boolean> {
  const twice = finiteValues(await askAndRepeat(interview, [args]));
  return !twice || agrees(twice[1], twice[0], REPEAT_TOLERANCE);
}
