import { appendFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withoutWorkflowCommands } from "../reports/escape.ts";
import { renderFeedback } from "../reports/feedback.ts";
import type { Result } from "../scoring/result.ts";
import { classroom50Result } from "./classroom50.ts";
import { explainGraderError, graderFault, withoutHiddenDetail } from "./describe.ts";
import { githubSummary } from "./github.ts";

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
