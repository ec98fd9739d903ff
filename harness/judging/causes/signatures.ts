import type { StepPaper } from "../../paper/paper.ts";
import type { Verdict } from "../../scoring/result.ts";
import { type Reading, sameName } from "../../source/reading.ts";
import type { SourceParameter } from "../../source/statement.ts";
import { within } from "../../source/tree.ts";
import type { Explanation } from "./absent-answers.ts";

const REFUSED_CALL = /TypeError: ([\w.]+)\(\) (?:missing|takes|got)/;
/** What an argument that never arrived turns into. */
const UNDEFINED = /It stopped with an error|NaN|undefined|nothing/;

/** Where the student's parameters cannot take the lab's arguments, or take them in another order. */
export function wrongSignature(
  verdict: Verdict,
  step: StepPaper,
  reading: Reading,
  spell: (name: string) => string,
): Explanation | undefined {
  if (verdict.mistake || verdict.status !== "failed" || step.form === "variable") return undefined;
  const definition = reading.definitionsOf(step.name).findLast(({ callables }) => callables.size > 0);
  const [name, callable] = [...(definition?.callables ?? [])].find(([own]) => sameName(own, step.name)) ?? [];
  if (!definition || !name || !callable) return undefined;
  const theirs = callable.parameters;
  const list = within(definition.node).find((node) => node.name === "ParamList");
  const takesAny = list?.getChild("Spread") || /\barguments\b/.test(definition.code);

  const given = verdict.counterexample?.inputs.map((input) => input.name) ?? [];
  const ours = step.parameters.map((parameter) => parameter.name);
  // A scenario's inputs are not the step's, and it may leave out any optional argument.
  const isDirect = given.length > 0 && given.every((input, i) => sameName(input, ours[i] ?? ""));
  const passed = isDirect ? given.length : ours.length;
  const cannotTake = reading.isPython
    ? isRefused(verdict, name) && !areAlike(theirs, ours)
    : isDirect && !takesAny && (theirs.length < passed || wantsMore(theirs, passed, verdict));
  const isMisordered = !cannotTake && areMisordered(theirs, ours);
  if (!cannotTake && !isMisordered) return undefined;

  const expected = step.parameters
    .slice(0, isDirect && cannotTake ? passed : undefined)
    .map((each) => (each.isKeyword ? `${each.name}=…` : spell(each.name) || "…"));
  const written = theirs.map((each) => (each.name ?? "{…}") + (each.isOptional ? "=…" : ""));
  const fault = isMisordered ? "The parameters are in the wrong order." : "The signature is wrong.";
  const contrast = `The lab calls ${name}(${expected.join(", ")}), and yours is ${name}(${written.join(", ")}).`;
  return { message: `${fault} ${contrast}`, location: definition.location };
}

/** By the lab's call, and not by one of the student's own. */
function isRefused({ message = "", calledFrom }: Verdict, name: string): boolean {
  const callee = REFUSED_CALL.exec(message)?.[1].replace(/\.?__init__$/, "");
  return !calledFrom && (callee === name || callee === "");
}

const areAlike = (theirs: SourceParameter[], ours: string[]): boolean =>
  theirs.length === ours.length && theirs.every(({ name }, i) => name === ours[i]);

const wantsMore = (theirs: SourceParameter[], passed: number, { message = "" }: Verdict): boolean =>
  theirs.slice(passed).some(({ isOptional }) => !isOptional) && UNDEFINED.test(message);

/** Students name parameters as they like, so only the lab's own names in each other's places show it. */
function areMisordered(theirs: SourceParameter[], ours: string[]): boolean {
  const displaced = theirs.filter(({ name = "", isKeyword }, i) => {
    const place = ours.findIndex((own) => own !== "" && sameName(own, name));
    return !isKeyword && place >= 0 && place !== i && !sameName(ours[i] ?? "", name);
  });
  return displaced.length > 1;
}
