import { RUN_OUTPUTS } from "../../own-labs/program-judges.ts";
import { argsOf, gapOf, type OwnCase, type OwnQuestion } from "../../own-labs/questions.ts";
import type { Author } from "../../own-labs/setting/author.ts";
import { LEAST_TOLERANCE, ROUNDING } from "../../own-labs/setting/certify.ts";
import type { CheckPlan } from "../../own-labs/setting/plan.ts";
import type { SharedSession } from "../../own-labs/workshop.ts";
import type { Panel } from "../../paper/course.ts";
import type { Paper, StepPaper } from "../../paper/paper.ts";
import { listOf } from "../../reports/view/wording.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { plain } from "../../values/boxes.ts";
import { agrees, mapNumbers } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { judgeVariant } from "../catalogue.ts";
import type { Screen } from "../material.ts";
import { changed, codeBehind } from "../mutation/solution-mutants.ts";
import { failedIn, questionOf } from "./inquest.ts";

interface Review {
  author: Author;
  panel: Panel;
  paper: Paper;
  screen: Screen;
}

const SEED_NAME = /seed|random_?state/i;
const USES_CHANCE = /random|rng|seed|shuffle/i;
/** The place just before a generator's seed. */
const SEEDING =
  /\b(seed|manual_seed|default_rng|RandomState|Random|PRNGKey|seedrandom)\((?!\))|\b(random_state|seed)=(?=\d)/g;

const inList = (change: (items: Value[]) => Value[]) => (value: Value) =>
  Array.isArray(value) ? change(value) : value;

/** Each completes "accepts …". */
const JUNK: Record<string, (right: Value) => Value> = {
  "no result at all": () => null,
  "an empty list": () => [],
  "NaN for every number": (right) => mapNumbers(right, () => Number.NaN),
  "0 for every number": (right) => mapNumbers(right, () => 0),
  "every number multiplied by 1000 and moved": (right) => mapNumbers(right, (number) => 1000 * number + 777),
  "a result without its last item": inList((items) => items.slice(0, -1)),
  "the first item in every place": inList((items) => items.map(() => items[0])),
};

const isMoved = (outcome: Outcome, { expected, tolerance }: OwnCase): boolean =>
  outcome.kind === "returned" && gapOf(outcome, expected) > tolerance;

/** Whether the result moves with a seed that it is given, or with one that the solution sets. */
async function followsChance(
  check: CheckPlan,
  { cases }: OwnQuestion,
  { author, paper, screen }: Review,
): Promise<boolean> {
  const { solution } = author.contents;
  const code = codeBehind([check.step], solution).map(({ unit, from, to }) => ({
    unit,
    from,
    text: unit.source.slice(from, to),
  }));
  if (!code.some(({ text }) => USES_CHANCE.test(text))) return false;

  const reseeded = cases.map(({ args }) =>
    args.map((value, i) =>
      SEED_NAME.test(check.call.takes[i]) && typeof value === "number" ? Math.abs(value - 1) : value,
    ),
  );
  const outcomes = await author.ask(author.solution as SharedSession, check, reseeded, {
    seeds: cases.map((_, i) => i + 1),
  });
  if (outcomes.some((outcome, i) => isMoved(outcome, cases[i]))) return true;
  for (const { unit, from, text } of code) {
    for (const { index, 0: opening } of text.matchAll(SEEDING)) {
      if (text.startsWith("None", index + opening.length)) continue;
      const at = from + index + opening.length;
      const files = changed(solution, unit, { from: at, to: at, text: "1 + " });
      if (failedIn(await screen(files, paper, check.step), [check]).length > 0) return true;
    }
  }
  return false;
}

async function ofComparison(check: CheckPlan, question: OwnQuestion, review: Review): Promise<string[]> {
  const { author } = review;
  const calls = argsOf(question.cases);
  const outcomes = await author.ask(author.solution as SharedSession, check, calls, { watchesSolvers: true });
  const worst = Math.max(0, ...outcomes.map(({ amplification = 0 }) => amplification));
  const warnings = [
    (await followsChance(check, question, review)) &&
      'its result follows a random generator, and is compared by value. Right work that draws in another way will fail. Give it a "judge", unless the handout fixes each draw.',
    worst * ROUNDING > LEAST_TOLERANCE &&
      `it compares the answer to an ill-conditioned system, with a condition number of up to ${worst.toExponential(0)}. Honest solvers may disagree there. Use more rows, narrower ranges or a penalty, or compare predictions through a "scenario".`,
  ];
  return warnings.filter((warning) => warning !== false);
}

async function ofJudge(
  check: CheckPlan,
  { cases }: OwnQuestion,
  { paper, panel }: Review,
): Promise<string[]> {
  if (check.judge?.takes.some((name) => RUN_OUTPUTS.includes(name))) return [];
  const whole = paper.steps.find(({ name }) => name === check.step) as StepPaper;
  const step = { ...whole, checks: whole.checks.filter(({ id }) => id === check.id) };
  const rights = new Map(cases.map(({ args, expected }) => [args, plain(expected)]));
  const accepted: string[] = [];
  for (const [name, spoil] of Object.entries(JUNK)) {
    if ([...rights.values()].every((right) => agrees(spoil(right), right, 0))) continue;
    const [{ status }] = await judgeVariant(step, panel, (_, args) => spoil(rights.get(args) ?? null));
    if (status === "passed") accepted.push(name);
  }
  return accepted.length > 0
    ? [`the judge ${check.judge?.name} accepts ${listOf(accepted)}. Have it return a sentence for that.`]
    : [];
}

/** Checks that may fail right work or pass wrong work, though nothing that was graded shows it. */
export async function warningsFor(review: Review): Promise<string[]> {
  const warnings: string[] = [];
  for (const check of review.author.plan.checks) {
    const question = questionOf(review.paper, check);
    const inspect =
      question && { compared: ofComparison, judged: ofJudge, ignores: undefined }[question.judge];
    const found = (await inspect?.(check, question as OwnQuestion, review)) ?? [];
    warnings.push(...found.map((warning) => `${check.field}: ${warning}`));
  }
  return warnings;
}
