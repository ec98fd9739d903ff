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

interface Scored {
  score: number;
  "max-score": number;
}

interface Classroom50Result extends Scored {
  schema: "classroom50/result/v1";
  classroom: string;
  assignment: string;
  assignment_type: string;
  owner: string;
  submission: string;
  commit: string;
  release: string;
  review: string;
  datetime: string;
  tests: Array<Scored & { "test-name": string; passed: boolean; output: string }>;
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
function testsOf(result: Result): Classroom50Result["tests"] {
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
    output: explainCheck(check),
  }));
}

export function classroom50Result(
  result: Result,
  env: Record<string, string | undefined>,
  now: Date,
): Classroom50Result {
  const tests = testsOf(result);
  const sum = (field: keyof Scored): number => tests.reduce((running, test) => running + test[field], 0);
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
