import type { Sheet } from "../paper/cases.ts";
import type { Judge } from "../paper/course.ts";
import {
  blocked,
  breakdownOf,
  type Failure,
  type Interview,
  PASSED,
  type Ruling,
  UNREPEATABLE,
} from "../paper/interview.ts";
import { equality, failureFrom, failureOn } from "../paper/rules.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { asArrays, dressedLike, viewOf } from "../values/align.ts";
import { boxOf, plain } from "../values/boxes.ts";
import { describeDifference } from "../values/difference.ts";
import { agrees, firstDifference, gapBetween, numbersIn, REPEAT_TOLERANCE } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import { judgeWithRun } from "./program-judges.ts";
import {
  argsOf,
  type ComparedQuestion,
  type IgnoresQuestion,
  type JudgeCall,
  type JudgedQuestion,
  type OwnCase,
  type OwnQuestion,
} from "./questions.ts";
import type { Workshop } from "./workshop.ts";

type PlainQuestion = Pick<Sheet, "known" | "explanations">;

const plainQuestions = new WeakMap<OwnQuestion, PlainQuestion>();

/** With plain results, each laid out as the solution's is. The arguments stay boxed. */
function plainQuestion(question: OwnQuestion): PlainQuestion {
  const known = plainQuestions.get(question);
  if (known) return known;
  const { cases, mistakes, names, scenario, variations } = question;
  const all = mistakes.map(({ id, beside, results }) => ({
    id,
    beside,
    outputs: results.map((result, i) => (result.length > 0 ? viewOf(result[0], cases[i].expected) : null)),
    throwsOn: results.flatMap((result, i) => (result.length > 0 ? [] : i)),
  }));
  const made = {
    known: {
      areTuples: cases.every(({ expected }) => boxOf(expected)?.$ === "tuple"),
      cases: cases.map((testCase) => ({ ...testCase, expected: plain(testCase.expected) })),
      mistakes: all.filter(({ beside }) => !beside),
      pairs: all.filter(({ beside }) => beside),
      names,
      scenario,
      variations,
    },
    explanations: Object.fromEntries(mistakes.map(({ id, says }) => [id, says])),
  };
  plainQuestions.set(question, made);
  return made;
}

const viewed = (answer: Outcome, expected: Value): Outcome =>
  answer.kind === "returned" ? { ...answer, value: viewOf(answer.value, expected) } : answer;

/** A failure on the case at `position`, with the symptoms of all of the cases that have one. */
function failureAt(
  question: OwnQuestion,
  answers: Outcome[],
  symptoms: Array<string | undefined>,
  position: number,
): Failure {
  const { known, explanations } = plainQuestion(question);
  const trials = known.cases.map((testCase, i) => {
    const symptom = symptoms[i];
    return {
      testCase,
      answer: viewed(answers[i], question.cases[i].expected),
      flaw: symptom ? { symptom } : undefined,
    };
  });
  return failureFrom({ known, trials, shown: trials[position], isCompared: false, explanations });
}

async function judgeCompared(question: ComparedQuestion, whole: Interview): Promise<Ruling> {
  const interview = whole.through(question.scenario);
  const viewing =
    (ask: Interview["ask"]): Interview["ask"] =>
    async (calls) =>
      (await ask(calls)).map((answer, i) =>
        viewed(answer, question.cases.find(({ args }) => args === calls[i])?.expected ?? null),
      );
  const view = { ...interview, ask: viewing(interview.ask), askAgain: viewing(interview.askAgain) };
  const { known, explanations } = plainQuestion(question);
  return (await failureOn(known, view, equality, explanations)) ?? PASSED;
}

/** What the instructor's judge is called with, for one boxed result. */
export function judgeArguments(
  { takes }: JudgeCall,
  result: Value,
  { expected, forJudge = {} }: OwnCase,
): Value[] {
  const outputs: Record<string, () => Value> = {
    result: () => asArrays(dressedLike(result, expected)),
    expected: () => asArrays(expected),
  };
  return takes.map((name) => (Object.hasOwn(forJudge, name) ? forJudge[name] : outputs[name]()));
}

/** What a judge has against a result, if anything. An assertion that fails is its sentence too. */
export function objectionIn(outcome: Outcome): { sentence: string; raised?: true } | undefined {
  if (outcome.kind === "returned") {
    const { value } = outcome;
    if (value === null || value === "") return undefined;
    if (typeof value === "string") return { sentence: value };
    return {
      sentence: `It returned ${JSON.stringify(plain(value)).slice(0, 80)}, where a judge returns nothing or a sentence.`,
      raised: true,
    };
  }
  const asserted = /^AssertionError(?: \[\w+\])?(?:: (.+))?$/s.exec(outcome.message);
  return asserted
    ? { sentence: asserted[1] ?? "The result breaks the rule." }
    : { sentence: outcome.message, raised: true };
}

export const varies = (values: Value[]): boolean => values.some((value) => !agrees(value, values[0], 0));

async function judgeJudged(question: JudgedQuestion, whole: Interview, workshop: Workshop): Promise<Ruling> {
  const { cases, by } = question;
  const answers = await whole.through(question.scenario).ask(argsOf(cases));
  const problems = answers.map((answer) =>
    answer.kind === "returned" ? undefined : breakdownOf(answer).symptom,
  );
  if (problems.some(Boolean)) return failureAt(question, answers, problems, problems.findIndex(Boolean));
  const results = answers.map((answer) => (answer.kind === "returned" ? answer.value : null));
  if (question.solutionVaries && cases.length > 1 && !varies(results.map((result) => viewOf(result, null)))) {
    return blocked("It cannot be decided, because the result is the same for every input.");
  }
  const calls = results.map((result, i) => judgeArguments(by, result, cases[i]));
  const objections = (await workshop.runCheck(by.scenario, calls)).map(objectionIn);
  const objected = objections.findIndex((objection) => objection && !objection.raised);
  const first = objected >= 0 ? objected : objections.findIndex(Boolean);
  const objection = objections[first];
  if (!objection) return PASSED;
  const symptoms = objections.map((each) =>
    each?.raised ? `The check could not make sense of the result. ${each.sentence}` : each?.sentence,
  );
  const failure = failureAt(question, answers, symptoms, first);
  if (!objection.raised) return failure;

  const report = `The judge ${by.scenario.name} failed on this student's result, so its check failed: ${objection.sentence}`;
  const { expected } = cases[first];
  // A result laid out like the solution's may well be right, and the fault the judge's.
  const looksRight = gapBetween(viewOf(results[first], expected), plain(expected)) < Number.POSITIVE_INFINITY;
  return { ...failure, ...(looksRight && !failure.mistake ? { doubt: report } : { flag: report }) };
}

async function judgeIgnores(question: IgnoresQuestion, whole: Interview): Promise<Ruling> {
  const { cases, ignores } = question;
  const interview = whole.through(question.scenario);
  const calls = [...argsOf(cases), ...cases.map(({ moved = [] }) => moved)];
  const answers = await interview.ask(calls);
  const viewsOf = (some: Outcome[]): Array<Value | undefined> =>
    some.map((answer) => (answer.kind === "returned" ? viewOf(answer.value, null) : undefined));
  const [first, again] = [viewsOf(answers), viewsOf(await interview.askAgain(calls))];
  const same = (a: Value | undefined, b: Value | undefined, tolerance: number): boolean =>
    agrees(a ?? null, b ?? null, tolerance);
  if (first.some((view, i) => !same(again[i], view, REPEAT_TOLERANCE))) return UNREPEATABLE;

  const isUsable = (view: Value | undefined): view is Value => view !== undefined && view !== null;
  for (const [i, testCase] of cases.entries()) {
    const [before, after] = [first[i], first[i + cases.length]];
    // Numbers that have broken down show nothing of what they came from.
    if (!isUsable(before) || !isUsable(after) || !numbersIn([before, after]).every(Number.isFinite)) continue;
    const path = firstDifference(after, before, testCase.tolerance);
    if (!path) continue;
    const change = describeDifference(after, before, path).replace(
      ", but should be ",
      ", where before it was ",
    );
    const symptom = `When only ${ignores.join(" and ")} changed, the result changed too. ${change}`;
    // It takes two calls to show, so there is no one answer to explain further.
    return {
      ...failureAt(
        question,
        answers,
        cases.map(() => symptom),
        i,
      ),
      sheet: undefined,
    };
  }
  if (!first.every(isUsable))
    return blocked("It cannot be decided until the step returns a result for every input.");
  // Results of other sizes differ in shape, even a stub's.
  const pairs = cases.flatMap(({ redrawn }, i) => (redrawn ? [{ redrawn, before: first[i] }] : []));
  const redrawn = viewsOf(await interview.ask(pairs.map((pair) => pair.redrawn)));
  const follows =
    pairs.length > 0
      ? pairs.some(({ before }, i) => isUsable(redrawn[i]) && !same(redrawn[i], before, REPEAT_TOLERANCE))
      : varies(first);
  return follows
    ? PASSED
    : blocked(
        "It cannot be decided, because the result stays the same when this check draws its inputs afresh.",
      );
}

/** The judges of every check that a lab can declare. */
export function ownJudges(workshop: () => Workshop): Record<OwnQuestion["judge"], Judge> {
  return {
    compared: judgeCompared,
    judged: (question: JudgedQuestion, interview) =>
      judgeWithRun(question, interview, (asked) => judgeJudged(asked, interview, workshop())),
    ignores: judgeIgnores,
  };
}
