import type { Program } from "../intake/submission.ts";
import type { Figure } from "../paper/figure.ts";
import { namesOf } from "../paper/paper.ts";
import type { Note, Sandbox, Session } from "../sandbox/contract.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { canonicalName, pythonName } from "../values/shape.ts";
import { wasLost } from "./attempt.ts";
import { blamedVerdicts } from "./blame/blame.ts";
import { isUndefined, type Records, shownAttempt } from "./blame/records.ts";
import { Retries } from "./blame/retries.ts";
import { diagnosed } from "./diagnosis/diagnose.ts";
import { type Examined, type Sitting, stepsToReport } from "./sitting.ts";
import { behavioursIn } from "./staff/behaviours.ts";
import { remarksForStaff } from "./staff/remarks.ts";
import { withVersionDoubts } from "./staff/version-doubts.ts";
import { StepRunner } from "./step-runner.ts";
import { isNotStarted, isUnwritten } from "./stubs.ts";
import { placesIn } from "./verdicts/code-frame.ts";
import { missingMessage } from "./verdicts/missing.ts";
import { unjudgedVerdicts, type Voice } from "./verdicts/verdicts.ts";

/** Loads a program, and judges the steps that are its functions, classes and variables. */
export async function examineFunctions(
  program: Program,
  sandbox: Sandbox,
  sitting: Sitting,
): Promise<Examined> {
  const session = await sandbox.open(program);
  try {
    const { findings, figures } = await examineSession(session, program, sitting);
    return { findings: withVersionDoubts(findings), figures };
  } finally {
    await session.close();
  }
}

async function examineSession(session: Session, program: Program, sitting: Sitting): Promise<Examined> {
  const { loaded } = session;
  const { paper, panel, solution } = sitting;
  const voice: Voice = {
    language: program.language,
    defined: (name) => loaded.functionNames.find((theirs) => canonicalName(theirs) === canonicalName(name)),
    spell: program.language === "python" && !paper.own ? pythonName : String,
    place: placesIn(program.files),
  };
  const placed = ({ message, location }: Note) => ({ message, ...voice.place(location) });
  const run = {
    language: program.language,
    entry: program.entries.join(", "),
    ownNames: paper.own && true,
    unconfined: loaded.confined ? undefined : true,
    notes: loaded.notes.map(placed),
  };
  if (loaded.failure) return notLoaded(run, placed(loaded.failure), sitting);

  const steps = stepsToReport(sitting);
  const printedInLoading = session.printed();
  const runner = new StepRunner(session, panel, solution, sitting.isTerse);
  const records = await new Retries(runner, loaded.steps, sitting).run(namesOf(steps));
  // Time that runs out after this leaves no check undone.
  const { ranOutOfTime } = runner;
  if (!sitting.isTerse) await diagnose(records, session, sitting);

  const hasSolution = solution !== undefined;
  const verdicts = steps.flatMap((step): Verdict[] => {
    const record = records.get(step.name);
    if (!record || isUndefined(record))
      return unjudgedVerdicts(step, { message: missingMessage(step, paper, loaded, voice.spell) });
    if (record.own && isUnwritten(step, record.own, program))
      return unjudgedVerdicts(step, { message: "Not started.", notStarted: true });
    return blamedVerdicts(record, records, hasSolution, voice);
  });
  const showsCalls = !sitting.isPrivate && verdicts.every(({ counterexample }) => !counterexample?.printed);
  const printed = showsCalls ? session.printed() : printedInLoading;
  const figures = sitting.figures === false ? [] : await figuresFrom(records, verdicts, sitting);
  const findings = {
    ...run,
    printed: printed.text ? printed : undefined,
    verdicts,
    behaviours: behavioursIn(records, verdicts),
    ...remarksForStaff(records, verdicts, { ranOutOfTime, hasSolution }),
  };
  if (!sitting.isTerse && verdicts.some(({ status, notStarted }) => status === "failed" && !notStarted)) {
    const { addLeads } = await import("./leads/leads.ts");
    // The marks are settled, and nothing that goes wrong in explaining them may lose them.
    await addLeads(verdicts, { program, session, records, runner, effort: sitting.search }).catch(() => {});
  }
  return { findings, figures };
}

/** Adds all that can be told to each failure that will be reported. */
async function diagnose(records: Records, session: Session, sitting: Sitting): Promise<void> {
  const { panel, solution } = sitting;
  const reported = stepsToReport(sitting);
  for (const record of records.values()) {
    const { step } = record;
    const attempt = shownAttempt(record, records);
    if (!attempt || !reported.includes(step) || wasLost(attempt) || isNotStarted(attempt.outcomes)) continue;
    for (const [i, ruling] of attempt.rulings.entries()) {
      if (ruling.status !== "failed") continue;
      const hasPrinted = session.printed().text !== "";
      const inquiry = { step, checkId: step.checks[i].id, attempt, hasPrinted, panel, solution };
      attempt.rulings[i] = await diagnosed(ruling, inquiry);
    }
  }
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

export function notLoaded(
  run: Omit<Findings, "verdicts">,
  failure: NonNullable<Findings["failure"]>,
  sitting: Sitting,
): Examined {
  const { message, location } = failure;
  const verdicts = stepsToReport(sitting).flatMap((step) => unjudgedVerdicts(step, { message, location }));
  return { findings: { ...run, failure, verdicts }, figures: [] };
}
