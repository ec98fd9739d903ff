import { definitionsIn } from "../../source/code.ts";
import { canonicalName, type Signature } from "../../values/shape.ts";
import type { SharedSession } from "../workshop.ts";
import type { Author } from "./author.ts";

/** The solution's functions that are no steps, in a process of their own that starts when one is first called. */
export function sparesOf(author: Author): { names: string[]; session?: SharedSession } {
  const { contents, plan, workshop } = author;
  const steps = plan.steps.map(({ name }) => canonicalName(name));
  const functions = definitionsIn(contents.solution).filter(
    ({ name, callable }) =>
      callable && !callable.isClass && callable.parameters.length > 0 && !steps.includes(canonicalName(name)),
  );
  const names = [...new Set(functions.map(({ name }) => name))];
  if (names.length === 0) return { names };
  const signatures = names.map((name): Signature => ({ name, parameters: [], returns: { kind: "any" } }));
  return { names, session: workshop.annex(signatures).session(author.programOf(contents.solution)) };
}
