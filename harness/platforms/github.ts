import { appendFile } from "node:fs/promises";
import { dirname, posix, relative, resolve, sep } from "node:path";
import { readSubmission } from "../intake/read-submission.ts";
import { terminalText } from "../reports/escape.ts";
import { type Feedback, renderFeedback } from "../reports/feedback.ts";
import type { Location } from "../sandbox/outcome.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { earnsPoints, maximumOf } from "../scoring/score.ts";
import { Reading } from "../source/reading.ts";
import { checksRun, explainCheck, explainFailure, explainGraderError, total } from "./describe.ts";

/** GitHub shows ten annotations of a level for each step. */
const MAX_ANNOTATIONS = 10;
/** A summary over 1 MiB is dropped, and a UTF-16 unit takes at most three bytes. */
const MAX_SUMMARY = 300_000;

export interface Checkout {
  /** The submission's folder, relative to the repository, with forward slashes. */
  folder: string;
  /** Where the student defines a step, for failures that no single line caused. */
  definitionOf(step: string): Location | undefined;
}

function escapeData(text: string): string {
  return terminalText(text).replace(/[%\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}

interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  text: string;
  location?: Location;
}

function command({ level, title, text, location }: Annotation, folder: string): string {
  const properties = [
    location && `file=${escapeProperty(posix.join(folder, location.file))}`,
    // A notebook's lines count within a cell, so they are not lines of the file.
    location && location.cell === undefined && `line=${location.line}`,
    `title=${escapeProperty(title)}`,
  ];
  return `::${level} ${properties.filter(Boolean).join(",")}::${escapeData(text)}\n`;
}

/** Real failures come first, then what waits for them, then what is still to do. */
function levelOf(check: CheckResult): Annotation["level"] {
  if (check.notStarted) return "notice";
  return check.status === "failed" ? "error" : "warning";
}

function annotationsFor(result: Result, checkout: Checkout): Annotation[] {
  if (result.status === "error") {
    return [{ level: "error", title: "The grader failed", text: explainGraderError(result.error) }];
  }
  const failure = explainFailure(result);
  if (failure !== undefined) {
    return [
      { level: "error", title: "Nothing was graded", text: failure, location: result.failure?.location },
    ];
  }
  const lost = checksRun(result).filter((check) => !earnsPoints(check));
  const annotations = lost.map((check) => ({
    level: levelOf(check),
    title: check.step,
    text: check.notStarted ? "Not started." : explainCheck(check, result),
    location: check.location ?? checkout.definitionOf(check.step),
  }));
  const places = annotations.map(({ title, level, location }) => `${title} ${level} ${location?.line}`);
  const onePerPlace = annotations.filter((_, index) => places.indexOf(places[index]) === index);
  return ["error", "warning", "notice"].flatMap((level) =>
    onePerPlace.filter((annotation) => annotation.level === level).slice(0, MAX_ANNOTATIONS),
  );
}

export function githubAnnotations(result: Result, checkout: Checkout): string {
  return annotationsFor(result, checkout)
    .map((annotation) => command(annotation, checkout.folder))
    .join("");
}

/** Cuts at the end of a line, so that no escape is cut in two. */
export function githubSummary(markdown: string, limit = MAX_SUMMARY): string {
  if (markdown.length <= limit) return markdown;
  return `${markdown.slice(0, markdown.lastIndexOf("\n", limit))}\n\n… (truncated)\n`;
}

/** Lines for `$GITHUB_OUTPUT`, over the checks that ran. A grader's fault leaves the numbers empty. */
export function githubOutputs(result: Result): string {
  const checks = checksRun(result);
  const [score, maxScore] = [total(checks, "points"), maximumOf(checks)];
  const percent = maxScore === 0 ? 0 : Math.floor((score / maxScore) * 10_000 + 1e-6) / 100;
  return Object.entries({ score, "max-score": maxScore, percent })
    .map(([name, value]) => `${name}=${result.status === "error" ? "" : value}\n`)
    .join("");
}

export async function checkoutOf(path: string, { entry, language }: Result): Promise<Checkout> {
  const { files, entry: named } = await readSubmission(path);
  const code = entry && language && Reading.of({ language, entries: [entry], files });
  const folder = relative(process.env.GITHUB_WORKSPACE ?? ".", resolve(named ? dirname(path) : path));
  return {
    folder: folder.replaceAll(sep, "/"),
    definitionOf: (step) => (code ? code.definitionsOf(step).at(-1)?.location : undefined),
  };
}

/** Returns the log with its annotations. The summary and outputs go to the files that the runner names. */
export async function reportToGithub(report: Feedback, path: string): Promise<string> {
  const { GITHUB_STEP_SUMMARY, GITHUB_OUTPUT } = process.env;
  const { result } = report;
  if (GITHUB_STEP_SUMMARY)
    await appendFile(GITHUB_STEP_SUMMARY, githubSummary(renderFeedback("markdown", report)));
  if (GITHUB_OUTPUT) await appendFile(GITHUB_OUTPUT, githubOutputs(result));
  return renderFeedback("text", report) + githubAnnotations(result, await checkoutOf(path, result));
}
