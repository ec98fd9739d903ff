import { visibleText } from "../reports/escape.ts";
import { allowanceOf, placeOf, variableLine, wordingFor } from "../reports/view/wording.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { addPoints, maximumOf } from "../scoring/score.ts";

/** Keeps the largest lab's report well under the platforms' limit of 1 MiB. */
const MAX_TEXT = 2000;

/** Student text as every platform can take it. */
export function plainText(text: string, limit = MAX_TEXT): string {
  const visible = visibleText(text);
  // The second pass spells out half of a character that the cut left behind.
  return visible.length > limit ? `${visibleText(visible.slice(0, limit))}… (truncated)` : visible;
}

/** Every check, with the lab's names spelt as the student's language spells them. */
export function checksOf(result: Result): CheckResult[] {
  const { name, ours, mixed } = wordingFor(result);
  return result.checks.map(({ step, title, message, hint, counterexample: example, ...check }) => ({
    ...check,
    step: name(step),
    title: ours(title),
    message: message && mixed(message),
    hint: hint && ours(hint),
    counterexample: example && {
      ...example,
      inputs: example.inputs.map((input) => ({ name: name(input.name), value: ours(input.value) })),
      expected: example.expected && ours(example.expected),
      actual: example.actual && mixed(example.actual),
    },
  }));
}

export function checksRun(result: Result): CheckResult[] {
  return checksOf(result).filter((check) => check.status !== "not-run");
}

export function total<Field extends string>(items: Array<Record<Field, number>>, field: Field): number {
  return addPoints(items.map((item) => item[field]));
}

export function checkName(check: CheckResult): string {
  return `${check.step}: ${check.id}`;
}

/** For platforms that show students everything at once: a hidden check keeps only its points. */
export function withoutHiddenDetail(checks: CheckResult[]): CheckResult[] {
  let count = 0;
  return checks.map((check) => {
    if (!check.hidden) return check;
    const { step, status, points, maxPoints, waived, credit, bonus } = check;
    return {
      step,
      status,
      points,
      maxPoints,
      waived,
      credit,
      bonus,
      hidden: true,
      id: `hidden-${++count}`,
      title: "A hidden check.",
    };
  });
}

function labelled(label: string, value: string | number | undefined): string | undefined {
  return value === undefined ? undefined : `${label}: ${plainText(String(value), 400)}`;
}

function joinLines(lines: Array<string | undefined>): string {
  return plainText(lines.filter(Boolean).join("\n"));
}

/** The rule, then what broke it, where, and what to try. */
export function explainCheck(check: CheckResult): string {
  const { counterexample: example, location } = check;
  const told = joinLines([
    check.title,
    allowanceOf(check),
    check.message && plainText(check.message, 900),
    ...(example?.inputs.map((input) => labelled(input.name, input.value)) ?? []),
    labelled("Expected", example?.expected),
    labelled("Actual", example?.actual),
    labelled("Tolerance", example?.tolerance),
    ...(example?.variables ?? []).map((variable) => labelled("Variable", variableLine(variable))),
    labelled("At", location && placeOf(location)),
    ...(check.calledFrom ?? []).map((caller) =>
      labelled("Called by", `${placeOf(caller.location)}: ${caller.code}`),
    ),
    labelled("Hint", check.hint),
    labelled("That call printed", example?.printed?.text.trimEnd()),
  ]);
  return example?.call
    ? `${told}\nTo see it, paste this below your code:\n${visibleText(example.call)}`
    : told;
}

/** Why nothing was graded, when the fault is the submission's. */
export function explainFailure({ failure }: Result): string | undefined {
  if (!failure) return undefined;
  return joinLines([
    failure.message,
    labelled("At", failure.location && placeOf(failure.location)),
    failure.codeFrame,
  ]);
}

/** Why there is no score, when that is not the submission's doing. Platforms would take 0 of 0 for a mark. */
export function graderFault(result: Result): string | undefined {
  if (result.status === "error") return result.error ?? "";
  const ranNothing = !result.failure && result.checks.every(({ status }) => status === "not-run");
  return ranNothing ? "No check was run. If the lab hides them all, give --hidden." : undefined;
}

export function explainGraderError(cause: string | undefined): string {
  return joinLines(["The grader failed, so there is no mark. This is not a fault in the submission.", cause]);
}

/** The score over `shown`, and how many of the lab's checks that leaves out. */
export function scoreLine(result: Result, shown: CheckResult[]): string {
  const score = `${total(shown, "points")} of ${maximumOf(shown)} points.`;
  const others = result.checks.length - shown.length;
  if (others === 0) return score;
  return `${score} ${others} more ${others === 1 ? "check is" : "checks are"} not counted here.`;
}
