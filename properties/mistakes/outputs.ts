import type { Case, MistakeOutputs, Variations } from "../../harness/paper/cases.ts";
import { variationsFrom } from "../../harness/paper/variations.ts";
import { agrees, brief, entriesIn, mapNumbers, numbersIn } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { Setting } from "../checks/check.ts";
import type { MistakeId } from "../explanations.ts";
import { solve } from "../solve.ts";
import { variantsOf } from "./catalogue.ts";
import { pairsOf } from "./pairs.ts";
import type { Variant } from "./variant.ts";

/** Null where the mistake leaves no one answer, such as a singular fit. */
function outputOf(variant: Partial<Variant>, step: string, args: Value[]): Value {
  try {
    const output = solve(step, args, variant.steps) ?? null;
    return numbersIn(output).every(Number.isFinite) ? output : null;
  } catch {
    return null;
  }
}

/** So far apart that no answer is within tolerance of both. */
const differ = (a: Value, b: Value, { tolerance }: Case): boolean =>
  a !== null && b !== null && !agrees(a, b, 3 * tolerance);

/** Leaves out a variant that these cases cannot tell from right work, or say too little about. */
export function mistakeOutputs(step: string, cases: Case[]): MistakeOutputs<MistakeId>[] {
  return variantsOf(step)
    .map((variant) => ({ id: variant.id, outputs: cases.map(({ args }) => outputOf(variant, step, args)) }))
    .filter(({ outputs }) => outputs.some((output, i) => differ(output, cases[i].expected, cases[i])))
    .filter(({ outputs }) => outputs.filter((output) => output !== null).length >= 2);
}

/** Pairs are many, so their outputs are recorded for small cases only, and with few digits. */
const PAIRED = { entries: 120, digits: 8 };

export function pairOutputs(step: string, cases: Case[]): MistakeOutputs<MistakeId>[] {
  return pairsOf(step).map((pair) => ({
    id: pair.id,
    beside: pair.beside,
    outputs: cases.map(({ args }) =>
      entriesIn(args) > PAIRED.entries
        ? null
        : mapNumbers(outputOf(pair, step, args), (number) => Number(brief(number, PAIRED.digits))),
    ),
  }));
}

export function variationsOf({ step, inputs }: Setting, cases: Case[]): Variations | undefined {
  const plan = variationsFrom(cases, inputs);
  if (!plan) return undefined;
  const { args, expected, tolerance } = plan.base;
  const varied = plan.calls.map((call) => ({ ...call, expected: outputOf({}, step, call.args) }));
  return { base: { args, expected, tolerance }, varied: varied.filter((each) => each.expected !== null) };
}

/** How many cases must tell a mistake from right work. One must tell it from each other mistake. */
const EXPOSURES = 3;
const MAX_DRAWS = 1000;

/** Further cases for a step that returns a choice, so that each known mistake is caught and none confused. */
export function separatingCases(step: string, cases: Case[], drawCase: () => Case): Case[] {
  const variants = variantsOf(step);
  let wants = variants.flatMap((variant, i) => [
    { variant, rival: undefined, missing: EXPOSURES },
    ...variants
      .slice(0, i)
      .flatMap((rival) => (rival.id === variant.id ? [] : [{ variant, rival, missing: 1 }])),
  ]);

  function serves(testCase: Case): boolean {
    const involved = new Set(wants.flatMap(({ variant, rival }) => (rival ? [variant, rival] : [variant])));
    const outputs = new Map(
      [...involved].map((variant) => [variant, outputOf(variant, step, testCase.args)]),
    );
    const outputFor = (variant?: Variant): Value =>
      variant ? (outputs.get(variant) ?? null) : testCase.expected;
    const served = wants.filter(({ variant, rival }) =>
      differ(outputFor(variant), outputFor(rival), testCase),
    );
    for (const want of served) want.missing--;
    wants = wants.filter(({ missing }) => missing > 0);
    return served.length > 0;
  }

  cases.forEach(serves);
  const added: Case[] = [];
  for (let draws = 0; wants.length > 0 && draws < MAX_DRAWS; draws++) {
    const drawn = drawCase();
    if (serves(drawn)) added.push(drawn);
  }
  return added;
}
