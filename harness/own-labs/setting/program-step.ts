import { withGivenModules } from "../../intake/entry/given-modules.ts";
import { examineWhole } from "../../judging/whole-program.ts";
import { type CheckDesign, LabProblem } from "../../lab/declarations.ts";
import { unknownName } from "../../nearest-name.ts";
import type { Panel } from "../../paper/course.ts";
import { type CheckPaper, PROGRAM_STEP, type StepPaper } from "../../paper/paper.ts";
import { DataTable, TableProblem } from "../../programs/leaks/data-table.ts";
import type { GivenFile } from "../../sandbox/contract.ts";
import type { LeaksQuestion } from "../questions.ts";
import type { Author } from "./author.ts";

function leaksPaper(id: string, { leaks, title, hint = "" }: CheckDesign, given: GivenFile[]): CheckPaper[] {
  if (!leaks) return [];
  const field = `steps.${PROGRAM_STEP}.${id}.leaks`;
  const name = leaks.file.replace(/^(\.\/)?given\//, "");
  const file = given.find(({ path }) => path === name) ?? given.find(({ path }) => path.endsWith(`/${name}`));
  if (!file) {
    const paths = given.map(({ path }) => path);
    throw new LabProblem(`${field}.file: in given/, ${unknownName("file", name, paths)}`);
  }
  try {
    DataTable.read(file.bytes, leaks.target);
  } catch (error) {
    throw error instanceof TableProblem ? new LabProblem(`${field}: ${file.path} ${error.message}.`) : error;
  }
  const question: LeaksQuestion = { judge: "leaks", file: file.path, target: leaks.target };
  return [
    {
      id,
      title: title ?? "The test rows play no part in making the final model.",
      hint,
      kind: "leak",
      question,
    },
  ];
}

/** The step that is the whole program, if the lab has one. `drafted` are its checks that have cases. */
export async function programSteps(
  author: Author,
  panel: Panel,
  drafted: CheckPaper[],
): Promise<StepPaper[]> {
  const { lab, contents, workshop } = author;
  const own = lab.checks.filter(({ step }) => step === PROGRAM_STEP);
  if (!lab.program || own.length === 0) return [];
  const step: StepPaper = {
    name: PROGRAM_STEP,
    isWhole: true,
    parameters: [],
    returns: { kind: "any" },
    summary: "",
    details: [],
    cpuSeconds: lab.program.cpuSeconds,
    checks: own.flatMap(
      ({ id, design = {} }) =>
        drafted.find((check) => check.id === id) ?? leaksPaper(id, design, contents.given),
    ),
    figures: [],
  };
  if (contents.solution.length === 0) return [step];

  // The solution sits the paper as a student would. One that only defines functions has no leak to look for.
  const { program } = withGivenModules(author.programOf(contents.solution), contents.given);
  const { findings } = await examineWhole(program, workshop.sandbox, { step, panel, withFigures: false });
  const fault = findings.verdicts.find(
    ({ status }, i) => status !== "passed" && (status === "failed" || step.checks[i].kind !== "leak"),
  );
  if (!fault) return [step];
  throw new LabProblem(
    `steps.${PROGRAM_STEP}.${fault.id}: the solution does not pass this check. ${fault.message}`,
  );
}
