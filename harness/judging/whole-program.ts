import type { Program } from "../intake/submission.ts";
import { type Panel, rule } from "../paper/course.ts";
import type { Figure } from "../paper/figure.ts";
import type { Failure, Ruling, WholeProgram } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { ProgramRun } from "../paper/program-run.ts";
import { figuresOf } from "../programs/figures.ts";
import { placeOf } from "../reports/view/wording.ts";
import type { Sandbox, WholeSession } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import type { Findings, Verdict } from "../scoring/result.ts";
import { attemptStep } from "./attempt.ts";
import { blamesVersion } from "./staff/version-doubts.ts";
import { placesIn } from "./verdicts/code-frame.ts";
import { chargedVerdicts, type Wording } from "./verdicts/verdicts.ts";

const OUT_OF_TIME = "The time for running it again was used up.";

interface Examined {
  findings: Findings;
  figures: Figure[];
}

export interface WholeSitting {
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

  const wording: Wording = {
    language: "python" as const,
    spell: String,
    defined: String,
    place: placesIn(program.files),
  };
  const failures = rulings.filter((ruling) => ruling.status === "failed");
  const verdicts = chargedVerdicts(step, rulings, wording).map((verdict, i) =>
    carried(verdict, rulings[i], step),
  );
  const doubts = [...undecided(verdicts), ...failures.flatMap(({ doubt }) => doubt ?? [])];
  const flags = failures.flatMap(({ flag }) => flag ?? []);
  const notes = [...(run.stopped ? [run.stopped] : []), ...run.failures, ...session.loaded.notes];
  const { text, truncated } = run.printed;
  const limit = LIMITS.printedCharacters;
  const findings: Findings = {
    language: program.language,
    entry: program.entries.join(", "),
    unconfined: session.loaded.confined ? undefined : true,
    notes: [
      ...notes
        .slice(0, LIMITS.notes)
        .map(({ message, location }) => ({ message, ...wording.place(location) })),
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

/** One report for a lab that has functions and a whole program, with the steps in this order. */
export function together(functions: Examined, whole: Examined, steps: string[]): Examined {
  const [first, second] = [functions.findings, whole.findings];
  const both = (field: "doubts" | "flags"): string[] | undefined =>
    (first[field] ?? second[field]) && [...new Set([...(first[field] ?? []), ...(second[field] ?? [])])];
  const placeKey = ({ location, message }: Findings["notes"][number]): string =>
    JSON.stringify(location ?? message);
  const notes = new Map([...first.notes, ...second.notes].map((note) => [placeKey(note), note]));
  const verdicts = [...first.verdicts, ...second.verdicts];
  const findings: Findings = {
    ...second,
    ...first,
    ownNames: first.ownNames,
    failure: second.failure && first.failure,
    notes: [...notes.values()],
    printed: second.printed ?? first.printed,
    verdicts: verdicts.sort((a, b) => steps.indexOf(a.step) - steps.indexOf(b.step)),
    doubts: both("doubts"),
    flags: both("flags"),
  };
  return { findings, figures: [...functions.figures, ...whole.figures] };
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

function carried(verdict: Verdict, ruling: Ruling, { name }: StepPaper): Verdict {
  const { chargedTo } = ruling as Failure;
  if (!chargedTo) return verdict;
  const { id, step, title } = verdict;
  const message = `This is right, apart from the mistake that is charged under ${chargedTo}.`;
  return { id, step, title, status: "carried", causes: [name], message };
}

/** One doubt for each reason. */
function undecided(verdicts: Verdict[]): string[] {
  const blocked = verdicts.filter(({ status }) => status === "blocked");
  return [...new Set(blocked.map(({ message }) => message))].map((reason) => {
    const ids = blocked.filter(({ message }) => message === reason).map(({ step, id }) => `${step}/${id}`);
    return `${ids.join(", ")} could not be decided from the run. ${reason}`;
  });
}
