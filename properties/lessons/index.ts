import type { Lesson } from "../../harness/paper/paper.ts";
import type { Lessons } from "./cases.ts";
import { FITTING } from "./fitting.ts";
import { NETWORKS } from "./networks.ts";
import { SELECTING } from "./selecting.ts";
import { TRADEOFF } from "./tradeoff.ts";

export const LESSONS: Required<Lessons> = { ...FITTING, ...SELECTING, ...NETWORKS, ...TRADEOFF };

const { sweepOrders, noiseFloor, standardize, sweepLambda, chooseLambdas } = FITTING;

/** The whole program is the same experiment as these steps. */
export const PROGRAM_LESSON: Lesson = {
  why: `A model with enough freedom can pass through every training point, noise and all, and be useless between them. You make the data, so you can see when that happens. ${FITTING.ridgeFit.why}`,
  working: sweepOrders.working,
  questions: [sweepOrders, noiseFloor, standardize, sweepLambda, chooseLambdas].flatMap(
    ({ questions }) => questions,
  ),
};
