import {
  finiteValues,
  type Interview,
  PASSED,
  type Ruling,
  UNUSABLE,
} from "../../harness/paper/interview.ts";
import {
  brief,
  isClose,
  lowestAt,
  numbersIn,
  type Path,
  total,
  valueAt,
} from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import { type Control, objectionTo } from "./control.ts";

/** The numbers at `path` in each call's result, one call after another. */
export interface Curve {
  /** Starts a sentence: "The training error". */
  name: string;
  path: Path;
  /** One for each number: "degree 3". A total needs none. */
  labels?: string[];
}

export type Claim = { curve: Curve } & (
  | { kind: "never-rises" | "never-falls" | "never-moves" | "lowest-inside" | "ends-higher" }
  | { kind: "turns-later"; than: Curve }
  | { kind: "adds-up"; to: number; within: number }
  | { kind: "zero-exactly"; at: number[] }
);

export interface LessonQuestion {
  judge: "lesson";
  calls: Value[][];
  claims: Claim[];
  control: Control;
}

/** What an iterative solver may leave between two errors that are equal in exact arithmetic. */
const LEVEL = 1e-4;
const ROUNDING = 1e-12;

export async function judgeLesson(question: LessonQuestion, interview: Interview): Promise<Ruling> {
  const objection = await objectionTo(question.control, interview);
  if (objection) return objection;
  const results = finiteValues(await interview.ask(question.calls));
  if (!results) return UNUSABLE;
  for (const claim of question.claims) {
    const { labels } = claim.curve;
    if (labels && pointsOf(claim.curve, results).length !== labels.length) return UNUSABLE;
    const symptom = breachOf(claim, results);
    if (symptom) return { status: "failed", symptom };
  }
  return PASSED;
}

function pointsOf(curve: Curve, results: Value[]): number[] {
  return results.flatMap((result) => numbersIn(valueAt(result, curve.path)));
}

/** How the results break the claim, if they do. */
function breachOf(claim: Claim, results: Value[]): string | undefined {
  const { name, labels = [] } = claim.curve;
  const points = pointsOf(claim.curve, results);
  const last = points.length - 1;
  const at = (i: number): string => `${brief(points[i], 4)} at ${labels[i]}`;
  const firstStep = (verb: string, isWrong: (change: number) => boolean): string | undefined => {
    const i = points.findIndex(
      (point, j) => j > 0 && isWrong(point - points[j - 1]) && !isClose(point, points[j - 1], LEVEL),
    );
    return i < 0 ? undefined : `${name} ${verb} from ${at(i - 1)} to ${at(i)}.`;
  };

  switch (claim.kind) {
    case "never-rises":
      return firstStep("rises", (change) => change > 0);
    case "never-falls":
      return firstStep("falls", (change) => change < 0);
    case "never-moves":
      return firstStep("moves", () => true);
    case "lowest-inside": {
      const end = [0, last].find((i) => points[i] === points[lowestAt(points)]);
      return end === undefined ? undefined : `${name} is lowest at an end of the sweep: ${at(end)}.`;
    }
    case "ends-higher":
      if (points[last] > points[0] && !isClose(points[last], points[0], LEVEL)) return undefined;
      return `${name} should be higher at ${labels[last]} than at ${labels[0]}, but is ${at(last)} and ${at(0)}.`;
    case "turns-later": {
      const [turn, earlier] = [lowestAt(points), lowestAt(pointsOf(claim.than, results))];
      return turn > earlier
        ? undefined
        : `${name} is lowest at ${labels[turn]}. ${claim.than.name} is lowest at ${labels[earlier]}.`;
    }
    case "adds-up":
      if (Math.abs(total(points) - claim.to) <= claim.within) return undefined;
      return `${name} is ${brief(total(points), 4)}, but should be within ${brief(claim.within, 2)} of ${brief(claim.to, 4)}.`;
    case "zero-exactly": {
      const i = points.findIndex((point, j) => Math.abs(point) <= ROUNDING !== claim.at.includes(j));
      return i < 0
        ? undefined
        : `${name} is ${at(i)}, where it should ${claim.at.includes(i) ? "be exactly" : "not be"} 0.`;
    }
  }
}
