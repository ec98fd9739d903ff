import { type CheckPaper, type CheckRef, PROGRAM_STEP, type StepPaper } from "../../harness/paper/paper.ts";
import type { Value } from "../../harness/values/shape.ts";
import { briefFor, CHECK_IDS, CHECKS } from "./brief.ts";
import type { PlotsQuestion } from "./judge.ts";
import { settingsFrom } from "./settings.ts";

export const PROGRAM_CHECKS: CheckRef[] = CHECK_IDS.map((id) => ({ step: PROGRAM_STEP, id }));

/** It is the same for every seed, since students draw their own data. */
export function programPaper(wanted: CheckRef[], given?: Record<string, Value>): StepPaper {
  const settings = settingsFrom(given);
  const among = CHECK_IDS.filter((id) =>
    wanted.some((check) => check.step === PROGRAM_STEP && check.id === id),
  );
  return {
    name: PROGRAM_STEP,
    isWhole: true,
    parameters: [],
    returns: { kind: "any" },
    ...briefFor(settings),
    cpuSeconds: 30,
    checks: among.map((id): CheckPaper => {
      const question: PlotsQuestion = { judge: "plots", check: id, settings, among };
      return { id, ...CHECKS[id], kind: id === "scaler-fit-on-train-only" ? "leak" : "values", question };
    }),
    figures: [],
  };
}
