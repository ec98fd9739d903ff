import type { Failure, Ruling } from "../../paper/interview.ts";
import type { CheckPaper, StepPaper } from "../../paper/paper.ts";
import { listOf } from "../../reports/view/wording.ts";
import type { Location } from "../../sandbox/outcome.ts";
import type { Verdict } from "../../scoring/result.ts";
import type { Dialect } from "../diagnosis/call.ts";
import type { Place } from "./code-frame.ts";
import { counterexampleFrom } from "./counterexample.ts";

/** How to speak of one student's code. */
export interface Voice extends Dialect {
  place(location: Location | undefined): Place;
}

/** A verdict, but for the check that it is of. */
type Untitled = Omit<Verdict, "id" | "step" | "title">;

export const verdictsOf = (
  step: StepPaper,
  find: (check: CheckPaper, position: number) => Untitled,
): Verdict[] =>
  step.checks.map((check, i) => ({ id: check.id, step: step.name, title: check.title, ...find(check, i) }));

/** For a step with nothing to judge. No lesson fails then, since there is no evidence against it. */
export function unjudgedVerdicts(step: StepPaper, reason: Omit<Untitled, "status">): Verdict[] {
  return verdictsOf(step, ({ kind }) => ({ ...reason, status: kind === "values" ? "failed" : "blocked" }));
}

const messageOf = ({ diagnosis, symptom }: Failure, ...more: string[]): string =>
  [diagnosis, symptom, ...more].filter(Boolean).join(" ");

/** The ruling stands. */
export function asRuled(ruling: Ruling, check: CheckPaper, step: StepPaper, voice: Voice): Untitled {
  if (ruling.status === "passed") return ruling;
  if (ruling.status === "blocked") return { status: "blocked", message: ruling.reason };
  const { mistake, mistakes = mistake ? [mistake] : [], hasOtherFault, evidence } = ruling;
  return {
    status: "failed",
    message: messageOf(ruling),
    ...(mistakes.length > 0 && { mistake: mistakes[0], mistakes, hasOtherFault }),
    hint: ruling.hint ?? (check.hint || undefined),
    counterexample: evidence && counterexampleFrom(evidence, step, voice),
    ...voice.place(ruling.location),
  };
}

export function carried(causes: string[], { spell }: Voice): Untitled {
  const message = `This is right, apart from the mistake in ${listOf(causes.map(spell))}, which is charged there.`;
  return { status: "carried", causes, message };
}

/** Undecidable until these helpers are mended. */
export function waiting(causes: string[], { spell }: Voice): Untitled {
  return { status: "blocked", causes, message: `It relies on ${listOf(causes.map(spell))}. Fix that first.` };
}

/** A failure that these helpers, whose checks are hidden, may or may not account for. */
export function undecided(failure: Failure, helpers: string[], { spell, place }: Voice): Untitled {
  const doubt = `The cause may be here or in ${listOf(helpers.map(spell))}, whose checks are hidden.`;
  return { status: "blocked", message: messageOf(failure, doubt), ...place(failure.location) };
}
