import { join } from "node:path";
import { groupBy } from "../intake/group-by.ts";
import { readSavedWork, readSources } from "../reports/class/work.ts";
import { type Lab, stepNames } from "../scoring/lab.ts";
import { builtInLabs, loadLab } from "../scoring/lab-file.ts";
import { canonicalName } from "../values/shape.ts";
import { workFolder } from "./file-names.ts";
import type { Run } from "./stored.ts";

/** Enough students to tell what a class was set. */
const SAMPLE = 20;

/** Tells which built-in lab some kept work was written for, by the steps that it names. */
export class LabGuesser {
  private others?: Array<{ name: string; steps: string[] }>;

  constructor(
    private readonly outDir: string,
    private readonly run: Run,
  ) {}

  /** Undefined unless another lab fits clearly better than the run's own. */
  ofStudent(id: string): string | undefined {
    this.others ??= builtInLabs().map((name) => ({ name, steps: stepsOf(loadLab(name)) }));
    const folder = join(this.outDir, workFolder(id));
    const sources = readSources(folder, readSavedWork(folder)?.sources ?? []);
    const words = new Set(sources.flatMap(({ text }) => canonicalName(text).match(/\w+/g) ?? []));
    const named = (steps: string[]): string[] => steps.filter((step) => words.has(step));
    const shareOf = (steps: string[]): number => named(steps).length / steps.length;
    const own = stepsOf(this.run.lab);
    // Labs share some steps, and one word in a comment proves nothing.
    const isForeign = (steps: string[]): boolean =>
      named(steps).filter((step) => !own.includes(step)).length > 1;
    return this.others
      .filter(({ steps }) => isForeign(steps) && shareOf(steps) >= 0.5 && shareOf(steps) > shareOf(own))
      .sort((a, b) => shareOf(b.steps) - shareOf(a.steps))[0]?.name;
  }

  /** The lab that at least half of the class seems to have done instead. */
  ofClass(): string | undefined {
    const sample = this.run.members.filter(({ work }) => work !== "missing").slice(0, SAMPLE);
    const votes = groupBy(sample, ({ student }) => this.ofStudent(student.id));
    return [...votes].find(([name, voters]) => name && 2 * voters.length >= sample.length)?.[0];
  }
}

function stepsOf(lab: Lab): string[] {
  return stepNames(lab).map(canonicalName);
}
