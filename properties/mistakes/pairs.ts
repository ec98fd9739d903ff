import type { MistakeId } from "../explanations.ts";
import { type Parts, stepsWith } from "./pipeline.ts";
import { PENALTIES, SLIPS } from "./slips.ts";
import type { Variant } from "./variant.ts";

const WAYS = [
  ...(Object.entries(SLIPS) as Array<[MistakeId, Partial<Parts>]>),
  ...PENALTIES.map((surcharge): [MistakeId, Partial<Parts>] => ["penalty-in-error", { surcharge }]),
];

/** Each two common mistakes in different parts of the step. A choice tells too little to name two. */
export function pairsOf(step: string): Array<Variant & { beside: MistakeId }> {
  const ways = step === "selectLambda" ? [] : WAYS.filter(([, parts]) => step in stepsWith(parts));
  return ways.flatMap(([id, parts], i) =>
    ways
      .slice(i + 1)
      .filter(([, others]) => Object.keys(others).every((part) => !(part in parts)))
      .map(([beside, others]) => ({ id, beside, steps: stepsWith({ ...parts, ...others }) })),
  );
}
