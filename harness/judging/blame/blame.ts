import type { Ruling } from "../../paper/interview.ts";
import type { Verdict } from "../../scoring/result.ts";
import { canonicalName } from "../../values/shape.ts";
import { passedAll } from "../attempt.ts";
import { asRuled, carried, undecided, type Voice, verdictsOf, waiting } from "../verdicts/verdicts.ts";
import {
  everThrew,
  isRight,
  isUndefined,
  mistakeOf,
  passesItsChecks,
  type Records,
  type StepRecord,
  standInsUsed,
  throwsOnlyWithHelp,
  valuesFailure,
} from "./records.ts";

/** The steps that this one relies on directly, and that are not right. */
function faultyHelpers(record: StepRecord, records: Records): StepRecord[] {
  if (passesItsChecks(record)) return [];
  const { own, assisted } = record;
  const called = assisted ? standInsUsed(assisted) : (own?.called ?? []);
  // A call of a function that does not exist shows only in the error that names it.
  const errors = (assisted ?? own)?.outcomes.flatMap((outcome) =>
    outcome.kind === "threw" ? [outcome.message] : [],
  );
  const named = new Set([...new Set(errors)].flatMap((message) => message.split(/\W+/).map(canonicalName)));
  return [...records.values()].filter((helper) => {
    const { name } = helper.step;
    return isUndefined(helper)
      ? named.has(canonicalName(name))
      : helper !== record && called.includes(name) && !isRight(helper);
  });
}

function allFaultyHelpers(record: StepRecord, records: Records): Set<StepRecord> {
  const found = new Set(faultyHelpers(record, records));
  for (const helper of found) for (const deeper of faultyHelpers(helper, records)) found.add(deeper);
  return found;
}

/** The steps where this one's trouble starts. Steps that only lean on each other excuse nobody. */
function rootCauses(record: StepRecord, records: Records): StepRecord[] {
  const helpers = allFaultyHelpers(record, records);
  if (helpers.has(record)) return [];
  return [...helpers].filter((helper) => {
    const deeper = allFaultyHelpers(helper, records);
    const hasExcuse = deeper.size > 0 && !deeper.has(helper);
    const failsEvenWithHelp = helper.assisted !== undefined && !passedAll(helper.assisted);
    return !hasExcuse || failsEvenWithHelp;
  });
}

/** The helpers of which the step wants more than a stand-in can give, so that failing with one proves nothing. */
function beyondStandIns(record: StepRecord, records: Records): StepRecord[] {
  const { assisted } = record;
  const names = new Set(assisted?.outcomes.flatMap((outcome) => outcome.beyondStandIn ?? []));
  // A helper that never returned has shown no container, so an error may come from the stand-in's.
  if (assisted && everThrew(assisted))
    for (const name of standInsUsed(assisted)) {
      const helper = records.get(name);
      const hasReturned = helper?.own?.outcomes.some((outcome) => "value" in outcome);
      if (throwsOnlyWithHelp(record) || (!passesItsChecks(helper) && !hasReturned)) names.add(name);
    }
  return [...names].flatMap((name) => records.get(name) ?? []).filter((helper) => !isRight(helper));
}

/** The known mistake that explains all of a step's values. */
const diagnosisOf = ({ step, own }: StepRecord): string | undefined => valuesFailure(step, own)?.mistake;

/** Where a private helper's slip fails a step, that step's callers are pointed to the one that pays for it. */
const payerFor = ({ step, mended }: StepRecord): string =>
  mended && passedAll(mended.attempt) ? mended.chargedTo : step.name;

/** A step that passes with a helper is some evidence for that helper, where there is no other. */
const isVouchedFor = ({ step }: StepRecord, records: Records): boolean =>
  [...records.values()].some((other) => isRight(other) && other.own?.called.includes(step.name));

/** A defined step's verdicts, with each fault charged to the step that made it. `canAssist`: stand-ins gave right answers. */
export function blamedVerdicts(
  record: StepRecord,
  records: Records,
  canAssist: boolean,
  voice: Voice,
): Verdict[] {
  const { step, own, assisted, mended } = record;
  const roots = rootCauses(record, records).filter(
    (root) => canAssist || !passesItsChecks(root) || !isVouchedFor(root, records),
  );
  const causes = [...new Set(roots.map(payerFor))];
  const decidable = canAssist && !roots.some(isUndefined);
  const inherited = (canAssist ? beyondStandIns(record, records) : roots).map(diagnosisOf);
  const onlyInherits = inherited.some((mistake) => mistake && mistake === diagnosisOf(record));

  return verdictsOf(step, (check, i) => {
    const stands = (ruling: Ruling) => asRuled(ruling, check, step, voice);
    const ruling = own?.rulings[i];
    if (ruling?.status === "passed" || (ruling?.status === "failed" && ruling.standsAlone))
      return stands(ruling);
    const retried = decidable && roots.length > 0 ? assisted?.rulings[i] : undefined;
    if (retried?.status === "passed" || (roots.length > 0 && onlyInherits)) return carried(causes, voice);
    const repaired = mended?.attempt.rulings[i];
    if (mended && repaired?.status === "passed") return carried([mended.chargedTo], voice);
    if (roots.length === 0) {
      const last = repaired ?? ruling;
      return last ? stands(last) : waiting(assisted ? standInsUsed(assisted) : [], voice);
    }
    if (!canAssist && ruling && roots.every(passesItsChecks))
      return ruling.status === "failed" ? undecided(ruling, causes, voice) : stands(ruling);
    if (!retried) return waiting(causes, voice);
    // Where a faulty helper still had a part in the retry, only a different known mistake is the step's own.
    const mistake = mistakeOf(repaired ?? retried);
    const isOwnFault = inherited.every((other) => mistake && other && other !== mistake);
    return isOwnFault ? stands(repaired ?? retried) : waiting(causes, voice);
  });
}
