import type { Language } from "../intake/submission.ts";
import { decode, encode } from "../sandbox/protocol.ts";
import type { Signature, Value } from "../values/shape.ts";

/**
 * Everything needed to grade for one seed, as data that JSON can hold. Judging reads the paper and
 * never the solution, so a recorded paper can ship to students.
 */
export interface Paper {
  steps: StepPaper[];
  /** Present when an instructor named any of the steps. */
  own?: {
    /** The starter's files, without their extensions. */
    handoutFiles: string[];
    /** Scenarios tie a lab to their language. */
    language?: Language;
    /** The imports of its scenarios, and those that its inputs need. */
    labCode?: string;
  };
}

/** As JSON that keeps NaN and the infinities. */
export const writePaper = (paper: Paper): string => encode(paper as unknown as Value);

export const readPaper = (text: string): Paper => decode(text, Number.POSITIVE_INFINITY) as Paper;

/** What a student is told about a step. Handouts use `summary` and `details` as Markdown. */
export interface StepBrief extends Signature {
  summary: string;
  details: string[];
  /** The limit for one round of calls. */
  cpuSeconds: number;
  /** No step with a decoy may run in a process after this one. */
  seesTestRows?: true;
  lesson?: Lesson;
}

/** What a handout teaches of a step, as Markdown. */
export interface Lesson {
  why: string;
  /** A small case worked by hand. */
  working: string;
  /** That case as a call. Its result is rounded, and `varies` where others are right too. */
  example?: { args: Value[]; result: Value; varies?: true };
  /** For the written discussion. */
  questions?: string[];
}

export interface StepPaper extends StepBrief {
  checks: CheckPaper[];
  /** It is no function: its checks are judged on a run of the whole program, which `cpuSeconds` limits. */
  isWhole?: true;
  /** About how many values right work returns to all of the checks, where that may be many. */
  resultEntries?: number;
  figures: FigurePlan[];
  /** The checks of its values are hidden, so it may be the cause of any failure of its callers. */
  unchecked?: true;
}

export const namesOf = (steps: StepPaper[]): string[] => steps.map(({ name }) => name);

export interface CheckPaper {
  id: string;
  /** The rule, as a sentence. */
  title: string;
  hint: string;
  /** Only a check of values fails work that is not there, and a leak check fails only on evidence of a leak. */
  kind: "values" | "lesson" | "leak";
  question: Question;
}

/** The calls to make, and what their results are held against. Its other fields are its judge's business. */
export interface Question {
  judge: string;
}

/** The data behind a figure, which only its course can read. */
export interface FigurePlan {
  kind: string;
}

/** The name of the step that is the whole program, in a lab that has `program`. */
export const PROGRAM_STEP = "program";

/** `check` and the students' kits use this seed. A class is graded on a private one. */
export const PUBLIC_SEED = "public";

export interface CheckRef {
  step: string;
  id: string;
}

/** The steps that hold any of these checks, with only those checks, all in the order given. */
export function onlyChecks<Step extends { name: string; checks: Array<{ id: string }> }>(
  steps: Step[],
  wanted: CheckRef[],
): Step[] {
  return [...new Set(wanted.map(({ step }) => step))].flatMap((name) =>
    steps
      .filter((step) => step.name === name)
      .map((step) => ({
        ...step,
        checks: wanted.flatMap((ref) => step.checks.filter(({ id }) => ref.step === name && ref.id === id)),
      })),
  );
}
