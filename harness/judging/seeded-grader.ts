import { builtInCourse, publicPaper } from "../paper/built-in.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import type { Lab } from "../scoring/lab.ts";
import { createGrader, type Grader } from "./grader.ts";

export interface SeededGraderOptions {
  lab: Lab;
  seed: string;
  python: string;
  allowUnconfined: boolean;
}

/** A grader that has the reference, so it can set any paper, carry marks and shrink counterexamples. */
export async function graderForSeed({ seed, ...options }: SeededGraderOptions): Promise<Grader> {
  const course = (await builtInCourse()).open(options.lab);
  const paper = seed === PUBLIC_SEED ? publicPaper(options.lab.checks) : await course.setPaper(seed);
  return createGrader({ ...options, paper, panel: course, examiner: course.examiner });
}
