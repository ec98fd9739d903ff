import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { assetPath } from "../assets.ts";
import type { Lab } from "../lab/lab.ts";
import type { Value } from "../values/shape.ts";
import type { Course, Panel } from "./course.ts";
import { type CheckRef, onlyChecks, type Paper, type StepPaper } from "./paper.ts";

/** The course that ships in this package. The engine loads it from there, as it loads a lab from its folder. */
export interface BuiltInCourse {
  open(lab: Lab): Course;
  /** The first thing wrong with the lab's settings, with the path of its field. */
  settingsProblem(lab: Lab): string | undefined;
  /** Each way of making each known mistake, for the audit. */
  variants: Variant[];
}

export interface Variant {
  id: string;
  steps: string[];
  /** The leak checks that it should fail. */
  leaks: string[];
  call(step: string, args: Value[]): Value;
}

/** What a lab file can name. */
export interface Contents {
  checks: CheckRef[];
  /** Each known mistake in words, by its id. */
  mistakes: Record<string, string>;
}

const load = (name: string) => import(pathToFileURL(assetPath(`dist/${name}.js`)).href);

export const builtInCourse = async (): Promise<BuiltInCourse> => (await load("course")).course;

export const builtInPanel = async (): Promise<Panel> => (await load("panel")).panel;

const pathOf = (name: string): string => assetPath(`dist/paper/${name}.json`);

const read = <Content>(name: string): Content => JSON.parse(readFileSync(pathOf(name), "utf8"));

/** The build records the public paper, one file to a step, so that `check` need not set it. */
export function recordPublicPaper({ steps }: Paper, mistakes: Contents["mistakes"]): void {
  mkdirSync(assetPath("dist/paper"), { recursive: true });
  for (const step of steps) writeFileSync(pathOf(step.name), JSON.stringify(step));
  const checks = steps.flatMap(({ name, checks }) => checks.map(({ id }) => ({ step: name, id })));
  writeFileSync(pathOf("contents"), JSON.stringify({ checks, mistakes } satisfies Contents));
}

export const builtInContents = (): Contents => read("contents");

export function publicPaper(checks: CheckRef[]): Paper {
  const steps = [...new Set(checks.map(({ step }) => step))].map((name) => read<StepPaper>(name));
  return { steps: onlyChecks(steps, checks) };
}
