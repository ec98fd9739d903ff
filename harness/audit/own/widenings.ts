import {
  type Declarations,
  type DrawnInput,
  declarationOf,
  type InputDeclaration,
  isFloat,
  type Range,
  SEED,
} from "../../lab/declarations.ts";
import { ODDITIES, type OddityName } from "../../lab/oddities.ts";
import type { CheckPlan } from "../../own-labs/setting/plan.ts";
import type { Value } from "../../values/shape.ts";

/** A check's declarations, changed to admit inputs that its cases never have. */
export interface Widening {
  /** Such as "an exact zero in x". */
  phrase: string;
  declarations: Declarations;
}

/** An array with a size beyond this is widened no further. */
const LARGEST_SIZE = 300;

function ofSize(name: string, [low, high]: Range): Widening[] {
  const to = (phrase: string, range: Range): Widening => ({
    phrase,
    declarations: { sizes: { [name]: range } },
  });
  return [
    ...(low > 1 ? [to(`a smaller ${name}`, [1, high])] : []),
    ...(high < LARGEST_SIZE ? [to(`a larger ${name}`, [low, Math.min(LARGEST_SIZE, 3 * high + 2)])] : []),
  ];
}

type Alternatives = Array<[phrase: string, declaration: InputDeclaration]>;

function ofChoice(name: string, values: Value[]): Alternatives {
  if (!values.every((value) => typeof value === "number")) return [];
  const most = Math.max(...values.map(Math.abs));
  return [...new Set([0, 1, -most, 10 * most])]
    .filter((value) => !values.includes(value))
    .map((value) => [`${name} = ${value}`, { oneOf: [...values, value] }]);
}

function ofDrawn(name: string, input: DrawnInput): Alternatives {
  const { dtype, dimensions, range, oddities = [] } = input;
  if (dtype === "bool") return [];
  const [low, high] = range ?? [-10, 10];
  const odd = (Object.keys(ODDITIES) as OddityName[])
    .filter((oddity) => dimensions.length >= ODDITIES[oddity].leastRank && !oddities.includes(oddity))
    .map((oddity): Alternatives[0] => [
      `${ODDITIES[oddity].phrase} in ${name}`,
      declarationOf({ ...input, oddities: [...oddities, oddity] }),
    ]);
  const stretch = isFloat(dtype) ? 100 : 3;
  const ranges: Array<[string, Range] | false> = [
    [`larger numbers in ${name}`, [Math.min(low, stretch * low), Math.max(stretch * high, high + 1)]],
    isFloat(dtype) && [`tiny numbers in ${name}`, [low / 1e4, high / 1e4]],
    low >= 0 && !dtype.startsWith("u") && [`negative numbers in ${name}`, [-Math.max(high, 1), high]],
  ];
  const wider = ranges.filter((each) => each !== false);
  return [
    ...odd,
    ...wider.map(([phrase, range]): Alternatives[0] => [phrase, declarationOf({ ...input, range })]),
  ];
}

/** Sizes first, since a handout seldom rules those out. */
export function wideningsOf({ inputs }: CheckPlan): Widening[] {
  const sizes = [...inputs].flatMap(([name, input]) =>
    input.kind === "size" ? ofSize(name, input.range) : [],
  );
  const others = [...inputs].flatMap(([name, input]) => {
    const drawn = input.kind === "drawn" && name !== SEED ? ofDrawn(name, input) : [];
    return (input.kind === "choice" ? ofChoice(name, input.values) : drawn).map(([phrase, declaration]) => ({
      phrase,
      declarations: { inputs: { [name]: declaration } },
    }));
  });
  return [...sizes, ...others];
}
