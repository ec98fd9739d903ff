import type { CheckResult, Result } from "../../scoring/result.ts";
import { earnsPoints, isUpheld, maximumOf } from "../../scoring/score.ts";
import { type Problem, problemsOf } from "./problems.ts";
import { listOf, outOf, type Wording } from "./wording.ts";

export interface StepView {
  name: string;
  state: "failed" | "blocked" | "carried" | "passed" | "waived" | "not-started";
  points: string;
  /** The steps that alone account for this one being carried or blocked, which then needs one line only. */
  because?: string;
  problems: Problem[];
  passedRules: string[];
  /** The other steps that are carried or blocked because of this one. */
  affects: string[];
}

export const STATE_SYMBOLS: Record<StepView["state"], string> = {
  passed: "✓",
  waived: "–",
  failed: "✗",
  carried: "↳",
  blocked: "?",
  "not-started": "○",
};

const WORST_FIRST = ["failed", "blocked", "carried"] as const;

/** The steps of which at least one check was run. */
export function stepsOf(result: Result, wording: Wording): StepView[] {
  const run = result.checks.filter(({ status }) => status !== "not-run");
  return [...new Set(run.map(({ step }) => step))].map((step) => {
    const checks = run.filter((check) => check.step === step);
    const affected = run.filter(
      (check) => check.step !== step && !isLetGo(check) && check.causes?.includes(step),
    );
    const state = stateOf(checks);
    return {
      name: wording.name(step),
      state,
      points: outOf(totalOf(checks, "points"), maximumOf(checks)),
      because: becauseOf(checks, wording),
      problems: state === "not-started" ? [] : problemsOf(checks, wording),
      passedRules: checks.filter(({ status }) => status === "passed").map(({ title }) => wording.ours(title)),
      affects: [...new Set(affected.map((check) => wording.name(check.step)))],
    };
  });
}

/** It did not hold, and the lab gives its points anyway. */
export const isLetGo = (check: CheckResult): boolean =>
  (check.status === "failed" || check.status === "blocked") && earnsPoints(check);

function totalOf(checks: CheckResult[], field: "points" | "maxPoints"): number {
  return checks.reduce((total, check) => total + check[field], 0);
}

function becauseOf(checks: CheckResult[], wording: Wording): string | undefined {
  const affected = checks.filter((check) => check.status !== "passed" && !isLetGo(check));
  if (affected.some(({ status, causes = [] }) => status === "failed" || causes.length === 0))
    return undefined;
  return listOf([...new Set(affected.flatMap(({ causes = [] }) => causes))].map(wording.name)) || undefined;
}

function stateOf(checks: CheckResult[]): StepView["state"] {
  const open = checks.filter(
    (check) => check.status === "carried" || !(earnsPoints(check) || isUpheld(check)),
  );
  if (open.some(({ notStarted }) => notStarted)) return "not-started";
  return (
    WORST_FIRST.find((state) => open.some(({ status }) => status === state)) ??
    (checks.some((check) => isLetGo(check) && check.waived) ? "waived" : "passed")
  );
}

/** The root cause: the earliest step that holds others up, else the earliest that is unfinished. */
export function firstToFix(steps: StepView[]): StepView | undefined {
  const unfinished = steps.filter(({ state }) => state === "failed" || state === "not-started");
  return (
    unfinished.find(({ affects }) => affects.length > 0) ??
    unfinished.find(({ state }) => state === "failed") ??
    unfinished.at(0) ??
    steps.find(({ state }) => state === "blocked")
  );
}
