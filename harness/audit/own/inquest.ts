import { inline, LabProblem, scopeOf } from "../../lab/declarations.ts";
import { argsOf, gapOf, type OwnQuestion } from "../../own-labs/questions.ts";
import type { Author } from "../../own-labs/setting/author.ts";
import { widened } from "../../own-labs/setting/calibrate.ts";
import { CaseSource } from "../../own-labs/setting/case-source.ts";
import type { CheckPlan } from "../../own-labs/setting/plan.ts";
import { questionFor } from "../../own-labs/setting/set-paper.ts";
import type { CheckPaper, Paper, StepPaper } from "../../paper/paper.ts";
import { listOf } from "../../reports/view/wording.ts";
import type { Findings } from "../../scoring/result.ts";
import { definitionOf } from "../../source/code.ts";
import { entriesIn } from "../../values/numbers.ts";
import type { Screen, Survivor } from "../material.ts";
import { codeBehind, type Mutation } from "../mutation/solution-mutants.ts";
import { type Widening, wideningsOf } from "./widenings.ts";

const DRAWS = { same: 120, wider: 16, least: 6 };
/** Large inputs get fewer draws, with about this many numbers in all. */
const MOST_ENTRIES = 30_000;
/** This many of the checks that reach a line are tried with other cases, starting with its own step's. */
const CHECKS_TRIED = 3;
const MOST_CASES = 200;

type Finding = Pick<Survivor, "cause" | "advice">;

/** Other cases for one check, as a step with a check for each kind of them. */
interface Probe {
  step: StepPaper;
  kinds: Array<Widening | undefined>;
}

export const questionOf = ({ steps }: Paper, { step, id }: CheckPlan): OwnQuestion | undefined =>
  steps.find(({ name }) => name === step)?.checks.find((check) => check.id === id)?.question as OwnQuestion;

export const failedIn = ({ verdicts }: Findings, checks: CheckPlan[]): CheckPlan[] =>
  checks.filter(({ step, id }) =>
    verdicts.some((each) => each.step === step && each.id === id && each.status !== "passed"),
  );

/** Finds out why a mutant passed, by trying it on cases that the paper does not have. */
export class Inquest {
  readonly #probes = new Map<CheckPlan, Promise<Probe>>();

  constructor(private readonly author: Author) {}

  async explain(mutation: Mutation, paper: Paper, screen: Screen): Promise<Survivor> {
    const { name, location, before, after, holder } = mutation;
    const { plan, contents } = this.author;
    const reaching = failedIn(await screen(mutation.tripped(), paper), plan.checks);
    const near = plan.checks.filter(({ step }) =>
      codeBehind([step], contents.solution).some(({ binds }) => binds.includes(holder)),
    );
    const checks = (reaching.length > 0 ? reaching : near)
      .filter(({ step }) => !paper.steps.find(({ name }) => name === step)?.isWhole)
      .toSorted((a, b) => Number(b.step === holder) - Number(a.step === holder))
      .slice(0, CHECKS_TRIED);

    if (reaching.length > 0 && checks.length === 0) {
      const advice = `Only the whole program runs this line, on data of its own. Make ${holder} a step, with inputs.`;
      return { name, location, before, after, cause: "narrow-inputs", advice };
    }
    const byInput = await this.#toldApart(mutation, checks, paper, screen);
    const finding: Finding =
      reaching.length === 0
        ? {
            cause: "unreached",
            advice: `No case reaches this line. ${byInput?.advice ?? this.#howToReach(holder)}`,
          }
        : (byInput ??
          (await this.#letThrough(mutation, checks, paper)) ?? {
            cause: "probably-equivalent",
            advice: "No input that was tried tells it apart.",
          });
    return { name, location, before, after, ...finding };
  }

  #howToReach(holder: string): string {
    const { plan, contents } = this.author;
    const unset = definitionOf(holder, contents.solution)?.callable?.parameters.flatMap(
      ({ name = "", isOptional }) =>
        isOptional && !plan.checks.some(({ inputs }) => inputs.has(name)) ? [name] : [],
    );
    return unset?.length
      ? `${holder} is only called with the default for ${listOf(unset)}. Declare that under "inputs".`
      : 'Add a check whose "inputs" lead there, with a "madeBy" function or a "scenario" if need be.';
  }

  async #toldApart(
    mutation: Mutation,
    checks: CheckPlan[],
    paper: Paper,
    screen: Screen,
  ): Promise<Finding | undefined> {
    const files = mutation.files();
    let best: Finding | undefined;
    for (const check of checks) {
      const probe = this.#probes.get(check) ?? this.#probeFor(check, paper, screen);
      this.#probes.set(check, probe);
      const { step, kinds } = await probe;
      const { verdicts } = await screen(files, withStep(paper, step), step.name);
      const telling = verdicts.findIndex(({ status }) => status === "failed");
      if (telling < 0) continue;
      const kind = kinds[Number(verdicts[telling].id)];
      if (!kind) {
        const cases = Math.min(MOST_CASES, Math.max(DRAWS.same, 2 * (check.design.cases ?? 0)));
        return {
          cause: "few-cases",
          advice: `The inputs as declared can tell it apart, but seldom do. Give ${check.field} "cases": ${cases}.`,
        };
      }
      best ??= {
        cause: "narrow-inputs",
        advice: `A case with ${kind.phrase} tells it apart. If the handout settles that case, give ${check.field} ${inline(kind.declarations).slice(2, -2)}.`,
      };
    }
    return best;
  }

  async #probeFor(check: CheckPlan, paper: Paper, screen: Screen): Promise<Probe> {
    const usual = paper.steps.find(({ name }) => name === check.step) as StepPaper;
    const model = usual.checks.find(({ id }) => id === check.id) as CheckPaper;
    const question = model.question as OwnQuestion;
    const floor = Number(question.cases[0].recipe?.floor ?? 0);
    // Wider inputs may send the solution into a loop. It is sent one case at a time, where a student gets them all.
    this.author.cpuSeconds = usual.cpuSeconds / 5;
    const { length } = question.cases;
    const affordable = Math.ceil(
      (MOST_ENTRIES * length) / (1 + entriesIn(question.cases.flatMap(({ args }) => args))),
    );
    const kinds = [undefined, ...wideningsOf(check)];
    const checks: CheckPaper[] = [];
    for (const [i, kind] of kinds.entries()) {
      const draws = Math.min(affordable / (kind ? 5 : 1), kind ? DRAWS.wider : DRAWS.same);
      try {
        const wider = kind ? redeclared(check, kind) : check;
        const cases = await new CaseSource(this.author, wider, `probe ${i}`).more(
          Math.max(DRAWS.least, draws),
        );
        if (cases.length > 0)
          checks.push({
            ...model,
            id: String(i),
            question: questionFor(wider, widened(cases, floor), floor),
          });
      } catch (error) {
        // The type may not hold the wider range, or the solution may give no result that can be compared.
        if (!(error instanceof LabProblem)) throw error;
      }
    }
    const step = {
      ...usual,
      checks,
      cpuSeconds: 10 * usual.cpuSeconds,
      resultEntries: Number.POSITIVE_INFINITY,
    };
    // Cases that the solution itself may fail show nothing of a mutant.
    const { verdicts } = await screen(this.author.contents.solution, withStep(paper, step), step.name);
    return { kinds, step: { ...step, checks: checks.filter((_, i) => verdicts[i].status === "passed") } };
  }

  /** The two are run from the same random numbers. */
  async #letThrough(mutation: Mutation, checks: CheckPlan[], paper: Paper): Promise<Finding | undefined> {
    const { author } = this;
    const sessions = [author.contents.solution, mutation.files()].map((files) =>
      author.workshop.session(author.programOf(files)),
    );
    try {
      for (const check of checks.filter(({ judge }) => judge)) {
        const cases = questionOf(paper, check)?.cases ?? [];
        const seeds = cases.map((_, i) => i + 1);
        const [right, wrong] = await Promise.all(
          sessions.map((session) => author.ask(session, check, argsOf(cases), { seeds })),
        );
        const differs = right.some((one, i) => {
          const other = wrong[i];
          return (
            one.kind === "returned" &&
            other.kind === "returned" &&
            gapOf(other, one.value) > cases[i].tolerance
          );
        });
        if (!differs) continue;
        return {
          cause: "lenient-judge",
          advice: `Its results differ from the solution's, and the judge ${check.judge?.name} accepts them. If they are wrong, make the judge stricter.`,
        };
      }
      return undefined;
    } finally {
      await Promise.all(sessions.map((session) => session.close()));
    }
  }
}

const withStep = (paper: Paper, step: StepPaper): Paper => ({
  ...paper,
  steps: paper.steps.map((other) => (other.name === step.name ? step : other)),
});

function redeclared(check: CheckPlan, { declarations }: Widening): CheckPlan {
  return { ...check, inputs: new Map([...check.inputs, ...scopeOf({}, declarations, check.field)]) };
}
