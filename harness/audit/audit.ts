import pLimit from "p-limit";
import { GraderError, UsageError } from "../errors.ts";
import { sandboxFor } from "../graders/grader.ts";
import { openCourse } from "../graders/open-course.ts";
import { builtInAndOwn } from "../graders/open-panel.ts";
import type { Submission } from "../intake/submission.ts";
import { examine } from "../judging/examine.ts";
import { type Lab, stepNames } from "../lab/lab.ts";
import { builtInCourse } from "../paper/built-in.ts";
import type { Course } from "../paper/course.ts";
import { onlyChecks, type Paper } from "../paper/paper.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import type { Findings } from "../scoring/result.ts";
import { earnsPoints, score } from "../scoring/score.ts";
import { auditCatalogue } from "./catalogue.ts";
import { type Fixture, rightFixtures, submissionsIn, wrongFixtures } from "./fixtures.ts";
import type { Material, Survivor, Trial } from "./material.ts";
import { mutantsFor } from "./mutants.ts";
import { ownMaterial } from "./own/material.ts";
import { programFixtures } from "./program-fixtures.ts";
import { type Judgement, Tally } from "./tally.ts";

export type Subject = "right" | "wrong" | "catalogue" | "mutants";

export interface AuditOptions {
  lab: Lab;
  seeds: string[];
  /** By default all, apart from the mutants of a built-in lab. */
  subjects?: Subject[];
  /** Only the fixtures whose names match. */
  match?: RegExp;
  /** Folders of submissions, in place of the lab's own. They widen no tolerance. */
  right?: string;
  wrong?: string;
  jobs: number;
  python: string;
  allowUnconfined: boolean;
}

export interface Audit {
  measures: Tally["measures"];
  /** Absent when no wrong work was graded. */
  untripped?: string[];
  equivalentMutants: number;
  /** What the cases lack, for each mutant of an instructor's solution that passed. */
  survivors: Survivor[];
  warnings: string[];
  /** Fixtures that this machine cannot run, with the reason. */
  skipped: Record<string, string>;
}

/** A step's limit mostly leaves a hundred times what the solution takes. A mutant gets this share of it. */
const MUTANTS_SHARE = 0.1;

const isMissing = ({ message = "" }: Judgement): boolean => /^There is no \w+ named /.test(message);

function builtInMaterial(lab: Lab): Material {
  const programs = programFixtures(lab);
  return {
    right: () => rightFixtures(programs?.folder),
    wrong: () => wrongFixtures(programs?.checks ?? stepNames(lab), programs?.folder),
    mutants: () => mutantsFor(stepNames(lab)),
  };
}

/** Grades work whose right verdicts are known, on each seed, and counts where the grader is wrong. */
export async function audit(options: AuditOptions): Promise<Audit> {
  const { lab, python, allowUnconfined } = options;
  const { own } = builtInAndOwn(lab);
  const course = await openCourse(lab, { python, allowUnconfined });
  const opened: Array<{ close?(): Promise<void> }> = [course];
  try {
    const material = own ? await ownMaterial(own, { python, allowUnconfined }, course) : builtInMaterial(lab);
    opened.push(material);
    const subjects = options.subjects ?? [
      "right",
      "wrong",
      "catalogue",
      ...(own ? (["mutants"] as const) : []),
    ];
    const fixtures = await fixturesFor(material, { ...options, subjects });
    const paper = await course.setPaper(options.seeds[0]);
    const sandbox = sandboxFor({ ...options, paper, panel: course });
    opened.push(sandbox);
    return await new Auditor({ ...options, subjects }, course, sandbox, paper).run(material, fixtures);
  } finally {
    await Promise.all(opened.map((each) => each.close?.()));
  }
}

type Settled = AuditOptions & { subjects: Subject[] };

async function fixturesFor(material: Material, options: Settled): Promise<Fixture[]> {
  const { subjects, match } = options;
  const fixtures = subjects.includes("catalogue") ? (material.mistakes?.() ?? []) : [];
  for (const kind of (["right", "wrong"] as const).filter((each) => subjects.includes(each))) {
    const folder = options[kind];
    const found = await (folder ? submissionsIn(folder, kind) : material[kind]());
    if (folder && found.length === 0)
      throw new UsageError(`--${kind}: ${folder} is not a folder of submissions.`);
    fixtures.push(...found);
  }
  const chosen = fixtures.filter(({ name }) => match?.test(name) ?? true);
  if (match && chosen.length === 0) throw new UsageError(`No fixture's name matches ${match}.`);
  return chosen;
}

class Auditor {
  readonly #tally: Tally;
  readonly #skipped: Audit["skipped"] = {};
  readonly #warnings = new Set<string>();
  #shareOfTime = 1;

  constructor(
    private readonly options: Settled,
    private readonly course: Course,
    private readonly sandbox: Sandbox,
    private readonly firstPaper: Paper,
  ) {
    this.#tally = new Tally(firstPaper);
  }

  async run(material: Material, fixtures: Fixture[]): Promise<Audit> {
    const { lab, seeds, subjects, match, jobs } = this.options;
    const [tally, builtIn] = [this.#tally, builtInAndOwn(lab).builtIn];
    // A program draws its own data, so every seed gives the same verdicts.
    const isProgram = !lab.inputs && this.firstPaper.steps.every(({ isWhole }) => isWhole);
    for (const [i, seed] of seeds.slice(0, isProgram ? 1 : undefined).entries()) {
      const paper = await this.#paperFor(seed, i === 0);
      if (!paper) continue;
      await pLimit(jobs).map(fixtures, (fixture) => this.#grade(fixture, paper, seed));
      if (!builtIn || !subjects.includes("catalogue")) continue;
      const part = { paper: { steps: onlyChecks(paper.steps, builtIn.checks) }, panel: this.course };
      await auditCatalogue((await builtInCourse()).variants, part, seed, tally);
    }
    const warnings = (await material.warnings?.(this.firstPaper, this.#trial)) ?? [];
    const mutants = subjects.includes("mutants") ? await this.#mutants(material) : undefined;
    const isComplete = !match && (tally.measures.wrongPassed.chances > 0 || (mutants && !builtIn));
    return {
      measures: tally.measures,
      untripped: isComplete ? tally.untripped : undefined,
      equivalentMutants: 0,
      survivors: [],
      ...mutants,
      warnings: [...this.#warnings, ...warnings],
      skipped: this.#skipped,
    };
  }

  /** A lab that is refused on one seed in a hundred would one day be refused with a class waiting. */
  async #paperFor(seed: string, isFirst: boolean): Promise<Paper | undefined> {
    try {
      const paper = isFirst ? this.firstPaper : await this.course.setPaper(seed);
      if (this.options.lab.folder) this.#tally.count("papersRefused", false);
      return paper;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.#tally.count("papersRefused", `seed ${seed}: ${error.message}`);
      return undefined;
    }
  }

  /** With the lab's waivers and credit, which decide what loses marks. */
  #judgements(findings: Findings, lab: Lab): Judgement[] {
    return score({ id: "", lab, findings }).checks.map((check) => ({
      ...check,
      isAbsent: Boolean(findings.failure) || check.notStarted || isMissing(check),
    }));
  }

  async #grade(fixture: Fixture, paper: Paper, seed: string): Promise<void> {
    if (fixture.name in this.#skipped) return;
    const { course, options } = this;
    try {
      const sitting = { paper, panel: course, solution: course.solution, figures: false };
      const { findings } = await examine(fixture.submission, this.sandbox, sitting);
      const verdicts = this.#judgements(findings, {
        ...options.lab,
        checks: fixture.checks ?? options.lab.checks,
      });
      this.#tally.add(`${fixture.name}, seed ${seed}`, fixture, verdicts);
      const lost = verdicts.filter((verdict) => !earnsPoints(verdict));
      if (!fixture.faults && lost.length > 0 && lost.every(({ isAbsent }) => isAbsent)) {
        this.#warnings.add(
          `${fixture.name} loses marks only for work that is not there, so it tests no check. ${lost[0].message}`,
        );
      }
    } catch (error) {
      if (!(error instanceof GraderError)) throw error;
      this.#skipped[fixture.name] = error.message;
    }
  }

  readonly #trial: Trial = async (submission, paper, step) => {
    const steps = paper.steps.map((each) => ({
      ...each,
      cpuSeconds: each.cpuSeconds * (each.isWhole ? 1 : this.#shareOfTime),
    }));
    const sitting = { paper: { ...paper, steps }, panel: this.course, step, figures: false };
    return (await examine(submission, this.sandbox, sitting)).findings;
  };

  /** Its own step mostly catches it. What a step leaves for another, such as a cache, shows only there. */
  async #verdictsOn(submission: Submission, paper: Paper, step?: string): Promise<Judgement[]> {
    const { failure, verdicts } = await this.#trial(submission, paper, step);
    if (failure && !paper.own) throw new Error(`A mutant does not load: ${failure.message}`);
    const hasPassed = verdicts.every(({ status }) => status === "passed");
    return hasPassed && step && paper.own ? this.#verdictsOn(submission, paper) : verdicts;
  }

  /** If the solution itself came near the shorter limit, its mutants would seem caught when they were only slow. */
  async #shortenTime(original: Submission, paper: Paper): Promise<void> {
    this.#shareOfTime = MUTANTS_SHARE / 3;
    const { verdicts } = await this.#trial(original, paper);
    this.#shareOfTime = verdicts.every(({ status }) => status === "passed") ? MUTANTS_SHARE : 1;
  }

  /** Equivalent mutants are right work, so they must pass. */
  async #mutants(material: Material): Promise<Pick<Audit, "equivalentMutants" | "survivors">> {
    const { lab, jobs } = this.options;
    const paper = {
      ...this.firstPaper,
      steps: onlyChecks(this.firstPaper.steps, (builtInAndOwn(lab).own ?? lab).checks),
    };
    const mutants = await material.mutants();
    if (material.original) await this.#shortenTime(material.original, paper);
    const passed = await pLimit(jobs).map(mutants, async ({ name, submission, step, equivalent }) => {
      const verdicts = await this.#verdictsOn(submission(), paper, step);
      if (!equivalent) return this.#tally.addMutant(name, verdicts);
      this.#tally.add(name, { faults: [], leaks: [] }, verdicts);
      return false;
    });
    const survivors: Survivor[] = [];
    for (const { explain } of mutants.filter((_, i) => passed[i]))
      if (explain) survivors.push(await explain(paper, this.#trial));
    return { equivalentMutants: mutants.filter(({ equivalent }) => equivalent).length, survivors };
  }
}
