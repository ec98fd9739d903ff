import { chooseProgram } from "../intake/entry.ts";
import type { Program, Submission } from "../intake/submission.ts";
import type { Panel } from "../paper/course.ts";
import type { Figure } from "../paper/figure.ts";
import type { Examiner } from "../paper/interview.ts";
import type { Paper, StepPaper } from "../paper/paper.ts";
import type { Loaded, Sandbox, Session } from "../sandbox/contract.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { pythonName } from "../values/shape.ts";
import { chargesFor, isUndefined } from "./blame.ts";
import { placesIn } from "./code-frame.ts";
import { Examination, type Records } from "./examination.ts";
import { nearestFunction } from "./missing.ts";
import { isNotStarted } from "./stubs.ts";
import { chargedVerdicts, unjudgedVerdicts, type Wording } from "./verdicts.ts";
import { withVersionDoubts } from "./version-doubts.ts";

export interface ExamineOptions {
  studentNumber?: string;
  /** False saves the further calls that figures take. */
  figures?: boolean;
  /** Give verdicts for this step alone. */
  step?: string;
}

export interface Examined {
  findings: Findings;
  figures: Figure[];
}

export interface Sitting extends ExamineOptions {
  paper: Paper;
  panel: Panel;
  /** Without it, nothing is carried and no counterexample is shrunk. */
  examiner?: Examiner;
}

const stepsToReport = ({ paper, step }: Sitting): StepPaper[] =>
  paper.steps.filter(({ name }) => name === (step ?? name));

const namesOf = (steps: StepPaper[]): string[] => steps.map(({ name }) => name);

/** The one way through: a submission is loaded in the sandbox, asked the paper's questions, and judged. */
export async function examine(submission: Submission, sandbox: Sandbox, sitting: Sitting): Promise<Examined> {
  const choice = chooseProgram(submission, { steps: namesOf(sitting.paper.steps) });
  if ("problem" in choice) {
    return notLoaded({ notes: [], doubts: choice.doubts }, { message: choice.problem }, sitting);
  }
  const session = await sandbox.open(choice.program);
  try {
    const { findings, figures } = await examineSession(session, choice.program, sitting);
    if (choice.doubts) findings.doubts = [...choice.doubts, ...(findings.doubts ?? [])];
    return { findings: withVersionDoubts(findings), figures };
  } finally {
    await session.close();
  }
}

async function examineSession(session: Session, program: Program, sitting: Sitting): Promise<Examined> {
  const { loaded } = session;
  const wording: Wording = {
    spell: program.language === "python" ? pythonName : String,
    place: placesIn(program.files),
  };
  const run = {
    language: program.language,
    entry: program.entries.join(", "),
    unconfined: loaded.confined ? undefined : true,
    notes: loaded.notes.map(({ message, location }) => ({ message, ...wording.place(location) })),
  };
  if (loaded.failure) {
    return notLoaded(
      run,
      { message: loaded.failure.message, ...wording.place(loaded.failure.location) },
      sitting,
    );
  }

  const steps = stepsToReport(sitting);
  const records = await new Examination(session, sitting.paper.steps, sitting.panel, sitting.examiner).run(
    namesOf(steps),
  );
  const verdicts = steps.flatMap((step) => verdictsFor(step, records, loaded, wording, sitting));
  const printed = session.printed();
  const figures = sitting.figures === false ? [] : await figuresFrom(records, verdicts, sitting);
  return { findings: { ...run, printed: printed.text ? printed : undefined, verdicts }, figures };
}

function verdictsFor(
  step: StepPaper,
  records: Records,
  loaded: Loaded,
  wording: Wording,
  { paper, examiner }: Sitting,
): Verdict[] {
  const record = records.get(step.name);
  if (!record || isUndefined(record)) {
    const nearest = nearestFunction(step.name, namesOf(paper.steps), loaded);
    const suggestion = nearest === undefined ? "" : ` The nearest is ${nearest.slice(0, 80)}.`;
    return unjudgedVerdicts(step, {
      message: `There is no function named ${wording.spell(step.name)}.${suggestion}`,
    });
  }
  if (record.own?.called.length === 0 && isNotStarted(record.own.outcomes)) {
    return unjudgedVerdicts(step, { message: "Not started.", notStarted: true });
  }
  return chargedVerdicts(step, chargesFor(record, records, examiner !== undefined), wording);
}

async function figuresFrom(records: Records, verdicts: Verdict[], sitting: Sitting): Promise<Figure[]> {
  const { paper, panel, studentNumber } = sitting;
  if (!panel.drawFigures) return [];
  const plans = stepsToReport(sitting).flatMap(({ figures }) => figures);
  return panel.drawFigures(plans, {
    steps: namesOf(paper.steps),
    astray: verdicts.filter(({ status }) => status !== "passed").map(({ step }) => step),
    studentNumber,
    async ask(step, calls) {
      const answers = await records.get(step)?.own?.interview.ask(calls);
      return calls.map((_, i) => (answers?.[i].ok ? answers[i].value : undefined));
    },
  });
}

function notLoaded(
  run: Omit<Findings, "verdicts">,
  failure: NonNullable<Findings["failure"]>,
  sitting: Sitting,
): Examined {
  const { message, location } = failure;
  const verdicts = stepsToReport(sitting).flatMap((step) => unjudgedVerdicts(step, { message, location }));
  return { findings: { ...run, failure, verdicts }, figures: [] };
}
