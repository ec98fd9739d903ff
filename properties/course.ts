import type { BuiltInCourse } from "../harness/paper/built-in.ts";
import { PROGRAM_STEP } from "../harness/paper/paper.ts";
import { settingsProblem } from "./curve-fitting/settings.ts";
import { drawFigures, type FigurePlan } from "./figures/draw.ts";
import { JUDGES } from "./judges/question.ts";
import { CATALOGUE, LEAK_CHECKS } from "./mistakes/catalogue.ts";
import { setPaper } from "./set-paper.ts";
import { answer, solution } from "./solution.ts";
import { solve } from "./solve.ts";

/** The built-in course, as the engine loads it. */
export const course: BuiltInCourse = {
  open: ({ checks, settings }) => ({
    setPaper: async (seed) => setPaper(checks, seed, settings),
    judges: JUDGES,
    solution,
    drawFigures: (plans, context) =>
      drawFigures(plans as FigurePlan[], {
        ...context,
        // A step that passed needs no expected curve, which saves solving its calls.
        solve: (step, args) => (context.astray.includes(step) ? (answer(step, args) ?? null) : null),
      }),
  }),
  settingsProblem({ checks, settings = {} }) {
    if (checks.some(({ step }) => step === PROGRAM_STEP)) return settingsProblem(settings);
    return Object.keys(settings).length > 0
      ? "settings: only a lab that extends curve-fitting has any."
      : undefined;
  },
  variants: CATALOGUE.map(({ id, steps }) => ({
    id,
    steps: Object.keys(steps),
    leaks: LEAK_CHECKS[id] ?? [],
    call: (step, args) => solve(step, args, steps),
  })),
};
