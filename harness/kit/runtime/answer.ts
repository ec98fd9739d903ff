import { UsageError } from "../../errors.ts";
import { findStep, meetsGate } from "../../graders/self-check.ts";
import { readNotebookIn, readSubmission } from "../../intake/read-submission.ts";
import type { Submission } from "../../intake/submission.ts";
import { renderFeedback } from "../../reports/feedback.ts";
import { inlineAsset } from "../../reports/inline-asset.ts";
import { renderTemplate } from "../../reports/templates.ts";
import { listOf } from "../../reports/view/wording.ts";
import type { CheckResult } from "../../scoring/result.ts";
import { addPoints, maximumOf, score } from "../../scoring/score.ts";
import { notebookCells } from "../../source/notebook.ts";
import { CELLS_AS_RUN, isSelfCheck } from "../../source/self-check-cells.ts";
import { type FailingCase, failingCases } from "./failing-cases.ts";
import type { OpenKit } from "./open-kit.ts";

/** One run of a cell, as `selfcheck/cells.py` describes it. */
interface RunCell {
  count: number;
  /** As much as was completed. */
  source: string;
  /** It is known to be the last run of a cell that is still there. */
  isShown: boolean;
  /** It uses the student's functions, and they do not seem to depend on it. */
  isExperiment: boolean;
  seconds: number;
  /** The error that stopped it, and the code that did not run. */
  failure: { error: string; rest: string } | null;
}

export interface Request {
  /** The working folder, or with `handedInAs` the saved notebook. */
  path: string;
  cells?: RunCell[];
  handedInAs?: string;
  step?: string;
  studentNumber?: string;
}

export interface Reply {
  score: number;
  maxScore: number;
  passed: boolean;
  checks: CheckResult[];
  cases: FailingCase[];
  text: string;
  html: string;
}

/** Each run lies at its execution count, so that a location names the number that stands beside the cell. */
function notebookOf(runs: RunCell[]): string {
  const sources = new Map(runs.map(({ count, source }) => [count, source]));
  const cells = Array.from({ length: runs.at(-1)?.count ?? 0 }, (_, i) =>
    sources.has(i + 1) ? { cell_type: "code", source: sources.get(i + 1) } : {},
  );
  const metadata = { kernelspec: { language: "python" } };
  return JSON.stringify({ cells, metadata, nbformat: 4 });
}

/** Quicker experiments are run again all the same, in case they do matter. */
const SLOW_SECONDS = 0.5;

/** A check should not repeat a long experiment, unless a plot or a variable may be marked. */
function worthRunning(cells: RunCell[], { lab, paper }: OpenKit): RunCell[] {
  const marksOnlyCalls =
    !lab.program && !paper.own?.language && paper.steps.every(({ form }) => form !== "variable");
  // Outside the kernel, a debugging cell has no failing case to work on.
  const isNuisance = ({ seconds, source }: RunCell): boolean =>
    source.includes(".arguments(") || (seconds > SLOW_SECONDS && !isSelfCheck(source));
  const skips = marksOnlyCalls && cells.some((cell) => cell.isExperiment && isNuisance(cell));
  return skips ? cells.filter(({ isExperiment }) => !isExperiment) : cells;
}

const marked = (cells: RunCell[]): string => listOf(cells.map(({ count }) => `[${count}]`));

/** Where only functions are marked, a failure matters only if it came before a definition. */
function failureRemarks(cells: RunCell[], { lab }: OpenKit): string[] {
  return cells.flatMap(({ count, isShown, failure }) =>
    isShown && failure && (lab.program || /^\s*(def|class) /m.test(failure.rest))
      ? `Cell [${count}] failed with ${failure.error}, so the code from there on is not in this check. Mend that cell and run it again.`
      : [],
  );
}

function handInRemarks({ files, entry }: Submission, name: string, cells: RunCell[], kit: OpenKit): string[] {
  const saved = notebookCells(files.find(({ path }) => path === entry)?.text ?? "");
  const unsaved = cells.filter(
    ({ source, isShown }) =>
      isShown &&
      source.trim() &&
      !isSelfCheck(source) &&
      !saved.some((cell) => cell.source.includes(source.trim())),
  );
  const given = kit.panel.given?.map(({ path }) => path) ?? [];
  const others = files.map(({ path }) => path).filter((path) => path !== entry && !given.includes(path));
  const manual = kit.lab.manual.map(({ title }) => title);
  return [
    ...(unsaved.length > 0
      ? [`The saved file differs from what you ran as ${marked(unsaved)}. Save, then run this cell again.`]
      : []),
    `Hand in ${listOf([name, ...others])}. This is how your TA's run will see it, from top to bottom.`,
    ...(manual.length > 0 ? [`A person marks the rest: ${manual.join("; ")}.`] : []),
  ];
}

export async function answer(request: Request, kit: OpenKit): Promise<Reply> {
  const { path, cells, handedInAs, studentNumber } = request;
  const step = request.step === undefined ? undefined : findStep(kit.lab, request.step, kit.spell);
  const checks = kit.lab.checks.filter((check) => check.step === (step ?? check.step));
  if (step && checks.every(({ hidden }) => hidden)) {
    throw new UsageError(`The checks of ${kit.spell(step)} are hidden until your work is marked.`);
  }
  const isLive = cells !== undefined && handedInAs === undefined;
  const submission = await (isLive
    ? readNotebookIn(path, CELLS_AS_RUN, notebookOf(worthRunning(cells, kit)))
    : readSubmission(path));
  const { findings, figures } = await kit.grader.examine(submission, { step, studentNumber, search: "full" });

  // Under one step's cell, the rest of the lab is beside the point.
  const lab = step ? { ...kit.lab, checks, manual: [] } : kit.lab;
  const entry = isLive ? "your cells as run" : (handedInAs ?? findings.entry);
  const result = score({ id: "", lab, findings: { ...findings, entry } });
  const remarks = handedInAs
    ? handInRemarks(submission, handedInAs, cells ?? [], kit)
    : failureRemarks(cells ?? [], kit);
  const [text, page] = (["text", "html"] as const).map((format) =>
    renderFeedback(format, { result, figures }),
  );
  const script = inlineAsset("notebook/frame.js").text;
  const ran = result.checks.filter(({ status }) => status !== "not-run");
  return {
    score: addPoints(ran.map(({ points }) => points)),
    maxScore: maximumOf(ran),
    passed: meetsGate(result, 100),
    checks: result.checks,
    cases: failingCases(result.checks, kit),
    text: [...remarks, text].join("\n"),
    html: renderTemplate("notebook/output.html.hbs", { remarks, text, page, script }),
  };
}
