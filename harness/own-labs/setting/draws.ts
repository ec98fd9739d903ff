import fc from "fast-check";
import { type DrawnInput, type Input, isFloat, type Range, SEED, SEEDS } from "../../lab/declarations.ts";
import { ODDITIES, type OddityName, oddityKey } from "../../lab/oddities.ts";
import { leavesOf, nested } from "../../values/boxes.ts";
import type { Value } from "../../values/shape.ts";

/** All that is left to chance in one case: each size and drawn input, and the position of each choice. */
export type Draw = { [name: string]: Value };

type Inputs = Map<string, Input>;

/** Numbers lie within one of these of zero, so that cases differ in scale too. */
const REACHES = [1, 2, 3, 5];
const WHOLE_REACH = 9;

const lengthsIn = ({ dimensions }: DrawnInput, draw: Draw): number[] =>
  dimensions.map((length) => (typeof length === "number" ? length : Number(draw[length])));

const wholeRange = ({ dtype, range }: DrawnInput): Range =>
  range ?? [dtype.startsWith("u") ? 0 : -WHOLE_REACH, WHOLE_REACH];

const between = ([min, max]: Range): fc.Arbitrary<number> => fc.integer({ min, max });

/** Short, all different, and none of them whole: on a tie or a kink, right answers could disagree. */
function floats([low, high]: Range, count: number): fc.Arbitrary<number[]> {
  if (low === high) return fc.constant(Array(count).fill(low));
  const perUnit = 10 ** Math.ceil(Math.log10(Math.max(1000, 20 * count) / (high - low)));
  const grid = between([Math.ceil(low * perUnit), Math.floor(high * perUnit)]).map((step) =>
    Number((step / perUnit).toPrecision(15)),
  );
  const fractions = perUnit > 1 ? grid.filter((number) => !Number.isInteger(number)) : grid;
  return fc.uniqueArray(fractions, { minLength: count, maxLength: count });
}

/** A range such as 0.0001 to 10 is meant by its orders of magnitude, too. */
function magnitudes([low, high]: Range): fc.Arbitrary<number[]> {
  const at = (step: number): number => Number((low * (high / low) ** (step / 1000)).toPrecision(3));
  return between([1, 999]).map((step) => [Math.min(high, Math.max(low, at(step)))]);
}

function leavesFor(input: DrawnInput, count: number): fc.Arbitrary<Value[]> {
  const exactly = { minLength: count, maxLength: count };
  const { dtype, range, dimensions } = input;
  if (dtype === "bool") return fc.array(fc.boolean(), exactly);
  if (!isFloat(dtype)) return fc.array(between(wholeRange(input)), exactly);
  if (!range) return fc.constantFrom(...REACHES).chain((reach) => floats([-reach, reach], count));
  const isWide = dimensions.length === 0 && range[0] > 0 && range[1] >= 100 * range[0];
  return isWide ? fc.oneof(floats(range, 1), magnitudes(range)) : floats(range, count);
}

function madeOdd(leaves: Value[], lengths: number[], oddity: OddityName): fc.Arbitrary<Value[]> {
  const { length } = leaves;
  if (length === 0) return fc.constant(leaves);
  const dice = fc.array(between([0, 2]), { minLength: length, maxLength: length });
  return fc
    .tuple(dice, between([0, length - 1]))
    .map(([throws, chance]) =>
      ODDITIES[oddity].applyTo(
        leaves,
        length / (lengths[0] ?? 1),
        (i) => throws[i] === 0 || i === chance,
        chance,
      ),
    );
}

/** 1, 2, 3, … and −1, −2, … in the same order and with the same signs, where the range allows. */
function plainerFloats(numbers: number[], range?: Range): number[][] {
  const order = numbers.map(Math.abs).sort((a, b) => a - b);
  const ranked = numbers.map((number) => Math.sign(number) * (order.indexOf(Math.abs(number)) + 1));
  const rounded = [1, 2].map((places) => numbers.map((number) => Number(number.toFixed(places))));
  const [low, high] = range ?? [-WHOLE_REACH, WHOLE_REACH];
  return [ranked, ...rounded].filter(
    (other) =>
      other.join().length < numbers.join().length &&
      new Set(other).size === new Set(numbers).size &&
      other.every((number) => number !== 0 && number >= low && number <= high),
  );
}

function cropped(value: Value, [length, ...inner]: number[]): Value {
  return Array.isArray(value) ? value.slice(0, length).map((item) => cropped(item, inner)) : value;
}

function arbitraryFor(
  input: Exclude<Input, { kind: "made" }>,
  draw: Draw,
  oddity?: OddityName,
): fc.Arbitrary<Value> {
  if (input.kind === "size") return between(input.range);
  if (input.kind === "choice") return between([0, input.values.length - 1]);
  const lengths = lengthsIn(input, draw);
  const count = lengths.reduce((product, length) => product * length, 1);
  const usual = leavesFor(input, count);
  const all = oddity ? usual.chain((leaves) => madeOdd(leaves, lengths, oddity)) : usual;
  return all.map((leaves) => nested(leaves, lengths));
}

/** One draw of a check's inputs. What is `fixed` is not drawn. */
export function drawOf(inputs: Inputs, seed: number, fixed: Draw = {}): Draw {
  const [pick] = fc.sample(fc.gen(), { seed, numRuns: 1, unbiased: true });
  // Makers that take no seed still start their generators from it.
  const draw: Draw = { [SEED]: pick(between, SEEDS), ...fixed };
  for (const [name, input] of inputs) {
    if (input.kind === "made" || Object.hasOwn(fixed, name)) continue;
    const [key, oddities] = [oddityKey(name), input.kind === "drawn" && input.oddities];
    if (oddities) draw[key] ??= pick(() => fc.constantFrom("", ...oddities));
    draw[name] = pick(() => arbitraryFor(input, draw, draw[key] as OddityName));
  }
  return draw;
}

const smaller = (range: Range, value: Value): number[] =>
  [...between(range).shrink(Number(value), undefined).take(3)].map(({ value }) => value);

function resized(inputs: Inputs, draw: Draw): Draw {
  const arrays = [...inputs].flatMap(([name, input]) =>
    input.kind === "drawn" ? [[name, cropped(draw[name], lengthsIn(input, draw))]] : [],
  );
  return { ...draw, ...Object.fromEntries(arrays) };
}

/** A smaller draw keeps the numbers that it has room for, so that a fault stays in view. */
export function* simplerDraws(inputs: Inputs, draw: Draw): Generator<Draw> {
  for (const [name, input] of inputs) {
    if (input.kind === "size")
      for (const size of smaller(input.range, draw[name])) yield resized(inputs, { ...draw, [name]: size });
  }
  for (const [name, input] of inputs) {
    if (input.kind !== "drawn" || input.dtype === "bool") continue;
    if (isFloat(input.dtype)) {
      const plainer = plainerFloats(leavesOf(draw[name]) as number[], input.range);
      for (const leaves of plainer) yield { ...draw, [name]: nested(leaves, lengthsIn(input, draw)) };
    } else if (input.dimensions.length === 0) {
      const [low, high] = wholeRange(input);
      const others =
        name === SEED ? [1, 2].filter((seed) => seed < Number(draw[name])) : smaller([low, high], draw[name]);
      for (const other of others) if (other >= low && other <= high) yield { ...draw, [name]: other };
    }
  }
}

/** A drawn input as it travels. */
export function boxed(input: DrawnInput, draw: Draw, name: string): Value {
  const [data, lengths] = [draw[name], lengthsIn(input, draw)];
  if (lengths.length === 0)
    return isFloat(input.dtype) && Number.isInteger(data) ? { $: "float", data } : data;
  return { $: "array", dtype: input.dtype, data, ...(lengths.includes(0) && { shape: lengths.join() }) };
}
