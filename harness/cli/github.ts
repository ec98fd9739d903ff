import { appendFile } from "node:fs/promises";
import { dirname, relative, resolve, sep } from "node:path";
import { readSubmission } from "../intake/read-submission.ts";
import { findDefinitions } from "../platforms/definitions.ts";
import { githubAnnotations, githubOutputs, githubSummary } from "../platforms/github.ts";
import { renderFeedback } from "../reports/feedback.ts";
import { canonicalName } from "../values/shape.ts";
import type { Report } from "./formats.ts";

/** Returns the log with its annotations. The summary and outputs go to the files that the runner names. */
export async function reportToGithub(report: Report, path: string): Promise<string> {
  const { GITHUB_WORKSPACE = ".", GITHUB_STEP_SUMMARY, GITHUB_OUTPUT } = process.env;
  const { result } = report;
  if (GITHUB_STEP_SUMMARY)
    await appendFile(GITHUB_STEP_SUMMARY, githubSummary(renderFeedback("markdown", report)));
  if (GITHUB_OUTPUT) await appendFile(GITHUB_OUTPUT, githubOutputs(result));

  const { files, entry } = await readSubmission(path);
  const definitions = findDefinitions(files, result.entry);
  const annotations = githubAnnotations(result, {
    folder: relative(GITHUB_WORKSPACE, resolve(entry ? dirname(path) : path)).replaceAll(sep, "/"),
    definitionOf: (step) => definitions.get(canonicalName(step)),
  });
  return renderFeedback("text", report) + annotations;
}
