import { parse } from "acorn";
import { transform } from "esbuild";
import { assetPath } from "../assets.ts";
import { UsageError } from "../errors.ts";
import { builtInContents } from "../paper/built-in.ts";
import { EQUIVALENTS_FILE, readEquivalents } from "./equivalents.ts";
import { rewritten, rightSolution } from "./fixtures.ts";
import type { Mutant } from "./material.ts";

const MUTATED_SOLUTIONS = ["plain-loops.js", "normal-equations.ts"];

interface Definition {
  name: string;
  start: number;
  end: number;
  words: Set<string>;
}

function definitionsIn(source: string): Definition[] {
  return parse(source, { ecmaVersion: "latest", sourceType: "module" }).body.map(({ start, end }) => {
    const words = source.slice(start, end).split(/\W+/);
    const name = words.find((word) => !["export", "function", "const"].includes(word)) ?? "";
    return { name, start, end, words: new Set(words) };
  });
}

/** The lab's steps and the helpers that they use, leaving out other labs' steps. */
function definitionsOfLab(source: string, steps: string[]): Set<Definition> {
  const definitions = definitionsIn(source);
  const allSteps = builtInContents().checks.map(({ step }) => step);
  const helpers = definitions.filter(({ name }) => !allSteps.includes(name));
  const used = new Set(definitions.filter(({ name }) => steps.includes(name)));
  for (const { words } of used) for (const helper of helpers) if (words.has(helper.name)) used.add(helper);
  return used;
}

async function mutationsOf(
  name: string,
  source: string,
): Promise<Array<{ start: number; end: number; text: string }>> {
  const { Instrumenter } = await import("@stryker-mutator/instrumenter").catch(() => {
    throw new UsageError("Mutants need Stryker: npm install @stryker-mutator/instrumenter@9");
  });
  const silent = new Proxy({} as ConstructorParameters<typeof Instrumenter>[0], { get: () => () => false });
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  const { mutants } = await new Instrumenter(silent).instrument(
    [{ name, content: source, mutate: true }],
    options,
  );
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offsetOf = ({ line, column }: { line: number; column: number }): number => lineStarts[line] + column;
  return mutants.map(({ location, replacement, mutatorName }) => ({
    start: offsetOf(location.start),
    end: offsetOf(location.end),
    // Stryker swaps nodes of the tree. In text, a new operator could bind differently.
    text: /Operator|Expression/.test(mutatorName) ? `(${replacement})` : replacement,
  }));
}

/** Stryker's mutants of the right solutions, within the code that these steps run. */
export async function mutantsFor(steps: string[]): Promise<Mutant[]> {
  const equivalents = readEquivalents(assetPath(`fixtures/${EQUIVALENTS_FILE}`), steps);
  const mutants = await Promise.all(MUTATED_SOLUTIONS.map((file) => mutantsOf(file, steps)));
  return mutants.flat().map((mutant) => ({ ...mutant, equivalent: equivalents.has(mutant.name) }));
}

async function mutantsOf(file: string, steps: string[]): Promise<Array<Omit<Mutant, "equivalent">>> {
  const solution = await rightSolution(file);
  const { code: source } = await transform(solution.files[0].text, { loader: "ts" });
  const definitions = [...definitionsOfLab(source, steps)];
  return (await mutationsOf(file, source)).flatMap(({ start, end, text }) => {
    const holder = definitions.find((definition) => definition.start <= start && end <= definition.end);
    if (!holder) return [];
    const [before, after] = [source.slice(0, start), source.slice(end)];
    const line = before.slice(before.lastIndexOf("\n") + 1) + text + after.split("\n", 1)[0];
    const name = `${file}, ${holder.name}: ${line.trim().replace(/\s+/g, " ")}`;
    const step = steps.includes(holder.name) ? holder.name : undefined;
    return [{ name, step, submission: () => rewritten(solution, () => before + text + after) }];
  });
}
