import { unlessRunFailed } from "../judging/whole-program.ts";
import type { Judge } from "../paper/course.ts";
import { blocked, type Interview, type Ruling, type WholeProgram } from "../paper/interview.ts";
import type { ProgramRun } from "../paper/program-run.ts";
import type { DataTable } from "../programs/leaks/data-table.ts";
import type { GivenFile, Scenario } from "../sandbox/contract.ts";
import { asArrays } from "../values/align.ts";
import type { Value } from "../values/shape.ts";
import type { JudgedQuestion, LeaksQuestion } from "./questions.ts";

/** What a judge of the step `program` may take, besides a scenario's results. */
export const RUN_OUTPUTS = ["plots", "printed"];

/** For a judge that needs only the run. */
export const NO_SCENARIO: Scenario = {
  name: "the_run",
  language: "python",
  source: "def the_run(work): pass",
  takesWork: true,
};

export function runOutputs({ plots, printed }: ProgramRun, takes: string[]): Record<string, Value> {
  const numbers = (): Value => plots.map(({ title, axes }) => ({ title, axes })) as unknown as Value;
  return { printed: printed.text, ...(takes.includes("plots") && { plots: asArrays(numbers()) }) };
}

/** Hands an instructor's judge the run too. What it says of a run that is not all there settles nothing. */
export async function judgeWithRun(
  question: JudgedQuestion,
  { program }: Interview,
  judge: (question: JudgedQuestion) => Promise<Ruling>,
): Promise<Ruling> {
  const { takes } = question.by;
  if (!program || !takes.some((name) => RUN_OUTPUTS.includes(name))) return judge(question);
  const { run } = program;
  const outputs = runOutputs(run, takes);
  const cases = question.cases.map((each) => ({ ...each, forJudge: { ...outputs, ...each.forJudge } }));
  const ruling = await judge({ ...question, cases });
  if (ruling.status !== "failed") return ruling;
  const isCut =
    (takes.includes("plots") && run.plotsLeftOut) || (takes.includes("printed") && run.printed.truncated);
  if (isCut) return blocked(`${ruling.symptom} That may be because the program's output passed its limit.`);
  if (ruling.doubt ?? ruling.flag) return blocked(ruling.symptom);
  return unlessRunFailed(
    question.scenario?.name === NO_SCENARIO.name ? { ...ruling, evidence: undefined } : ruling,
    run,
  );
}

/** A class shares one reading of each table. */
export function leaksJudge(given: GivenFile[]): Judge {
  const tables = new Map<string, DataTable>();
  return async ({ file, target }: LeaksQuestion, { program }) => {
    const [{ DataTable }, { judgeLeaks }] = await Promise.all([
      import("../programs/leaks/data-table.ts"),
      import("../programs/leaks/judge.ts"),
    ]);
    const { bytes } = given.find(({ path }) => path === file) as GivenFile;
    const table = tables.get(`${file} ${target}`) ?? DataTable.read(bytes, target);
    tables.set(`${file} ${target}`, table);
    return judgeLeaks(program as WholeProgram, file, table);
  };
}
