import type { Result } from "../../scoring/result.ts";
import { isUpheld } from "../../scoring/score.ts";
import { awaitsMarker, type Headline, headlineOf, marksOf, notRunOf, tallyOf } from "./marks.ts";
import { noteOf, type Problem } from "./problems.ts";
import { type RemarkView, remarksOf } from "./remarks.ts";
import { firstToFix, type StepView, stepsOf } from "./steps.ts";
import { clipped, counted, listOf, type Wording } from "./wording.ts";

/** All that a student is shown, in every format. What is for the TA alone never enters it. */
export interface FeedbackView {
  lab: string;
  /** Absent when it would only repeat the file's name. */
  student?: string;
  entry?: string;
  headline?: Headline;
  tally?: string;
  lead: Lead;
  /** Things to know about the mark, such as lateness or checks that were not run. */
  caveats: string[];
  marks: Array<{ label: string; value: string }>;
  comment?: string;
  remarks: RemarkView[];
  /** The steps that have been started, without the problem that the lead tells. */
  steps: Array<StepView & { leads: boolean }>;
  alsoFailed: string[];
  /** What the steps' less obvious states mean. */
  glossary: string[];
  notStarted: string[];
  notes: Problem[];
  printed?: { text: string; truncated: boolean };
}

/** The first paragraph: what to do next. */
export interface Lead {
  mood: "fix" | "next" | "done";
  heading: string;
  text?: string;
  problem?: Problem;
}

const GLOSSARY = {
  carried:
    "A carried step is right in itself and keeps its points: a mistake is charged once, where it is made.",
  blocked:
    "A blocked step has checks that earn nothing yet, as they cannot be decided until you fix what it uses.",
};

const MAX_NOTES = 10;
const MAX_PRINTED_LINES = 20;
const MAX_PRINTED_LENGTH = 2000;
const MAX_COMMENT_LENGTH = 10_000;

export function viewOf(result: Result, wording: Wording): FeedbackView {
  const ran = result.status === "graded" && !result.failure;
  const steps = ran ? stepsOf(result, wording) : [];
  const first = firstToFix(steps);
  const lead = ran ? leadAfterRun(first, steps, result) : leadWithoutRun(result, wording);
  const student = result.name ?? result.id;
  const entered = [...new Set(result.checks.flatMap(({ step, entered }) => (entered ? step : [])))];
  const caveats = [
    ...(result.held ?? []),
    result.overridden ? undefined : result.late?.message,
    entered.length > 0 && `Your TA set points for ${listOf(entered)}, whatever the checks below say.`,
    ran && notRunOf(result.checks),
  ];
  return {
    lab: wording.theirs(result.lab),
    student: result.entry?.startsWith(`${student}.`)
      ? undefined
      : wording.theirs(student).replaceAll("\n", " "),
    entry: result.entry && wording.theirs(result.entry).replaceAll("\n", " "),
    headline: headlineOf(result),
    tally: ran && result.checks.length > 0 ? tallyOf(result.checks) : undefined,
    lead,
    caveats: caveats.flatMap((caveat) => (caveat ? wording.theirs(caveat) : [])),
    marks: marksOf(result, wording),
    comment: result.comment && clipped(result.comment, MAX_COMMENT_LENGTH),
    remarks: remarksOf(result, wording),
    steps: steps
      .filter(({ state }) => state !== "not-started")
      .map((step) => ({
        ...step,
        leads: step === first,
        problems: step.problems.filter((problem) => problem !== lead.problem),
      })),
    alsoFailed: steps.filter((step) => step.state === "failed" && step !== first).map(({ name }) => name),
    glossary: Object.entries(GLOSSARY).flatMap(([term, meaning]) =>
      steps.some(({ state, because }) => because && state === term) ? meaning : [],
    ),
    notStarted: steps.filter(({ state }) => state === "not-started").map(({ name }) => name),
    notes: notesOf(result.notes, wording),
    printed: result.printed?.text.trim() ? printedOf(result.printed) : undefined,
  };
}

function leadAfterRun(first: StepView | undefined, steps: StepView[], result: Result): Lead {
  const { checks, manual } = result;
  if (first) return leadAt(first);
  if (checks.length === 0) return { mood: "done", heading: "This lab is marked by hand" };
  if (checks.every((check) => check.status === "passed" || isUpheld(check))) {
    if (!awaitsMarker(result)) return { mood: "done", heading: "Nothing to fix" };
    const owed = manual
      .filter(({ points }) => points === null)
      .reduce((sum, { maxPoints }) => sum + maxPoints, 0);
    const text = `Up to ${counted(owed, "more point")} will be marked by hand.`;
    return { mood: "done", heading: "Your code passed every check", text };
  }
  // With --step, the step at fault may be one that was left out.
  const cause = steps.find(({ because }) => because)?.because;
  const text = cause && `There is still a mistake in ${cause}, so check that next.`;
  return { mood: "done", heading: "No points lost in the checks that ran", text };
}

function leadAt(step: StepView): Lead {
  const knockOn = step.affects.length > 0 ? `It also affects ${listOf(step.affects)}.` : undefined;
  if (step.state !== "not-started") {
    // With --step, a blocked step leads because the one at fault was left out.
    const culprit = step.because ?? step.name;
    return { mood: "fix", heading: `Fix ${culprit} first`, text: knockOn, problem: step.problems[0] };
  }
  const text = ["It is not started yet. Replace its stub with your code, then check again.", knockOn];
  return { mood: "next", heading: `Write ${step.name} next`, text: text.join(" ").trim() };
}

function leadWithoutRun({ status, error, failure }: Result, wording: Wording): Lead {
  const reason = failure ?? (error === undefined ? undefined : { message: error });
  const problem = reason && noteOf(reason, wording);
  if (status === "error") {
    const text =
      "This is not your fault, and it is not a zero. If you cannot put the cause right, show it to your TA.";
    return { mood: "next", heading: "The grader could not finish", text, problem };
  }
  if (status === "missing") {
    const text = "If you did hand something in, tell your TA.";
    return { mood: "fix", heading: "No work was found to grade", text, problem };
  }
  const text = "No step can be checked until this is fixed.";
  return { mood: "fix", heading: "Fix this first: your code could not be loaded", text, problem };
}

function notesOf(notes: Result["notes"], wording: Wording): Problem[] {
  const more = notes.length - MAX_NOTES;
  const rest = more > 0 ? [{ message: `${counted(more, "more note")} left out.` }] : [];
  return [...notes.slice(0, MAX_NOTES), ...rest].map((note) => noteOf(note, wording));
}

function printedOf({ text, truncated }: NonNullable<Result["printed"]>): FeedbackView["printed"] {
  const lines = clipped(text, MAX_PRINTED_LENGTH).split("\n");
  const shown = lines.slice(0, MAX_PRINTED_LINES).join("\n");
  return { text: shown, truncated: truncated || shown !== clipped(text, 2 * MAX_PRINTED_LENGTH) };
}
