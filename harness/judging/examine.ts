import type { Program, Submission } from "../intake/submission.ts";
import { namesOf, type Paper, type StepPaper } from "../paper/paper.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import type { Findings } from "../scoring/result.ts";
import { examineFunctions, notLoaded } from "./functions.ts";
import { type Chosen, programFor } from "./program-for.ts";
import { type Examined, type Sitting, stepsToReport } from "./sitting.ts";
import { verdictsOf } from "./verdicts/verdicts.ts";
import { examineWhole } from "./whole-program.ts";

/** The one way through: a submission is loaded in the sandbox, asked the paper's questions, and judged. */
export async function examine(submission: Submission, sandbox: Sandbox, sitting: Sitting): Promise<Examined> {
  const { paper } = sitting;
  const whole = stepsToReport(sitting).find(({ isWhole }) => isWhole);
  const ofFunctions = {
    ...sitting,
    paper: { ...paper, steps: paper.steps.filter(({ isWhole }) => !isWhole) },
  };
  if (!whole) return asFunctions(submission, sandbox, ofFunctions);
  const run = await asWhole(submission, sandbox, whole, sitting);
  if (stepsToReport(ofFunctions).length === 0) return run;
  return together(await asFunctions(submission, sandbox, ofFunctions), run, namesOf(paper.steps));
}

async function asFunctions(submission: Submission, sandbox: Sandbox, sitting: Sitting): Promise<Examined> {
  const choice = programFor(submission, sitting.paper, sitting.panel);
  if ("problem" in choice) {
    return notLoaded({ notes: [], doubts: choice.doubts }, { message: choice.problem }, sitting);
  }
  const examined = await examineFunctions(choice.program, sandbox, sitting);
  return sitting.isTerse ? examined : completed(examined, choice, sitting.paper);
}

async function asWhole(
  submission: Submission,
  sandbox: Sandbox,
  step: StepPaper,
  { paper, panel, figures }: Sitting,
): Promise<Examined> {
  const own = { handoutFiles: [], ...paper.own, language: "python" as const };
  const choice = programFor(submission, { steps: [], own }, panel);
  if ("problem" in choice) {
    const failure = { message: choice.problem };
    const verdicts = verdictsOf(step, () => ({ ...failure, status: "blocked" }));
    const doubts = choice.doubts ?? [`No program could be run. ${choice.problem}`];
    return { findings: { notes: [], failure, verdicts, doubts }, figures: [] };
  }
  const withFigures = figures !== false;
  return completed(await examineWhole(choice.program, sandbox, { step, panel, withFigures }), choice, paper);
}

/** With what came of choosing the program, and the causes of what went wrong. */
async function completed({ findings, figures }: Examined, choice: Chosen, paper: Paper): Promise<Examined> {
  findings.notes.unshift(...choice.notes);
  if (choice.doubts) findings.doubts = [...choice.doubts, ...(findings.doubts ?? [])];
  return { findings: await explained(findings, choice.program, paper), figures };
}

/** Right work never waits for the parsers that this loads. */
async function explained(findings: Findings, program: Program, paper: Paper): Promise<Findings> {
  if (findings.notes.length < 2 && findings.verdicts.every(({ status }) => status === "passed"))
    return findings;
  const { withCauses } = await import("./causes/causes.ts");
  return withCauses(findings, program, paper);
}

/** One report for a lab that has functions and a whole program, with the steps in this order. */
function together(functions: Examined, whole: Examined, steps: string[]): Examined {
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
