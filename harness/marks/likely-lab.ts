import { join } from "node:path";
import { groupBy } from "../collections.ts";
import { type Lab, stepNames } from "../lab/lab.ts";
import { builtInLabs, loadLab } from "../lab/load.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";
import { workFolder } from "../store/file-names.ts";
import type { Run } from "../store/schemas.ts";
import { readSavedWork, readSources } from "../store/work.ts";
import { canonicalName } from "../values/shape.ts";

/** Enough students to tell what a class was set. */
const SAMPLE = 20;
/** When this many all lack a step, it was not in their handout. */
const TELLING = 5;

/** Tells whether kept work was written for another lab, by the steps that it names. Each answer is a sentence. */
export class LabGuesser {
  private others?: Array<{ name: string; steps: string[] }>;

  constructor(
    private readonly outDir: string,
    private readonly run: Run,
  ) {}

  ofStudent(id: string): string | undefined {
    return this.likelyLab(this.wordsOf(id));
  }

  /** What at least half of the class seems to have done instead, or else the steps that nobody has. */
  ofClass(): string | undefined {
    const members = this.run.members.filter(({ work }) => work !== "missing").slice(0, SAMPLE);
    const sample = members.map(({ student }) => this.wordsOf(student.id));
    const votes = groupBy(sample, (words) => this.likelyLab(words));
    const [likely] = [...votes].find(([guess, voters]) => guess && 2 * voters.length >= sample.length) ?? [];
    if (likely) return likely;
    const steps = stepNames(this.run.lab).filter((step) => step !== PROGRAM_STEP);
    const absent = steps.filter((step) => !sample.some((words) => words.has(canonicalName(step))));
    const isTelling = absent.length > (sample.length >= TELLING ? 0 : steps.length / 2);
    return isTelling
      ? `The class lacks some of its steps, such as ${absent[0]}. Grade again with its own --lab.`
      : undefined;
  }

  /** Undefined unless a built-in lab fits clearly better than the run's own. */
  private likelyLab(words: Set<string>): string | undefined {
    this.others ??= builtInLabs().map((name) => ({ name, steps: stepsOf(loadLab(name)) }));
    const named = (steps: string[]): string[] => steps.filter((step) => words.has(step));
    const shareOf = (steps: string[]): number => named(steps).length / Math.max(1, steps.length);
    const own = stepsOf(this.run.lab);
    // Labs share some steps, and one word in a comment proves nothing.
    const isForeign = (steps: string[]): boolean =>
      named(steps).filter((step) => !own.includes(step)).length > 1;
    const [best] = this.others
      .filter(({ steps }) => isForeign(steps) && shareOf(steps) >= 0.5 && shareOf(steps) > shareOf(own))
      .sort((a, b) => shareOf(b.steps) - shareOf(a.steps));
    return (
      best &&
      `It looks like work for the lab ${best.name}: grade again with --lab ${best.name}, or your own file for it.`
    );
  }

  private wordsOf(id: string): Set<string> {
    const folder = join(this.outDir, workFolder(id));
    const sources = readSources(folder, readSavedWork(folder)?.sources ?? []);
    return new Set(sources.flatMap(({ text }) => canonicalName(text).match(/\w+/g) ?? []));
  }
}

function stepsOf(lab: Lab): string[] {
  return stepNames(lab).map(canonicalName);
}
