import type { Failure } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import { listOf } from "../../reports/view/wording.ts";
import type { Location } from "../../sandbox/outcome.ts";
import type { Verdict } from "../../scoring/result.ts";
import type { Charge } from "../blame/blame.ts";
import type { Dialect } from "../diagnosis/call.ts";
import type { Place } from "./code-frame.ts";
import { counterexampleFrom } from "./counterexample.ts";

/** How to speak of one student's code. */
export interface Wording extends Dialect {
  place(location: Location | undefined): Place;
}

type Finding = Omit<Verdict, "id" | "step" | "title">;

const verdictsOf = (step: StepPaper, findingFor: (position: number) => Finding): Verdict[] =>
  step.checks.map(({ id, title }, i) => ({ id, step: step.name, title, ...findingFor(i) }));

function namedIn({ mistake, mistakes = mistake ? [mistake] : [], hasOtherFault }: Failure): Partial<Finding> {
  return mistakes.length > 0 ? { mistake: mistakes[0], mistakes, hasOtherFault } : {};
}

export function chargedVerdicts(step: StepPaper, charges: Charge[], wording: Wording): Verdict[] {
  const { spell, place } = wording;
  return verdictsOf(step, (i) => {
    const charge = charges[i];
    const names = "causes" in charge ? listOf(charge.causes.map(spell)) : "";
    switch (charge.status) {
      case "passed":
        return charge;
      case "blocked":
        return { status: "blocked", message: charge.reason };
      case "carried":
        return {
          ...charge,
          message: `This is right, apart from the mistake in ${names}, which is charged there.`,
        };
      case "waiting":
        return {
          status: "blocked",
          causes: charge.causes,
          message: `It relies on ${names}. Fix that first.`,
        };
      case "undecided": {
        const { diagnosis, symptom, location } = charge.failure;
        const doubt = `The cause may be here or in ${names}, whose checks are hidden.`;
        return {
          status: "blocked",
          message: [diagnosis, symptom, doubt].filter(Boolean).join(" "),
          ...place(location),
        };
      }
      case "failed":
        return {
          status: "failed",
          message: [charge.diagnosis, charge.symptom].filter(Boolean).join(" "),
          ...namedIn(charge),
          hint: charge.hint ?? (step.checks[i].hint || undefined),
          counterexample: charge.evidence && counterexampleFrom(charge.evidence, step, wording),
          ...place(charge.location),
        };
    }
  });
}

/** For a step with nothing to judge. No lesson fails then, since there is no evidence against it. */
export function unjudgedVerdicts(step: StepPaper, finding: Omit<Finding, "status">): Verdict[] {
  return verdictsOf(step, (i) => ({
    ...finding,
    status: step.checks[i].kind === "values" ? "failed" : "blocked",
  }));
}
