import { PUBLIC_SEED } from "../paper/paper.ts";
import type { Lab } from "../scoring/lab.ts";
import { createGrader, type Grader } from "./grader.ts";
import { publicPaper } from "./public-paper.ts";

export interface SeededGraderOptions {
  lab: Lab;
  seed: string;
  python: string;
  allowUnconfined: boolean;
}

/** A grader that has the reference, so it can set any paper, carry marks and shrink counterexamples. */
export async function graderForSeed({ seed, ...options }: SeededGraderOptions): Promise<Grader> {
  const { checks } = options.lab;
  const paper =
    seed === PUBLIC_SEED
      ? publicPaper(checks)
      : (await import("../../properties/set-paper.ts")).setPaper(checks, seed);
  const { examiner } = await import("../../properties/examiner.ts");
  return createGrader({ ...options, paper, examiner });
}
