import { drawFigures } from "../../properties/figures/draw.ts";
import type { Figure } from "../../properties/figures/figure.ts";
import type { Examiner } from "../../properties/judges/interview.ts";
import type { Paper, StepPaper } from "../../properties/paper.ts";
import { pythonName } from "../../properties/shape.ts";
import { chooseProgram } from "../intake/entry.ts";
import type { Program, Submission } from "../intake/submission.ts";
import type { Session } from "../sandbox/contract.ts";
import { createSandbox } from "../sandbox/sandbox.ts";
import type { Lab } from "../scoring/lab.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { chargesFor, isUndefined } from "./blame.ts";
import { placesIn } from "./code-frame.ts";
import { Examination, type Records } from "./examination.ts";
import { isNotStarted } from "./stubs.ts";
import { chargedVerdicts, missingMessage, unjudgedVerdicts, type Wording } from "./verdicts.ts";

export interface GraderOptions {
  lab: Pick<Lab, "allowedImports" | "forbidden">;
  paper: Paper;
  /** Without it, nothing is carried and no counterexample is shrunk. */
  examiner?: Examiner;
  python: string;
  allowUnconfined: boolean;
}

export interface ExamineOptions {
  studentNumber?: string;
  /** Draw figures from the student's outputs, which takes further calls. */
  figures?: boolean;
  /** Give verdicts for this step alone. */
  step?: string;
}

export interface Examined {
  findings: Findings;
  figures: Figure[];
}

/** Grades any number of submissions against one paper. Its own faults are thrown as `GraderError`. */
export interface Grader {
  examine(submission: Submission, options?: ExamineOptions): Promise<Examined>;
  close(): Promise<void>;
}

export function createGrader({ lab, paper, examiner, python, allowUnconfined }: GraderOptions): Grader {
  const signatures = paper.steps.map(({ name, parameters, returns }) => ({ name, parameters, returns }));
  const stepNames = signatures.map(({ name }) => name);
  const sandbox = createSandbox({
    signatures,
    python,
    allowedImports: lab.allowedImports,
    forbidden: lab.forbidden,
    allowUnconfined,
  });

  async function examineLoaded(
    session: Session,
    program: Program,
    wanted: StepPaper[],
    options: ExamineOptions,
  ): Promise<Examined> {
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
      const failure = { message: loaded.failure.message, ...wording.place(loaded.failure.location) };
      return { findings: { ...run, ...failedToLoad(wanted, failure) }, figures: [] };
    }

    const records = await new Examination(session, paper.steps, examiner).run(wanted.map(({ name }) => name));
    const verdicts = wanted.flatMap((step): Verdict[] => {
      const record = records.get(step.name);
      if (!record || isUndefined(record))
        return unjudgedVerdicts(step, { message: missingMessage(step, loaded, wording) });
      const { own } = record;
      if (own && own.called.length === 0 && isNotStarted(own.outcomes)) {
        return unjudgedVerdicts(step, { message: "Not started.", notStarted: true });
      }
      return chargedVerdicts(step, chargesFor(record, records, examiner !== undefined), wording);
    });
    const printed = session.printed();
    const figures = options.figures === false ? [] : await figuresFrom(records, wanted, options);
    return { findings: { ...run, printed: printed.text ? printed : undefined, verdicts }, figures };
  }

  function figuresFrom(
    records: Records,
    wanted: StepPaper[],
    { studentNumber }: ExamineOptions,
  ): Promise<Figure[]> {
    return drawFigures(
      wanted.flatMap(({ figures }) => figures),
      {
        steps: stepNames,
        studentNumber,
        solve: examiner && ((step, args) => examiner.answer(step, args) ?? null),
        async ask(step, calls) {
          const answers = await records.get(step)?.own?.interview.ask(calls);
          return calls.map((_, i) => (answers?.[i].ok ? answers[i].value : undefined));
        },
      },
    );
  }

  return {
    async examine(submission, options = {}) {
      const wanted = paper.steps.filter(({ name }) => name === (options.step ?? name));
      const choice = submission.refusal
        ? { problem: submission.refusal }
        : chooseProgram(submission, stepNames);
      if ("problem" in choice) {
        return { findings: { notes: [], ...failedToLoad(wanted, { message: choice.problem }) }, figures: [] };
      }
      const session = await sandbox.open(choice.program);
      try {
        return await examineLoaded(session, choice.program, wanted, options);
      } finally {
        await session.close();
      }
    },
    close: () => sandbox.close(),
  };
}

function failedToLoad(
  steps: StepPaper[],
  failure: NonNullable<Findings["failure"]>,
): Pick<Findings, "failure" | "verdicts"> {
  const { message, location } = failure;
  return { failure, verdicts: steps.flatMap((step) => unjudgedVerdicts(step, { message, location })) };
}
