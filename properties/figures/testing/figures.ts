import type { Figure } from "../../../harness/paper/figure.ts";
import type { Value } from "../../../harness/values/shape.ts";
import { randomFrom } from "../../random.ts";
import { solve } from "../../solve.ts";
import { STEPS } from "../../steps/index.ts";
import { drawFigures, type FigureContext, type FigurePlan } from "../draw.ts";

export type Student = (step: string, args: Value[]) => Value | undefined;

const recorded = new Map<string, FigurePlan[]>();

/** A step's plans, after the trip through JSON that a recorded paper makes. */
function plansOf(name: string): FigurePlan[] {
  const figures = STEPS.find((step) => step.name === name)?.figures;
  const plans =
    recorded.get(name) ??
    JSON.parse(
      JSON.stringify(figures?.(randomFrom(name), { step: name, inputs: [], random: randomFrom }) ?? []),
    );
  recorded.set(name, plans);
  return plans;
}

function answerOf(student: Student, step: string, args: Value[]): Value | undefined {
  try {
    return student(step, args);
  } catch {
    return undefined;
  }
}

export const ALL_STEPS: string[] = STEPS.map(({ name }) => name);

/** The figures of a lab with these steps, for a student who answers in this process. */
export function figuresFor(
  steps: string[],
  student: Student = solve,
  more: Partial<FigureContext> = {},
): Promise<Figure[]> {
  const ask: FigureContext["ask"] = async (step, calls) => calls.map((args) => answerOf(student, step, args));
  return drawFigures(steps.flatMap(plansOf), { steps, astray: [], ask, solve, ...more });
}
