import { blocked, type Interview, PASSED, type Ruling } from "../../harness/paper/interview.ts";
import type { ProgramRun } from "../../harness/paper/program-run.ts";
import { EXPLANATIONS, type MistakeId } from "../explanations.ts";
import { CHECK_IDS, type CheckId } from "./brief.ts";
import { type ConclusionByCheck, conclusionsFrom } from "./conclusions.ts";
import { SCALER_MISTAKES } from "./plots/methods.ts";
import type { Settings } from "./settings.ts";

export interface PlotsQuestion {
  judge: "plots";
  check: CheckId;
  settings: Settings;
  /** The checks that the lab has, and that can be charged with a mistake. */
  among: CheckId[];
}

/** All of a lab's checks read the same plots. */
const known = new WeakMap<ProgramRun, ConclusionByCheck>();

/** The first check that a mistake shows in pays for it, except that the scaler's check pays for the scaler. */
function payerFor(mistake: MistakeId, conclusions: ConclusionByCheck, among: CheckId[]): CheckId | undefined {
  const inOrder = SCALER_MISTAKES.includes(mistake) ? CHECK_IDS.toReversed() : CHECK_IDS;
  return inOrder.find((id) => {
    const conclusion = conclusions[id];
    return among.includes(id) && conclusion.status === "wrong" && conclusion.mistakes.includes(mistake);
  });
}

export function rulingOn(conclusions: ConclusionByCheck, check: CheckId, among: CheckId[]): Ruling {
  const conclusion = conclusions[check];
  if (conclusion.status === "right") return PASSED;
  if (conclusion.status === "undecided") return blocked(conclusion.reason);

  const { symptom, follows, overlay } = conclusion;
  const mistakes = [...new Set(conclusion.mistakes)];
  const payers = mistakes.map((mistake) => payerFor(mistake, conclusions, among));
  const own = mistakes.filter((_, i) => payers[i] === check);
  const cause =
    follows && conclusions[follows].status === "wrong" && among.includes(follows) ? follows : undefined;
  const chargedTo = own.length === 0 ? (payers.at(0) ?? cause) : undefined;
  if (chargedTo) return { status: "failed", symptom, chargedTo };
  const diagnosis = own.map((mistake) => EXPLANATIONS[mistake]).join(" ");
  return { status: "failed", diagnosis, symptom, mistake: own.at(0), overlay };
}

export async function judgePlots(
  { check, settings, among }: PlotsQuestion,
  { program }: Interview,
): Promise<Ruling> {
  if (!program) return blocked("The program was not run from top to bottom.");
  const conclusions = known.get(program.run) ?? conclusionsFrom(program.run, settings);
  known.set(program.run, conclusions);
  return rulingOn(conclusions, check, among);
}
