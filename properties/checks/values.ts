import fc from "fast-check";
import type { Case, Recipe } from "../../harness/paper/cases.ts";
import type { Value } from "../../harness/values/shape.ts";
import { ARITHMETIC } from "../datasets/conditioning.ts";
import type { ValuesQuestion } from "../judges/values.ts";
import { mistakeOutputs, pairOutputs, separatingCases, variationsOf } from "../mistakes/outputs.ts";
import { certified, plainRandomFrom, type Random, randomFrom } from "../random.ts";
import { solve } from "../solve.ts";
import { type Check, oncePerSetting, type Setting } from "./check.ts";

export interface DrawnCase {
  args: Value[];
  /** The reference's answer, unless the rule needs something else. */
  expected?: Value;
  tolerance?: number;
  /** What is special about the input, where true. Each completes "only when …". */
  traits?: Record<string, boolean>;
  isDelicate?: boolean;
}

export interface ValuesSpec<Size extends string> {
  title: string;
  hint: string;
  rule?: ValuesQuestion["rule"];
  /** The range of each size. fast-check picks within it, and a counterexample shrinks toward its start. */
  sizes: Record<Size, [number, number]>;
  /** Sizes that every paper covers. */
  corners: Array<Partial<Record<NoInfer<Size>, number>>>;
  /** Cases beside the corners. */
  count?: number;
  /** Undefined refuses the draw, and another is made. */
  draw(size: Record<Size, number>, random: Random): DrawnCase | undefined;
  /** Cases of a fixed design, such as a lesson's dataset. */
  extra?(setting: Setting): DrawnCase[];
  /** For a step that returns a choice, which a mistake changes only now and then. */
  exposeMistakes?: true;
  /** The arguments before the seed, for a step that takes one last. */
  seeded?(random: Random): Value[];
}

export interface ValuesCheck extends Check {
  set(setting: Setting): ValuesQuestion;
}

function once<Made>(make: () => Made): () => Made {
  let made: [Made] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Some sizes have no well conditioned case in whole numbers. */
const SIMPLER_DRAWS = 20;
const REMEMBERED_CASES = 500;

/** The property that every step has: on generated inputs, its result is right. */
export function valuesCheck<Size extends string>(spec: ValuesSpec<Size>): ValuesCheck {
  const rule = spec.rule ?? "equality";
  const sizes = Object.entries<[number, number]>(spec.sizes).map(([name, [min, max]]) => [
    name,
    fc.integer({ min, max }),
  ]);
  const recipes: fc.Arbitrary<Recipe> = fc.record({
    ...Object.fromEntries(sizes),
    seed: fc.nat(),
  });

  const finish = (
    step: string,
    { args, expected, tolerance = ARITHMETIC, traits = {}, isDelicate }: DrawnCase,
  ): Case => ({
    args,
    expected: expected ?? (rule === "equality" ? solve(step, args) : null),
    tolerance,
    traits: Object.keys(traits).filter((trait) => traits[trait]),
    ...(isDelicate && { isDelicate }),
  });
  const caseFor = (step: string, recipe: Recipe): Case => {
    const random = randomFrom(String(recipe.seed));
    return {
      ...finish(
        step,
        certified(`case of ${step}`, () => spec.draw(recipe as Record<Size, number>, random)),
      ),
      recipe,
    };
  };

  /** A class asks for the same few. */
  const simplerCases = new Map<string, Case | undefined>();
  function tried(step: string, recipe: Recipe): Case | undefined {
    const key = JSON.stringify(recipe);
    if (simplerCases.size > REMEMBERED_CASES) simplerCases.clear();
    if (!simplerCases.has(key)) {
      const random = (recipe.isPlain ? plainRandomFrom : randomFrom)(String(recipe.seed));
      let draft: DrawnCase | undefined;
      for (let draws = 0; !draft && draws < SIMPLER_DRAWS; draws++)
        draft = spec.draw(recipe as Record<Size, number>, random);
      simplerCases.set(key, draft && { ...finish(step, draft), recipe });
    }
    return simplerCases.get(key);
  }

  function set(setting: Setting): ValuesQuestion {
    const { step } = setting;
    const random = setting.random("values");
    // Biased sampling favours small recipe seeds, which papers would then share.
    const sample = (numRuns: number): Recipe[] =>
      fc.sample(recipes, { seed: random.seed(), numRuns, unbiased: true });
    const drawn = sample(spec.corners.length + (spec.count ?? 4));
    const planned = drawn.map((recipe, i): Recipe => ({ ...recipe, ...spec.corners[i] }));
    // The same sizes twice, so that a result which is remembered by its sizes shows in this step.
    if (spec.corners.length > 0) planned.push({ ...planned[0], seed: random.seed() });
    const cases = planned.map((recipe) => caseFor(step, recipe));
    cases.push(...(spec.extra?.(setting) ?? []).map((draft) => finish(step, draft)));
    if (spec.exposeMistakes) cases.push(...separatingCases(step, cases, () => caseFor(step, sample(1)[0])));
    const bulk = new Map(cases.map((testCase) => [testCase, JSON.stringify(testCase.args).length]));
    cases.sort((a, b) => Number(bulk.get(a)) - Number(bulk.get(b)));

    const leading = spec.seeded?.(random);
    const seedTrial =
      leading && [random.seed(), random.seed(), random.seed(), 0].map((seed) => [...leading, seed]);
    const mistakes = once(() => mistakeOutputs(step, cases));
    const pairs = once(() => pairOutputs(step, cases));
    const variations = once(() => (rule === "equality" ? variationsOf(setting, cases) : undefined));
    return {
      judge: "values",
      rule,
      cases,
      seedTrial,
      // Most of a paper's cost, and needed only once something fails.
      get mistakes() {
        return mistakes();
      },
      get pairs() {
        return pairs();
      },
      get variations() {
        return variations();
      },
    };
  }

  return {
    id: "values",
    title: spec.title,
    hint: spec.hint,
    set: oncePerSetting(set),
    *simpler(step, recipe) {
      for (const simpler of simplerRecipes(spec.sizes, recipe)) {
        const testCase = tried(step, simpler);
        if (testCase) yield { judge: "values", rule, cases: [testCase], mistakes: [] };
      }
    },
  };
}

/** Whole numbers, then each size at its least and one below where it is. */
function* simplerRecipes(sizes: Record<string, [number, number]>, recipe: Recipe): Generator<Recipe> {
  const ranges = Object.entries(sizes);
  const sized = (choose: (least: number, size: number) => number): Recipe => ({
    ...recipe,
    ...Object.fromEntries(ranges.map(([name, [least]]) => [name, choose(least, Number(recipe[name]))])),
  });
  // A corner below a range is sound only with its own other sizes.
  const inRange = sized(Math.max);
  const smaller = ranges.flatMap(([name, [least]]) => {
    const size = Number(recipe[name]);
    return size > least
      ? [...new Set([least, size - 1])].map((other) => ({ ...inRange, [name]: other }))
      : [];
  });
  const plain = (other: Recipe, seed: number): Recipe => ({ ...other, seed, isPlain: true });
  if (!recipe.isPlain)
    yield* [
      plain(
        sized((least) => least),
        0,
      ),
      plain(recipe, 0),
      plain(recipe, 1),
    ];
  yield* smaller;
  // Other numbers may show a fault that needs luck, such as a wrong choice.
  yield* smaller.map((other) => plain(other, Number(recipe.seed) + 1));
}
