import type { Program, Submission } from "../intake/submission.ts";
import type { Panel } from "../paper/course.ts";
import type { Figure } from "../paper/figure.ts";
import type { Solution } from "../paper/interview.ts";
import type { Paper, StepPaper } from "../paper/paper.ts";
import type { Loaded, Sandbox, Session } from "../sandbox/contract.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { canonicalName, pythonName } from "../values/shape.ts";
import { chargesFor } from "./blame/blame.ts";
import { isUndefined, type Records } from "./blame/records.ts";
import { Retries } from "./blame/retries.ts";
import { programFor } from "./program-for.ts";
import { behavioursIn } from "./staff/behaviours.ts";
import { remarksForStaff } from "./staff/staff-remarks.ts";
import { withVersionDoubts } from "./staff/version-doubts.ts";
import { isUnwritten } from "./stubs.ts";
import { placesIn } from "./verdicts/code-frame.ts";
import { nearestFunction } from "./verdicts/missing.ts";
import { chargedVerdicts, unjudgedVerdicts, type Wording } from "./verdicts/verdicts.ts";
import { examineWhole, together } from "./whole-program.ts";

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
  /** Without it, no helper is answered for and no counterexample is shrunk. */
  solution?: Solution;
  /** The paper's inputs are secret, so what calls print is shown only beside a counterexample. */
  isPrivate?: boolean;
}

const stepsToReport = ({ paper, step }: Sitting): StepPaper[] =>
  paper.steps.filter(({ name }) => name === (step ?? name));

const namesOf = (steps: StepPaper[]): string[] => steps.map(({ name }) => name);

/** The one way through: a submission is loaded in the sandbox, asked the paper's questions, and judged. */
export async function examine(submission: Submission, sandbox: Sandbox, sitting: Sitting): Promise<Examined> {
  const { paper } = sitting;
  const whole = stepsToReport(sitting).find(({ isWhole }) => isWhole);
  const ofFunctions = {
    ...sitting,
    paper: { ...paper, steps: paper.steps.filter(({ isWhole }) => !isWhole) },
  };
  if (!whole) return examineFunctions(submission, sandbox, ofFunctions);
  const run = await examineProgram(submission, sandbox, whole, sitting);
  if (stepsToReport(ofFunctions).length === 0) return run;
  return together(await examineFunctions(submission, sandbox, ofFunctions), run, namesOf(paper.steps));
}

async function examineProgram(
  submission: Submission,
  sandbox: Sandbox,
  step: StepPaper,
  { paper, panel, figures }: Sitting,
): Promise<Examined> {
  const own = { handoutFiles: [], ...paper.own, language: "python" as const };
  const choice = programFor(submission, { steps: [], own }, panel);
  if ("problem" in choice) {
    const failure = { message: choice.problem };
    const verdicts = unjudgedVerdicts(step, failure).map((each): Verdict => ({ ...each, status: "blocked" }));
    const doubts = choice.doubts ?? [`No program could be run. ${choice.problem}`];
    return { findings: { notes: [], failure, verdicts, doubts }, figures: [] };
  }
  const examined = await examineWhole(choice.program, sandbox, {
    step,
    panel,
    withFigures: figures !== false,
  });
  const { findings } = examined;
  findings.ownNames = true;
  findings.notes.unshift(...choice.notes);
  if (choice.doubts) findings.doubts = [...choice.doubts, ...(findings.doubts ?? [])];
  return { ...examined, findings: await explained(findings, choice.program, paper) };
}

/** Right work never waits for the parsers that this loads. */
async function explained(findings: Findings, program: Program, paper: Paper): Promise<Findings> {
  if (findings.notes.length < 2 && findings.verdicts.every(({ status }) => status === "passed"))
    return findings;
  const { withCauses } = await import("./causes/causes.ts");
  return withCauses(findings, program, paper);
}

async function examineFunctions(
  submission: Submission,
  sandbox: Sandbox,
  sitting: Sitting,
): Promise<Examined> {
  const choice = programFor(submission, sitting.paper, sitting.panel);
  if ("problem" in choice) {
    return notLoaded({ notes: [], doubts: choice.doubts }, { message: choice.problem }, sitting);
  }
  const session = await sandbox.open(choice.program);
  try {
    const { findings, figures } = await examineSession(session, choice.program, sitting);
    findings.notes.unshift(...choice.notes);
    if (choice.doubts) findings.doubts = [...choice.doubts, ...(findings.doubts ?? [])];
    return { findings: await explained(withVersionDoubts(findings), choice.program, sitting.paper), figures };
  } finally {
    await session.close();
  }
}

async function examineSession(session: Session, program: Program, sitting: Sitting): Promise<Examined> {
  const { loaded } = session;
  const wording: Wording = {
    language: program.language,
    defined: (name) => loaded.functionNames.find((theirs) => canonicalName(theirs) === canonicalName(name)),
    spell: program.language === "python" && !sitting.paper.own ? pythonName : String,
    place: placesIn(program.files),
  };
  const run = {
    language: program.language,
    entry: program.entries.join(", "),
    ownNames: sitting.paper.own && true,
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
  const printedInLoading = session.printed();
  const retries = new Retries(session, sitting.paper.steps, sitting.panel, sitting.solution);
  const records = await retries.run(namesOf(steps));
  const verdicts = steps.flatMap((step) => verdictsFor(step, records, loaded, wording, sitting, program));
  const showsCalls = !sitting.isPrivate && verdicts.every(({ counterexample }) => !counterexample?.printed);
  const printed = showsCalls ? session.printed() : printedInLoading;
  const figures = sitting.figures === false ? [] : await figuresFrom(records, verdicts, sitting);
  const forStaff = remarksForStaff(records, verdicts, {
    ranOutOfTime: retries.ranOutOfTime,
    hasSolution: sitting.solution !== undefined,
  });
  return {
    findings: {
      ...run,
      printed: printed.text ? printed : undefined,
      verdicts,
      behaviours: behavioursIn(records, verdicts),
      ...forStaff,
    },
    figures,
  };
}

function verdictsFor(
  step: StepPaper,
  records: Records,
  loaded: Loaded,
  wording: Wording,
  { paper, solution }: Sitting,
  program: Program,
): Verdict[] {
  const record = records.get(step.name);
  if (!record || isUndefined(record)) {
    const nearest = nearestFunction(step.name, namesOf(paper.steps), loaded);
    const suggestion = nearest === undefined ? "" : ` The nearest is ${nearest.slice(0, 80)}.`;
    return unjudgedVerdicts(step, {
      message: `There is no ${step.form ?? "function"} named ${wording.spell(step.name)}.${suggestion}`,
    });
  }
  if (record.own && isUnwritten(step, record.own, program)) {
    return unjudgedVerdicts(step, { message: "Not started.", notStarted: true });
  }
  return chargedVerdicts(step, chargesFor(record, records, solution !== undefined), wording);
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
      return calls.map((_, i) => (answers?.[i].kind === "returned" ? answers[i].value : undefined));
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
