import pLimit from "p-limit";
import type { SourceFile } from "../intake/submission.ts";
import type { Paper } from "../paper/paper.ts";
import type { Findings } from "../scoring/result.ts";
import { canonicalName } from "../values/shape.ts";
import type { Material, Screen, Survivor } from "./material.ts";
import { codeBehind, type Mutation } from "./mutation/solution-mutants.ts";
import type { Tally } from "./tally.ts";

/** For a loop that never ends: the first of these that leaves the solution itself three times what it needs. */
const SECONDS = [0.5, 4];

const passedAll = ({ verdicts }: Findings): boolean => verdicts.every(({ status }) => status === "passed");

const hurried =
  (screen: Screen, secondsFor: (step: string) => number | undefined): Screen =>
  (files, paper, only) => {
    const steps = paper.steps.map((step) =>
      step.isWhole ? step : { ...step, cpuSeconds: secondsFor(step.name) ?? step.cpuSeconds },
    );
    return screen(files, { ...paper, steps }, only);
  };

/** Where the solution came near a shorter limit, its mutants would seem caught when they were only slow. */
async function hurriedFor(original: SourceFile[], paper: Paper, screen: Screen): Promise<Screen> {
  const limits = new Map<string, number>();
  for (const seconds of SECONDS) {
    const open = paper.steps.filter(({ name, cpuSeconds }) => !limits.has(name) && seconds < cpuSeconds);
    if (open.length === 0) break;
    const { verdicts } = await hurried(screen, () => seconds / 3)(original, paper);
    const slow = verdicts.filter(({ status }) => status !== "passed").map(({ step }) => step);
    for (const { name } of open) if (!slow.includes(name)) limits.set(name, seconds);
  }
  return hurried(screen, (step) => limits.get(step));
}

/** The step that holds the change, or else each one that uses the helper which does. */
function stepsNear({ holder, original }: Mutation, { steps }: Paper): string[] {
  const names = steps.filter(({ isWhole }) => !isWhole).map(({ name }) => name);
  const own = names.filter((name) => canonicalName(name) === canonicalName(holder));
  const usesHolder = (name: string): boolean =>
    codeBehind([name], original).some(({ binds }) => binds.includes(holder));
  return own.length > 0 ? own : names.filter(usesHolder);
}

/** Counts the mutants that pass. Equivalent ones are right work, so they must. */
export async function auditMutants(
  material: Material,
  { paper, screen, tally, jobs }: { paper: Paper; screen: Screen; tally: Tally; jobs: number },
): Promise<{ equivalentMutants: number; survivors: Survivor[] }> {
  const { equivalents, explain } = material;
  const mutations = await material.mutations();
  const screens = new Map<SourceFile[], Screen>();
  for (const original of new Set(mutations.map((each) => each.original)))
    screens.set(original, await hurriedFor(original, paper, screen));

  /** One step mostly catches it. What a step leaves for another, such as a cache, shows only there. */
  async function findingsOn(mutation: Mutation): Promise<Findings> {
    const [files, quickly] = [mutation.files(), screens.get(mutation.original) ?? screen];
    const [first, ...others] = stepsNear(mutation, paper);
    const found =
      first && !others.some((step) => tally.hasUntripped(step)) && (await quickly(files, paper, first));
    return found && !passedAll(found) ? found : quickly(files, paper);
  }

  const passed = await pLimit(jobs).map(mutations, async (mutation) => {
    const { name } = mutation;
    if (!equivalents.has(name)) return tally.addMutant(name, (await findingsOn(mutation)).verdicts);
    tally.add(name, { faults: [], leaks: [] }, (await screen(mutation.files(), paper)).verdicts);
    return false;
  });
  const survivors: Survivor[] = [];
  for (const mutation of mutations.filter((_, i) => passed[i]))
    if (explain) survivors.push(await explain(mutation, paper, screens.get(mutation.original) ?? screen));
  return { equivalentMutants: mutations.filter(({ name }) => equivalents.has(name)).length, survivors };
}
