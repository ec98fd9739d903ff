import type { MistakeId } from "../explanations.ts";
import { CHOOSING_MISTAKES } from "./choosing.ts";
import { DRAWING_MISTAKES } from "./drawing.ts";
import { ERROR_MISTAKES } from "./errors.ts";
import { FITTING_MISTAKES } from "./fitting.ts";
import { PENALISING_MISTAKES } from "./penalising.ts";
import type { Variant } from "./variant.ts";

const RECOGNISED_BY_OUTPUT = [
  ...ERROR_MISTAKES,
  ...FITTING_MISTAKES,
  ...CHOOSING_MISTAKES,
  ...PENALISING_MISTAKES,
];

export const CATALOGUE: Variant[] = [...RECOGNISED_BY_OUTPUT, ...DRAWING_MISTAKES];

/** The leak checks that a mistake should fail. Any other mistake must fail none. */
export const LEAK_CHECKS: Partial<Record<MistakeId, string[]>> = {
  "scaler-fit-on-all": ["scaler-fit-on-train-only"],
  "scaler-refit": ["scaler-fit-on-train-only"],
  "screening-outside-folds": ["screening-inside-folds"],
};

/** The variants of a step whose outputs a paper records. */
export const variantsOf = (step: string): Variant[] =>
  RECOGNISED_BY_OUTPUT.filter(({ steps }) => step in steps);
