import pLimit from "p-limit";
import { GraderError, UsageError } from "../errors.ts";
import { sandboxFor } from "../graders/grader.ts";
import { openCourse } from "../graders/open-course.ts";
import { builtInAndOwn } from "../graders/open-panel.ts";
import { examine } from "../judging/examine.ts";
import type { Lab } from "../lab/lab.ts";
import { builtInCourse } from "../paper/built-in.ts";
import type { Course } from "../paper/course.ts";
import { onlyChecks, type Paper } from "../paper/paper.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import type { Findings } from "../scoring/result.ts";
import { earnsPoints, score } from "../scoring/score.ts";
import { builtInMaterial } from "./built-in.ts";
import { auditCatalogue } from "./catalogue.ts";
import { type Fixture, submissionsIn } from "./fixtures.ts";
import type { Material, Screen, Survivor } from "./material.ts";
import { auditMutants } from "./mutants.ts";
import { ownMaterial } from "./own/material.ts";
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

const isMissing = ({ message = "" }: Judgement): boolean => /^There is no \w+ named /.test(message);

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
    const [tally, { builtIn, own }] = [this.#tally, builtInAndOwn(lab)];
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
    const screen: Screen = async (files, paper, step) => {
      const sitting = { paper, panel: this.course, step, figures: false, isTerse: true };
      return (await examine(material.handedIn(files), this.sandbox, sitting)).findings;
    };
    const warnings = (await material.warnings?.(this.firstPaper, screen)) ?? [];
    // An instructor's solution has nothing for the built-in steps of a lab that extends one.
    const paper = { ...this.firstPaper, steps: onlyChecks(this.firstPaper.steps, (own ?? lab).checks) };
    const mutants = subjects.includes("mutants")
      ? await auditMutants(material, { paper, screen, tally, jobs })
      : undefined;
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
      // A smaller counterexample changes no verdict.
      const solution = { ...course.solution, async *simpler() {} };
      const sitting = { paper, panel: course, solution, figures: false };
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
}
