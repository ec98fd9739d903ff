import { appendFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withoutWorkflowCommands } from "../reports/escape.ts";
import { renderFeedback } from "../reports/feedback.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { earnsPoints } from "../scoring/score.ts";
import {
  checkName,
  checksRun,
  explainCheck,
  explainFailure,
  explainGraderError,
  graderFault,
  withoutHiddenDetail,
} from "./describe.ts";
import { githubSummary } from "./github.ts";

interface Test {
  "test-name": string;
  passed: boolean;
  score: number;
  "max-score": number;
  output: string;
}

/** Stands for what Classroom 50's runner supplies, when the command is tried elsewhere. */
const UNSET = "local";

/** Scores must be integers, and rounding would change marks, so fractional points are scaled up. */
function integerScale(checks: CheckResult[]): number {
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-9;
  return (
    [1, 10, 100].find((scale) =>
      checks.every((check) => isWhole(check.maxPoints * scale) && isWhole(check.points * scale)),
    ) ?? 1000
  );
}

/** Classroom 50 takes an empty list for success, so where nothing was graded there is a test that failed. */
function testsOf(result: Result): Test[] {
  const fault = graderFault(result);
  const checks = withoutHiddenDetail(checksRun(result));
  if (fault !== undefined || checks.length === 0) {
    const output = (fault === undefined && explainFailure(result)) || explainGraderError(fault);
    return [{ "test-name": "Nothing was graded", passed: false, score: 0, "max-score": 0, output }];
  }
  const scale = integerScale(checks);
  return checks.map((check) => ({
    "test-name": checkName(check),
    passed: earnsPoints(check),
    score: Math.round(check.points * scale),
    "max-score": Math.round(check.maxPoints * scale),
    output: explainCheck(check, result),
  }));
}

export function classroom50Result(result: Result, env: NodeJS.ProcessEnv, now: Date) {
  const tests = testsOf(result);
  const sum = (field: "score" | "max-score"): number =>
    tests.reduce((running, test) => running + test[field], 0);
  return {
    schema: "classroom50/result/v1",
    classroom: env.CLASSROOM || UNSET,
    assignment: env.ASSIGNMENT || result.lab,
    assignment_type: env.ASSIGNMENT_TYPE || "individual",
    owner: env.OWNER || result.id,
    submission: env.SUBMISSION_TAG || `submit/${UNSET}`,
    commit: env.COMMIT_URL || UNSET,
    release: env.RELEASE_URL || UNSET,
    review: env.REVIEW_URL || env.COMMIT_URL || UNSET,
    datetime: now.toISOString().replace(/\.\d+Z$/, "Z"),
    score: sum("score"),
    "max-score": sum("max-score"),
    tests,
  };
}

/** GitHub refuses a release of over 125,000 characters, and the runner may add a note. */
const MAX_RELEASE_BODY = 100_000;

/** All that a student is shown. What the code printed may hold the inputs of hidden checks. */
export function releaseBody(result: Result): string {
  const ranHidden = result.checks.some(({ hidden, status }) => hidden && status !== "not-run");
  const shown = {
    ...result,
    checks: withoutHiddenDetail(result.checks),
    ...(ranHidden && { printed: undefined }),
  };
  return githubSummary(renderFeedback("markdown", { result: shown, figures: [] }), MAX_RELEASE_BODY);
}

/** Returns `result.json`. Under Classroom 50's runner, also leaves the release's text and, after a fault, its status. */
export async function reportToRunner(result: Result, checkout = "."): Promise<object> {
  const { CLASSROOM, GITHUB_OUTPUT } = process.env;
  if (CLASSROOM) {
    const body = join(checkout, "release-body.md");
    // The repository is the student's, and may hold a link of this name.
    await rm(body, { force: true });
    await writeFile(body, releaseBody(result));
    const fault = graderFault(result);
    if (fault !== undefined) {
      // After an exit code of 2 the runner replaces both files, and only its log has the cause.
      console.error(withoutWorkflowCommands(explainGraderError(fault)));
      if (GITHUB_OUTPUT)
        await appendFile(GITHUB_OUTPUT, "status=error\nsummary=The grader failed, so there is no mark.\n");
    }
  }
  return classroom50Result(result, process.env, new Date());
}
