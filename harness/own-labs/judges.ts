import { equality, failureOn } from "../paper/cases.ts";
import type { Judge } from "../paper/course.ts";
import {
  type Answer,
  blocked,
  type Failure,
  type Interview,
  PASSED,
  type Ruling,
  UNREPEATABLE,
} from "../paper/interview.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { aligned, asArrays, dressedLike } from "../values/align.ts";
import { lenient, plain } from "../values/boxes.ts";
import { describeDifference } from "../values/difference.ts";
import { agrees, firstDifference, gapBetween, numbersIn, REPEAT_TOLERANCE } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import { judgeWithRun } from "./program-judges.ts";
import type {
  ComparedQuestion,
  IgnoresQuestion,
  JudgeCall,
  JudgedQuestion,
  OwnCase,
  OwnQuestion,
} from "./questions.ts";
import type { Workshop } from "./workshop.ts";

const UNREADABLE = "<unreadable>";

/** A boxed result laid out as the expected one, and plain. */
export const viewOf = (value: Value, expected: Value): Value => {
  const view = lenient(() => aligned(value, expected));
  return view === undefined ? UNREADABLE : view;
};

const plainCases = new WeakMap<OwnCase, OwnCase>();

function plainCase(testCase: OwnCase): OwnCase {
  const made = plainCases.get(testCase) ?? { ...testCase, expected: plain(testCase.expected) };
  plainCases.set(testCase, made);
  return made;
}

const argsOf = ({ cases }: OwnQuestion): Value[][] => cases.map(({ args }) => args);

/** The one known mistake that returns and throws just as these answers do. */
function recognised({ cases, mistakes }: OwnQuestion, answers: Answer[]): Partial<Failure> {
  const fitting = mistakes.filter(({ results }) =>
    results.every((result, i) => {
      const answer = answers[i];
      if (!answer.ok || result.length === 0) return answer.ok === result.length > 0;
      return agrees(viewOf(answer.value, result[0]), plain(result[0]), cases[i].tolerance);
    }),
  );
  return fitting.length === 1 ? { mistake: fitting[0].id, diagnosis: fitting[0].says } : {};
}

function evidenceOf({ names }: OwnQuestion, { args, recipe }: OwnCase, answer: Answer): Failure["evidence"] {
  return {
    names,
    args: args.map(plain),
    recipe,
    actual: answer.ok ? lenient(() => plain(answer.value)) : undefined,
  };
}

async function judgeCompared(question: ComparedQuestion, whole: Interview): Promise<Ruling> {
  const { cases, names } = question;
  const interview = whole.through(question.scenario);
  const viewed =
    (ask: Interview["ask"]): Interview["ask"] =>
    async (calls) =>
      (await ask(calls)).map((answer, i) => {
        const expected = cases.find(({ args }) => args === calls[i])?.expected ?? null;
        return answer.ok ? { ok: true, value: viewOf(answer.value, expected) } : answer;
      });
  const view = { ...interview, ask: viewed(interview.ask), askAgain: viewed(interview.askAgain) };
  const failure = await failureOn({ cases: cases.map(plainCase), mistakes: [] }, view, equality, {});
  if (!failure) return PASSED;
  const evidence = failure.evidence && { ...failure.evidence, names, args: failure.evidence.args.map(plain) };
  return { ...failure, evidence, ...recognised(question, await interview.ask(argsOf(question))) };
}

/** What the instructor's judge is called with, for one boxed result. */
export function judgeArguments(
  { takes }: JudgeCall,
  result: Value,
  { expected, forJudge = {} }: OwnCase,
): Value[] {
  const outputs: Record<string, () => Value> = {
    result: () => lenient(() => asArrays(dressedLike(result, expected))) ?? result,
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
  const answers = await whole.through(question.scenario).ask(argsOf(question));
  const failing = (i: number, symptom: string): Failure => ({
    status: "failed",
    symptom,
    evidence: evidenceOf(question, cases[i], answers[i]),
    ...recognised(question, answers),
  });
  const results: Value[] = [];
  for (const [i, answer] of answers.entries()) {
    if (!answer.ok) return { ...failing(i, answer.problem), location: answer.location };
    results.push(answer.value);
  }
  if (question.solutionVaries && !varies(results.map((result) => viewOf(result, null)))) {
    return blocked("It cannot be decided, because the result is the same for every input.");
  }
  const calls = results.map((result, i) => judgeArguments(by, result, cases[i]));
  const objections = (await workshop.runCheck(by.scenario, calls)).map(objectionIn);
  const objected = objections.findIndex((objection) => objection && !objection.raised);
  const first = objected >= 0 ? objected : objections.findIndex(Boolean);
  const objection = objections[first];
  if (!objection) return PASSED;
  if (!objection.raised) return failing(first, objection.sentence);

  const failure = failing(first, `The check could not make sense of the result. ${objection.sentence}`);
  const report = `The judge ${by.scenario.name} failed on this student's result, so its check failed: ${objection.sentence}`;
  const { expected } = cases[first];
  // A result laid out like the solution's may well be right, and the fault the judge's.
  const looksRight = gapBetween(viewOf(results[first], expected), plain(expected)) < Number.POSITIVE_INFINITY;
  return { ...failure, ...(looksRight && !failure.mistake ? { doubt: report } : { flag: report }) };
}

async function judgeIgnores(question: IgnoresQuestion, whole: Interview): Promise<Ruling> {
  const { cases, ignores } = question;
  const interview = whole.through(question.scenario);
  const calls = [...argsOf(question), ...cases.map(({ moved = [] }) => moved)];
  const answers = await interview.ask(calls);
  const viewsOf = (some: Answer[]): Array<Value | undefined> =>
    some.map((answer) => (answer.ok ? viewOf(answer.value, null) : undefined));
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
    return {
      status: "failed",
      symptom: `When only ${ignores.join(" and ")} changed, the result changed too. ${change}`,
      evidence: {
        ...evidenceOf(question, testCase, answers[i]),
        args: testCase.args.map(plain),
        recipe: undefined,
      },
      ...recognised(question, answers),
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
  return follows ? PASSED : blocked("It cannot be decided, because the result follows none of its inputs.");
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
