import { shortNumber } from "../../paper/figure.ts";
import type { Location } from "../../sandbox/outcome.ts";
import type { CheckResult, Result } from "../../scoring/result.ts";
import { isUpheld } from "../../scoring/score.ts";
import { allowanceOf, listOf, placeOf, variableLine, type Wording } from "./wording.ts";

/** One thing to tell the student, with its parts in reading order. */
export interface Problem {
  status: "failed" | "blocked" | "carried" | "passed" | "note";
  rules: string[];
  message?: string;
  facts: Fact[];
  /** Code that repeats the failure. It stands for the input. */
  call?: string;
  printed?: { text: string; truncated: boolean };
  place?: string;
  codeFrame?: string;
  calledFrom?: Array<{ place: string; code: string }>;
  hint?: string;
}

export interface Fact {
  label: string;
  lines: string[];
}

/** A step's failures, a named or located one first, then what was blocked or carried. Each is said once. */
export function problemsOf(checks: CheckResult[], wording: Wording): Problem[] {
  const having = (status: CheckResult["status"]): CheckResult[] =>
    checks.filter(
      (check) => check.status === status && !check.waived && check.credit !== 1 && !isUpheld(check),
    );
  const failed = having("failed").toSorted(
    (a, b) => Number(!a.mistake) - Number(!b.mistake) || Number(!a.location) - Number(!b.location),
  );
  const blocked = having("blocked").filter(
    ({ message }) => !message || failed.every((check) => check.message !== message),
  );
  return [
    ...byReason(failed).map((group) => failure(group, wording)),
    ...byReason(blocked).map((group) => consequence("blocked", group, wording)),
    ...byReason(having("carried")).map((group) => consequence("carried", group, wording)),
  ];
}

/** One check by itself, however it ended. */
export function problemOf(check: CheckResult, wording: Wording): Problem {
  const { status, title, waived } = check;
  if (status === "passed") return { status, rules: [wording.ours(title)], facts: [] };
  const isConsequence = status === "carried" || (status === "blocked" && !waived);
  return isConsequence ? consequence(status, [check], wording) : failure([check], wording);
}

export function noteOf(note: Result["notes"][number], wording: Wording): Problem {
  return {
    status: "note",
    rules: [],
    message: wording.theirs(note.message),
    facts: [],
    ...where(note, wording),
  };
}

function byReason(checks: CheckResult[]): CheckResult[][] {
  const groups = new Map<string, CheckResult[]>();
  for (const check of checks) {
    const reason = JSON.stringify(
      (check.hasOtherFault ? undefined : check.mistake) ?? [check.message, check.location, check.causes],
    );
    groups.set(reason, [...(groups.get(reason) ?? []), check]);
  }
  return [...groups.values()];
}

function failure(group: CheckResult[], wording: Wording): Problem {
  const [{ message, hint, counterexample }] = group;
  return {
    status: "failed",
    rules: group.map(({ title }) => wording.ours(title)),
    message: [message && wording.mixed(message), allowanceOf(group[0])].join(" ").trim() || undefined,
    facts: [],
    ...(counterexample && shownOf(counterexample, wording)),
    ...where(group.find(({ location }) => location) ?? {}, wording),
    hint: hint && wording.ours(hint),
  };
}

function shownOf(
  example: NonNullable<CheckResult["counterexample"]>,
  wording: Wording,
): Pick<Problem, "facts" | "call" | "printed"> {
  const { expected, actual, tolerance, printed, variables = [] } = example;
  const call = example.call && wording.whole(example.call);
  const inputs = call ? [] : example.inputs;
  const facts = [
    {
      label: "Input",
      lines: inputs.map(({ name, value }) => `${wording.name(name)} = ${wording.ours(value)}`),
    },
    { label: "Expected", lines: expected === undefined ? [] : [wording.ours(expected)] },
    { label: "Actual", lines: actual === undefined ? [] : [wording.mixed(actual)] },
    { label: "Tolerance", lines: tolerance ? [`±${shortNumber(Number(tolerance.toPrecision(2)))}`] : [] },
    {
      label: "Variables",
      lines: variables.length > 0 ? wording.theirs(variables.map(variableLine).join("\n")).split("\n") : [],
    },
  ];
  return {
    facts: facts.filter(({ lines }) => lines.length > 0),
    call,
    printed: printed && {
      text: wording.theirs(printed.text),
      truncated: printed.truncated,
    },
  };
}

function where(
  { location, codeFrame, calledFrom }: Pick<CheckResult, "location" | "codeFrame" | "calledFrom">,
  wording: Wording,
): Pick<Problem, "place" | "codeFrame" | "calledFrom"> {
  const named = (at: Location): string =>
    placeOf({ ...at, file: wording.theirs(at.file).replaceAll("\n", " ") });
  return {
    place: location && named(location),
    calledFrom: calledFrom?.map((caller) => ({
      place: named(caller.location),
      code: wording.theirs(caller.code),
    })),
    codeFrame: codeFrame && wording.theirs(codeFrame),
  };
}

function consequence(status: "blocked" | "carried", group: CheckResult[], wording: Wording): Problem {
  const [{ message = "It could not be decided.", causes = [], step }] = group;
  const culprits = listOf(causes.filter((cause) => cause !== step).map(wording.name));
  const explanations = {
    carried: culprits
      ? `Points kept. This step is right in itself: its results are off only because of ${culprits}, and a mistake is charged once.`
      : `Points kept. ${wording.mixed(message)}`,
    blocked: `No points yet. ${culprits ? `It cannot be checked until you fix ${culprits}.` : wording.mixed(message)}`,
  };
  return {
    status,
    rules: group.map(({ title }) => wording.ours(title)),
    message: explanations[status],
    facts: [],
    ...(status === "blocked" && !culprits && where(group[0], wording)),
  };
}
