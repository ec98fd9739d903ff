import type { Program } from "../intake/submission.ts";
import { type Panel, rule } from "../paper/course.ts";
import type { Ruling, WholeProgram } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { ProgramRun } from "../paper/program-run.ts";
import { figuresOf } from "../programs/figures.ts";
import { placeOf } from "../reports/view/wording.ts";
import type { Sandbox, WholeSession } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { attemptStep } from "./attempt.ts";
import type { Examined } from "./sitting.ts";
import { blamesVersion } from "./staff/version-doubts.ts";
import { placesIn } from "./verdicts/code-frame.ts";
import { asRuled, type Voice, verdictsOf } from "./verdicts/verdicts.ts";

const OUT_OF_TIME = "The time for running it again was used up.";

interface WholeSitting {
  step: StepPaper;
  panel: Panel;
  withFigures: boolean;
}

/** Runs a script or notebook from top to bottom, and judges the checks of the step `program` on that run. */
export async function examineWhole(
  program: Program,
  sandbox: Sandbox,
  { step, panel, withFigures }: WholeSitting,
): Promise<Examined> {
  const { cpuSeconds } = step;
  const whole = await sandbox.runWhole(program, { cpuSeconds, draws: withFigures ? "pictures" : "numbers" });
  const { run, session } = whole;
  let secondsLeft = LIMITS.rerunsFactor * cpuSeconds;
  const rulings = await rulingsOn(whole, step, panel, {
    run,
    async rerun(changes) {
      if (secondsLeft <= 0) return { run: { ...run, stopped: { message: OUT_OF_TIME } }, observed: "" };
      const again = await sandbox.runWhole(program, { ...changes, cpuSeconds, skip: whole.skipped });
      await again.session.close();
      secondsLeft -= again.seconds;
      return again;
    },
  }).finally(() => session.close());

  const voice: Voice = { language: "python", spell: String, defined: String, place: placesIn(program.files) };
  const failures = rulings.filter((ruling) => ruling.status === "failed");
  const verdicts = verdictsOf(step, (check, i) => {
    const ruling = rulings[i];
    if (ruling.status !== "failed" || !ruling.chargedTo) return asRuled(ruling, check, step, voice);
    const message = `This is right, apart from the mistake that is charged under ${ruling.chargedTo}.`;
    return { status: "carried", causes: [step.name], message };
  });
  const doubts = [...undecided(verdicts), ...failures.flatMap(({ doubt }) => doubt ?? [])];
  const flags = failures.flatMap(({ flag }) => flag ?? []);
  const notes = [...(run.stopped ? [run.stopped] : []), ...run.failures, ...session.loaded.notes];
  const { text, truncated } = run.printed;
  const limit = LIMITS.printedCharacters;
  const findings: Findings = {
    language: program.language,
    entry: program.entries.join(", "),
    ownNames: true,
    unconfined: session.loaded.confined ? undefined : true,
    notes: [
      ...notes.slice(0, LIMITS.notes).map(({ message, location }) => ({ message, ...voice.place(location) })),
      ...(run.plotsLeftOut ? [{ message: `Only the first ${LIMITS.plots} figures were kept.` }] : []),
    ],
    printed: text ? { text: text.slice(0, limit), truncated: truncated || text.length > limit } : undefined,
    verdicts,
    doubts: doubts.length > 0 ? doubts : undefined,
    flags: flags.length > 0 ? flags : undefined,
  };
  const overlays = failures.flatMap(({ overlay }) => overlay ?? []);
  return { findings, figures: withFigures ? figuresOf(run, overlays) : [] };
}

async function rulingsOn(
  { run, session, skipped }: WholeSession,
  step: StepPaper,
  panel: Panel,
  program: WholeProgram,
): Promise<Ruling[]> {
  const rulings: Ruling[] = [];
  const isUnsound = run.stopped !== undefined || skipped.length > 0 || run.failures.some(blamesVersion);
  for (const check of step.checks) {
    const judges: Panel["judges"] = {
      [check.question.judge]: (question, interview) => rule(panel, question, { ...interview, program }),
    };
    const attempt = await attemptStep(
      { ...step, checks: [check] },
      { judges },
      (calls, scenario) => session.run({ step: step.name, scenario, calls, cpuSeconds: step.cpuSeconds }),
      [],
    );
    const [ruling] = attempt.rulings;
    // A variable that is missing, or wrong, may have been the work of a statement that did not run.
    const mayBeLost = attempt.outcomes.some(({ kind }) => isUnsound || kind !== "returned");
    rulings.push(mayBeLost ? unlessRunFailed(ruling, run) : ruling);
  }
  return rulings;
}

/** Blocks a failure that a failed statement may be behind. */
export function unlessRunFailed(ruling: Ruling, { stopped, failures }: ProgramRun): Ruling {
  const cause = stopped ?? failures.at(0);
  if (ruling.status !== "failed" || !cause) return ruling;
  const place = cause.location ? ` at ${placeOf(cause.location)}` : "";
  return { status: "blocked", reason: `${ruling.symptom} That may be because the program failed${place}.` };
}

/** One doubt for each reason. */
function undecided(verdicts: Verdict[]): string[] {
  const blocked = verdicts.filter(({ status }) => status === "blocked");
  return [...new Set(blocked.map(({ message }) => message))].map((reason) => {
    const ids = blocked.filter(({ message }) => message === reason).map(({ step, id }) => `${step}/${id}`);
    return `${ids.join(", ")} could not be decided from the run. ${reason}`;
  });
}
