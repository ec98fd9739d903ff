import type { Result } from "../scoring/result.ts";
import { maximumOf } from "../scoring/score.ts";
import {
  checkName,
  checksRun,
  explainCheck,
  explainFailure,
  explainGraderError,
  graderFault,
  scoreLine,
  total,
  withoutHiddenDetail,
} from "./describe.ts";

/** Work that cannot be loaded, like a grader's fault, is not gradable: it costs the student no attempt. */
export function prairieLearnResults(result: Result) {
  const fault = graderFault(result);
  const obstacle = fault === undefined ? explainFailure(result) : explainGraderError(fault);
  if (obstacle !== undefined) return { gradable: false, format_errors: [obstacle] };
  const checks = withoutHiddenDetail(checksRun(result));
  const available = maximumOf(checks);
  return {
    gradable: true,
    score: available === 0 ? 0 : Math.min(1, total(checks, "points") / available),
    message: scoreLine(result, checks),
    tests: checks.map((check) => ({
      name: checkName(check),
      points: check.points,
      max_points: check.maxPoints,
      output: explainCheck(check, result),
    })),
  };
}
