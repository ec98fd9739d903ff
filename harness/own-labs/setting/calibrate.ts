import { join } from "node:path";
import { chooseProgram } from "../../intake/entry/entry.ts";
import { givenModules } from "../../intake/entry/given-modules.ts";
import { readSubmission } from "../../intake/read-submission.ts";
import { LabProblem } from "../../lab/declarations.ts";
import { namesIn } from "../../lab/folder.ts";
import type { Variations } from "../../paper/cases.ts";
import { isUsable, variationsFrom } from "../../paper/variations.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { definitionOf, definitionsIn, laidOver } from "../../source/code.ts";
import { plain } from "../../values/boxes.ts";
import { brief } from "../../values/numbers.ts";
import { argsOf, gapOf, type KnownMistake } from "../questions.ts";
import type { SharedSession } from "../workshop.ts";
import type { Author } from "./author.ts";
import type { CaseSource } from "./case-source.ts";
import { type Certified, MARGIN, MOST_TOLERANCE } from "./certify.ts";
import type { CheckPlan } from "./plan.ts";

/** A check while its paper is being set. */
export interface Draft {
  check: CheckPlan;
  source: CaseSource;
  cases: Certified[];
  /** What right work has added to its tolerance, which any further case needs too. */
  floor: number;
  mistakes: KnownMistake[];
  variations?: Variations;
}

/** Draws in search of a case that shows a mistake, and how many such cases to keep. */
const SEARCH = { rounds: 6, draws: 15, kept: 2 };
/** Below this, two results differ by rounding alone. */
const NOISE = 1e-11;

/** Each costs a process whenever a paper is set. */
const MOST_PAIRS = 12;
/** The solution was not written for varied inputs, and may never finish on one. */
const VARIATION_SECONDS = 3;

const isCompared = ({ check }: Draft): boolean => !check.judge && !check.design.ignores;

/** Gives each check the tolerance that admits the lab's right submissions, up to a limit. The audit reports the rest. */
export async function admitRightWork(author: Author, drafts: Draft[], handoutFiles: string[]): Promise<void> {
  const { lab, plan, contents, workshop } = author;
  const folder = join(lab.folder?.path ?? "", "right");
  for (const name of namesIn(folder)) {
    const options = {
      steps: plan.steps.map((step) => step.name),
      handoutFiles,
      given: givenModules(contents.given),
    };
    const choice = chooseProgram(await readSubmission(join(folder, name)), options);
    if (!("program" in choice)) continue;
    const session = workshop.session(choice.program);
    for (const draft of drafts.filter(isCompared)) {
      const { check, cases } = draft;
      if ((check.call.scenario?.language ?? choice.program.language) !== choice.program.language) continue;
      const outcomes = await author.ask(session, check, argsOf(cases));
      // Work that uses a good part of the tolerance would fail on another seed.
      const gaps = outcomes
        .map((outcome, i) => gapOf(outcome, cases[i].expected))
        .filter((gap, i) => gap <= MOST_TOLERANCE && MARGIN * gap > cases[i].tolerance);
      draft.floor = Math.max(draft.floor, Math.min(MOST_TOLERANCE, MARGIN * Math.max(0, ...gaps)));
    }
    await session.close();
  }
  for (const draft of drafts) draft.cases = widened(draft.cases, draft.floor);
}

export const widened = (cases: Certified[], floor: number): Certified[] =>
  cases.map((each) => ({ ...each, tolerance: Math.max(each.tolerance, Number(brief(floor, 2))) }));

/** Adds cases until each mistake shows in the steps that it changes, and records what each then returns. */
export async function recordMistakes(author: Author, drafts: Draft[]): Promise<void> {
  const { contents, workshop } = author;
  const runs = [...contents.mistakes].map(([id, file]) => {
    const files = laidOver(contents.solution, file);
    if (!definitionsIn([file]).some(({ name }) => definitionOf(name, contents.solution)?.name === name)) {
      throw new LabProblem(
        `${file.path} defines no function or class of the solution. Copy the one that it changes, and make it wrong.`,
      );
    }
    return new MistakeRun(author, id, workshop.session(author.programOf(files)));
  });
  await Promise.all(runs.map((run) => run.load(drafts)));
  for (const run of runs) await run.expose(drafts);
  for (const run of runs) await run.record(drafts);
  await recordPairs(author, drafts);
}

/** Two mistakes can be made together where they replace different functions, and are worth recording where both show. */
async function recordPairs(author: Author, drafts: Draft[]): Promise<void> {
  const { contents, workshop } = author;
  const files = [...contents.mistakes];
  const pairs = files
    .flatMap((first, i) => files.slice(i + 1).map((second) => [first, second]))
    .flatMap(([[id, file], [beside, other]]) => {
      const shows = (draft: Draft, wanted: string): boolean =>
        draft.mistakes.some((each) => each.id === wanted);
      const shared = drafts.filter((draft) => isCompared(draft) && shows(draft, id) && shows(draft, beside));
      const clash = definitionsIn([file]).some(({ name }) => definitionOf(name, [other]));
      return clash || shared.length === 0 ? [] : [{ id, beside, shared, both: [file, other] }];
    });
  for (const { id, beside, shared, both } of pairs.slice(0, MOST_PAIRS)) {
    const session = workshop.session(author.programOf(both.reduce(laidOver, contents.solution)));
    await new MistakeRun(author, id, session).record(shared, beside);
  }
}

/** What the solution returns when one input of a case is changed at a time. */
export async function recordVariations(author: Author, drafts: Draft[]): Promise<void> {
  for (const draft of drafts.filter(isCompared)) {
    const plan = variationsFrom(draft.cases, draft.check.call.takes);
    if (!plan || !author.solution) continue;
    const { args, expected, tolerance } = plan.base;
    const calls = plan.calls.map((call) => call.args);
    const outcomes = await author.ask(author.solution, draft.check, calls, {
      patienceSeconds: VARIATION_SECONDS,
    });
    const varied = plan.calls.flatMap((call, i) => {
      const outcome = outcomes[i];
      return outcome.kind === "returned" && isUsable(outcome.value)
        ? [{ ...call, expected: plain(outcome.value) }]
        : [];
    });
    draft.variations = { base: { args, expected, tolerance }, varied };
  }
}

class MistakeRun {
  readonly #outcomes = new Map<Certified, Outcome>();

  constructor(
    private readonly author: Author,
    private readonly id: string,
    private readonly session: SharedSession,
  ) {}

  async load(drafts: Draft[]): Promise<void> {
    const { failure, notes, steps } = await this.session.loaded();
    const lacking = this.author.plan.steps.some(({ name }) => !steps.includes(name));
    if (failure || lacking) {
      throw new LabProblem(
        `${this.#path()} cannot be laid over the solution. ${(failure ?? notes[0])?.message ?? ""}`,
      );
    }
    for (const draft of drafts) await this.#ask(draft, draft.cases);
  }

  async expose(drafts: Draft[]): Promise<void> {
    const file = this.author.contents.mistakes.get(this.id);
    const steps = this.author.plan.steps
      .map(({ name }) => name)
      .filter((name) => file && definitionOf(name, [file]));
    // A mistake in a helper may show in any step.
    const groups =
      steps.length > 0 ? steps.map((step) => drafts.filter(({ check }) => check.step === step)) : [drafts];
    for (const group of groups) {
      for (let round = 0; round < SEARCH.rounds && !(await this.#showsIn(group)); round++) {
        for (const draft of group.filter(isCompared)) {
          const further = widened(await draft.source.more(SEARCH.draws), draft.floor);
          await this.#ask(draft, further);
          draft.cases.push(...further.filter((testCase) => this.#differs(testCase)).slice(0, SEARCH.kept));
        }
      }
    }
    if (await this.#showsIn(drafts)) return;
    for (const { check, cases } of drafts.filter(isCompared)) {
      const [widest] = cases.toSorted((a, b) => this.#gap(b) - this.#gap(a));
      if (this.#gap(widest) <= NOISE) continue;
      throw new LabProblem(
        `${check.field}: its tolerance of ${widest.tolerance} swallows ${this.#path()}, which is off by ${brief(this.#gap(widest), 2)} at most. ` +
          'Lower "tolerance", take the least accurate work out of right/, choose inputs on which the mistake matters more, or remove it.',
      );
    }
  }

  async record(drafts: Draft[], beside?: string): Promise<void> {
    const says =
      this.author.lab.mistakes?.[this.id]?.says ??
      `This is a known mistake: ${this.id.replace(/[-_]+/g, " ")}.`;
    for (const draft of drafts) {
      if (!(await this.#showsIn([draft]))) continue;
      const results = draft.cases.map((testCase) => {
        const outcome = this.#outcomes.get(testCase);
        return outcome?.kind === "returned" ? [outcome.value] : [];
      });
      // One that only ever throws would give its name to every error.
      if (results.some((result) => result.length > 0))
        draft.mistakes.push({ id: this.id, beside, says, results });
    }
    await this.session.close();
  }

  #path(): string {
    return this.author.contents.mistakes.get(this.id)?.path ?? this.id;
  }

  #gap(testCase: Certified): number {
    return gapOf(this.#outcomes.get(testCase) as Outcome, testCase.expected);
  }

  #differs(testCase: Certified): boolean {
    return this.#gap(testCase) > testCase.tolerance;
  }

  async #showsIn(drafts: Draft[]): Promise<boolean> {
    for (const draft of drafts) await this.#ask(draft, draft.cases);
    return drafts.some(({ cases }) => cases.some((testCase) => this.#differs(testCase)));
  }

  async #ask({ check }: Draft, cases: Certified[]): Promise<void> {
    const unasked = cases.filter((testCase) => !this.#outcomes.has(testCase));
    const outcomes = await this.author.ask(this.session, check, argsOf(unasked));
    for (const [i, testCase] of unasked.entries()) this.#outcomes.set(testCase, outcomes[i]);
  }
}
