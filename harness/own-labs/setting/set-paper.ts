import { attemptStep } from "../../judging/attempt.ts";
import { LabProblem } from "../../lab/declarations.ts";
import type { Panel } from "../../paper/course.ts";
import { type CheckPaper, onlyChecks, type Paper, type StepPaper } from "../../paper/paper.ts";
import { listOf, placeOf } from "../../reports/view/wording.ts";
import type { Scenario } from "../../sandbox/contract.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { stemOf } from "../../source/language.ts";
import { findBox, plain } from "../../values/boxes.ts";
import { entriesIn } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { varies } from "../judges.ts";
import { NO_SCENARIO } from "../program-judges.ts";
import { argsOf, type OwnQuestion } from "../questions.ts";
import { AUTHOR_SECONDS } from "../workshop.ts";
import type { Author } from "./author.ts";
import { admitRightWork, type Draft, recordMistakes, recordVariations } from "./calibrate.ts";
import { CaseSource } from "./case-source.ts";
import type { Certified } from "./certify.ts";
import { traitsOf } from "./coverage.ts";
import type { CheckPlan } from "./plan.ts";
import { programSteps } from "./program-step.ts";

/** Loops in plain Python can take this many times as long as the solution's arrays. */
const SLOWNESS = 100;
/** Few and far apart, so that a limit seldom depends on the machine that set the paper. */
const SECONDS = [5, 20, 60];
/** One round of results must fit in the sandbox's limit on an exchange. */
const MOST_ENTRIES = 200_000;

/** The name under which students get one of the solution's files. */
export const starterName = (path: string): string => path.replace(/(?<=^|\/)solution(?=\.\w+$)/, "lab");

export async function setOwnPaper(author: Author, panel: Panel, seed: string): Promise<Paper> {
  const { plan, contents } = author;
  await requireLoaded(author);
  const drafts: Draft[] = [];
  for (const check of plan.checks) {
    const source = new CaseSource(author, check, seed);
    const cases = await source.cases();
    requireResult(check, cases);
    drafts.push({ check, source, cases, floor: 0, mistakes: [] });
  }
  const entries = contents.solution.length > 0 ? author.programOf(contents.solution).entries : [];
  const handoutFiles = [...new Set([...entries.map(starterName), "lab"].map(stemOf))];
  await admitRightWork(author, drafts, handoutFiles);
  await recordMistakes(author, drafts);
  await recordVariations(author, drafts);

  const drafted = plan.steps.map((signature): StepPaper => {
    const own = drafts.filter(({ check }) => check.step === signature.name);
    return {
      ...signature,
      summary: "",
      details: [],
      cpuSeconds: Math.max(...own.map(({ check }) => check.design.cpuSeconds ?? 0)),
      checks: own.map(checkPaper),
      // A leak check makes each call five times over.
      resultEntries: 5 * entriesIn(own.flatMap(({ cases }) => cases.map(({ expected }) => expected))),
      figures: [],
    };
  });
  const ofRun = drafts.filter(({ check }) => !plan.steps.some(({ name }) => name === check.step));
  const whole = await programSteps(author, panel, ofRun.map(checkPaper));
  const steps = onlyChecks([...(await rehearsed(author, panel, drafted)), ...whole], author.lab.checks);
  const language = plan.checks.find(({ call }) => call.scenario)?.call.scenario?.language;
  return { steps, own: { handoutFiles, language, labCode: importsFor(drafts) } };
}

/** Any function that returns nothing would pass, whatever it did to its arguments. */
function requireResult({ call, judge, field }: CheckPlan, cases: Certified[]): void {
  if (call.scenario || judge || cases.some(({ expected }) => expected !== null)) return;
  throw new LabProblem(
    `${field}: the solution's ${call.name} returns nothing, so an empty function would pass. Write a "scenario" that calls it and returns what it changed.`,
  );
}

/** A library that loads during a call would cost each student its time. */
function importsFor(drafts: Draft[]): string {
  const args = drafts.flatMap(({ cases }) => argsOf(cases));
  const needs = {
    pandas: findBox(args, ({ $ }) => $ === "series"),
    "scipy.sparse": findBox(args, (box) => "holder" in box && box.holder === "sparse"),
    torch: findBox(args, (box) => "holder" in box && /^tensor/.test(`${box.holder}`)),
  };
  const scenarios = drafts.flatMap(
    ({ check }) => check.call.scenario?.source.match(/^.*\bimport .*/gm) ?? [],
  );
  return [
    ...Object.entries(needs).flatMap(([name, box]) => (box ? `import ${name}` : [])),
    ...new Set(scenarios),
  ].join("\n");
}

async function requireLoaded({ solution, plan, lab }: Author): Promise<void> {
  const loaded = plan.steps.length + plan.makers.length > 0 ? await solution?.loaded() : undefined;
  const lacking = [...plan.steps, ...plan.makers].find(({ name }) => loaded && !loaded.steps.includes(name));
  if (!loaded || !(loaded.failure || lacking)) return;
  const { message = "", location } = loaded.failure ?? loaded.notes[0] ?? {};
  const what = loaded.failure ? "cannot be loaded" : `does not define ${lacking?.name} when it is run`;
  throw new LabProblem(
    `solution: ${lab.folder?.solution} ${what}. ${location ? `${placeOf(location)}: ` : ""}${message}`.trim(),
  );
}

/** The solution sits the paper in a fresh process, as a student would. Its time sets each step's limit. */
async function rehearsed(author: Author, panel: Panel, steps: StepPaper[]): Promise<StepPaper[]> {
  const { solution } = author.contents;
  if (solution.length === 0 || steps.length === 0)
    return steps.map((step) => ({ ...step, cpuSeconds: step.cpuSeconds || SECONDS[1] }));
  const session = author.workshop.session(author.programOf(solution));
  await session.loaded();
  const timed: StepPaper[] = [];
  for (const step of steps) {
    let longest = 0;
    const run = async (calls: Value[][], scenario?: Scenario): Promise<Outcome[]> => {
      const start = performance.now();
      const outcomes = await session.run({
        step: step.name,
        scenario,
        calls,
        cpuSeconds: step.cpuSeconds || AUTHOR_SECONDS,
      });
      longest = Math.max(longest, (performance.now() - start) / 1000);
      return outcomes;
    };
    for (const [i, ruling] of (await attemptStep(step, panel, run, [])).rulings.entries()) {
      if (ruling.status === "passed") continue;
      const why =
        ruling.status === "blocked"
          ? ruling.reason
          : `${ruling.symptom} Is it random, or does it keep something from one call to the next?`;
      throw new LabProblem(
        `steps.${step.name}.${step.checks[i].id}: the solution does not pass this check. ${why}`,
      );
    }
    const enough = SECONDS.find((seconds) => seconds >= SLOWNESS * longest) ?? Math.max(...SECONDS);
    timed.push({ ...step, cpuSeconds: step.cpuSeconds || enough });
  }
  await session.close();
  return timed;
}

/** The draft's `floor` goes into each recipe, for the smaller cases that are made from it. */
export function questionFor(
  check: CheckPlan,
  certified: Certified[],
  floor: number,
  recorded: Pick<OwnQuestion, "mistakes" | "variations"> = { mistakes: [] },
): OwnQuestion {
  const cases = certified.map(({ draw, isIllConditioned, isBreakdown, ...testCase }) => ({
    ...testCase,
    recipe: { draw, floor },
    traits: traitsOf(check, draw),
  }));
  const asked = { names: check.call.takes, scenario: check.call.scenario, cases, ...recorded };
  const { judge, design } = check;
  if (design.ignores) return { ...asked, judge: "ignores", ignores: design.ignores };
  if (!judge) return { ...asked, judge: "compared" };
  const by = { takes: judge.takes, scenario: judge.scenario };
  return {
    ...asked,
    judge: "judged",
    by,
    solutionVaries: varies(cases.map(({ expected }) => plain(expected))),
  };
}

function checkPaper({ check, cases, floor, mistakes, variations }: Draft): CheckPaper {
  const { id, design, call, judge, field } = check;
  const entries = entriesIn(cases.map(({ expected }) => expected)) * (design.ignores ? 2 : 1);
  if (entries > MOST_ENTRIES) {
    throw new LabProblem(
      `${field}: its results hold ${entries.toLocaleString("en")} values in all, and the limit is ${MOST_ENTRIES.toLocaleString("en")}. Make the sizes smaller, or let a "scenario" return a part or a summary.`,
    );
  }
  const order = cases
    .map((testCase, i) => ({ i, bulk: entriesIn(testCase.args) }))
    .sort((a, b) => a.bulk - b.bulk);
  const inOrder = <Item>(items: Item[]): Item[] => order.map(({ i }) => items[i]);
  const known = mistakes.map((mistake) => ({ ...mistake, results: inOrder(mistake.results) }));
  const where = call.scenario && call.scenario !== NO_SCENARIO ? ` in the scenario ${call.name}` : "";
  const rule = judge ? `meets the rule ${judge.name}` : "is right";
  return {
    id,
    title:
      design.title ??
      `The result${where} ${design.ignores ? `does not depend on ${listOf(design.ignores)}` : rule}.`,
    hint: design.hint ?? "",
    kind: design.ignores ? "leak" : "values",
    question: questionFor(check, inOrder(cases), floor, { mistakes: known, variations }),
  };
}
