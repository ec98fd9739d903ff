import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import { type CheckRef, onlyChecks, type Paper, type StepPaper } from "../paper/paper.ts";

const pathOf = (name: string): string => assetPath(`dist/paper/${name}.json`);

const read = <Content>(name: string): Content => JSON.parse(readFileSync(pathOf(name), "utf8"));

/** The build records the public paper, one file to a step, so that `check` need not set it. */
export function recordPublicPaper({ steps }: Paper): void {
  mkdirSync(assetPath("dist/paper"), { recursive: true });
  for (const step of steps) writeFileSync(pathOf(step.name), JSON.stringify(step));
  const index = steps.flatMap(({ name, checks }) => checks.map(({ id }) => ({ step: name, id })));
  writeFileSync(pathOf("index"), JSON.stringify(index));
}

/** Every check that a lab can list. */
export const knownChecks = (): CheckRef[] => read("index");

export function publicPaper(checks: CheckRef[]): Paper {
  const steps = [...new Set(checks.map(({ step }) => step))].map((name) => read<StepPaper>(name));
  return { steps: onlyChecks(steps, checks) };
}
