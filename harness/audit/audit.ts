import pLimit from "p-limit";
import { GraderError, UsageError } from "../errors.ts";
import { examine } from "../judging/examine.ts";
import { sandboxFor } from "../judging/grader.ts";
import { builtInCourse } from "../paper/built-in.ts";
import type { Panel } from "../paper/course.ts";
import type { Paper } from "../paper/paper.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import { type Lab, stepNames } from "../scoring/lab.ts";
import { auditCatalogue } from "./catalogue.ts";
import { type Fixture, rightFixtures, wrongFixtures } from "./fixtures.ts";
import { mutantsFor } from "./mutants.ts";
import { programFixtures } from "./program-fixtures.ts";
import { Tally } from "./tally.ts";

export interface AuditOptions {
  lab: Lab;
  seeds: string[];
  subjects: Array<"right" | "wrong" | "catalogue" | "mutants">;
  /** Only the fixtures whose names match. */
  match?: RegExp;
  jobs: number;
  python: string;
  allowUnconfined: boolean;
}

export interface Audit {
  measures: Tally["measures"];
  /** Absent when no wrong work was graded. */
  untripped?: string[];
  equivalentMutants: number;
  /** Fixtures that this machine cannot run, with the reason. */
  skipped: Record<string, string>;
}

/** Grades work whose right verdicts are known, on each seed, and counts where the grader is wrong. */
export async function audit(options: AuditOptions): Promise<Audit> {
  const { lab, subjects, match } = options;
  const programs = programFixtures(lab);
  const fixtures = [
    ...(subjects.includes("right") ? await rightFixtures(programs?.folder) : []),
    ...(subjects.includes("wrong")
      ? await wrongFixtures(programs?.checks ?? stepNames(lab), programs?.folder)
      : []),
  ].filter(({ name }) => match?.test(name) ?? true);
  // A program draws its own data, so every seed gives the same verdicts.
  const seeds = programs ? options.seeds.slice(0, 1) : options.seeds;
  if (match && fixtures.length === 0) throw new UsageError(`No fixture's name matches ${match}.`);

  const { open, variants } = await builtInCourse();
  const course = open(lab);
  const firstPaper = await course.setPaper(seeds[0]);
  const tally = new Tally(firstPaper);
  const sandbox = sandboxFor({ ...options, paper: firstPaper, panel: course });
  const limit = pLimit(options.jobs);
  const skipped: Audit["skipped"] = {};

  async function grade(fixture: Fixture, paper: Paper, seed: string): Promise<void> {
    if (fixture.name in skipped) return;
    try {
      const { findings } = await examine(fixture.submission, sandbox, {
        paper,
        panel: course,
        examiner: course.examiner,
        figures: false,
      });
      tally.add(`${fixture.name}, seed ${seed}`, fixture, findings.verdicts);
    } catch (error) {
      if (!(error instanceof GraderError)) throw error;
      skipped[fixture.name] = error.message;
    }
  }

  try {
    for (const [i, seed] of seeds.entries()) {
      const paper = i === 0 ? firstPaper : await course.setPaper(seed);
      await limit.map(fixtures, (fixture) => grade(fixture, paper, seed));
      if (subjects.includes("catalogue"))
        await auditCatalogue(variants, { paper, panel: course }, seed, tally);
    }
    const equivalentMutants = subjects.includes("mutants")
      ? await auditMutants(firstPaper, course, sandbox, tally, options)
      : 0;
    const untripped = tally.measures.wrongPassed.chances > 0 && !match ? tally.untripped : undefined;
    return { measures: tally.measures, untripped, equivalentMutants, skipped };
  } finally {
    await sandbox.close();
  }
}

/** Returns how many mutants are equivalent. Those are right work, so they must pass. */
async function auditMutants(
  paper: Paper,
  panel: Panel,
  sandbox: Sandbox,
  tally: Tally,
  { lab, jobs }: AuditOptions,
): Promise<number> {
  const mutants = await mutantsFor(stepNames(lab));
  await pLimit(jobs).map(mutants, async ({ name, submission, step, equivalent }) => {
    const { findings } = await examine(submission, sandbox, { paper, panel, step, figures: false });
    if (findings.failure) throw new Error(`The mutant ${name} does not load: ${findings.failure.message}`);
    if (equivalent) tally.add(name, { faults: [], leaks: [] }, findings.verdicts);
    else tally.count("mutantsSurvived", findings.verdicts.every(({ status }) => status === "passed") && name);
  });
  return mutants.filter(({ equivalent }) => equivalent).length;
}
