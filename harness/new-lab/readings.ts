import type { Range } from "../lab/declarations.ts";
import { total } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import type { Numbers } from "./examples.ts";
import { annotated, type Hint, inPattern, isTarget, type Trait, targetsIn, usual } from "./hints.ts";
import type { Slot } from "./uses.ts";

/** One way to take a slot. */
export interface Reading extends Hint {
  /** The length of each axis, in each example. */
  lengths?: number[][];
  /** How many classes its labels showed. */
  classes?: number;
}

/** From this many numbers, their signs are no accident. */
const TELLING = 12;
const INDEX_LIKE = /ind(ex|ices)|idx|ids?$|count|fold|token|mask|perm|seq/i;

const unique = <Item>(items: Item[]): Item[] => [...new Set(items)];

function traitOf({ rows, shape, range }: Numbers): Trait | undefined {
  const leaves = rows.flat();
  if (shape.length === 0 || leaves.length < 2) return undefined;
  if (range[0] === -1 && leaves.every((leaf) => Math.abs(leaf) === 1)) return "signs";
  const isWhole = shape.length === 1 ? leaves.length === shape[0] : rows[0].length === shape.at(-1);
  if (
    isWhole &&
    range[0] >= 0 &&
    (shape.length === 1 ? [leaves] : rows).every((row) => Math.abs(total(row) - 1) < 1e-5)
  ) {
    if (!leaves.every(Number.isInteger)) return "shares";
    if (shape.length === 2 && shape[1] > 1) return "one-hot";
  }
  if (shape.length !== 2 || Math.min(...shape) < 2) return undefined;
  if (rows.every((row) => row[0] === 1) && range[0] < range[1]) return "ones-first";
  const isSymmetric =
    shape[0] === shape[1] &&
    rows.every((row, i) => row[i] > 0 && row.every((item, j) => item === rows[j]?.[i]));
  return isSymmetric && range[0] < range[1] ? "covariance" : undefined;
}

const rounded = (number: number): number => Number(number.toPrecision(2));

function seenScalar(name: string, [low, high]: Range, isWhole: boolean, hint: Hint): Reading {
  const known = usual(name)?.find(({ axes, range }) => axes?.length === 0 && range);
  // A penalty of 1 is still a float, and a rate of 0.5 is not a count.
  if (known && (known.type === "float" ? hint.type !== "int" && low >= 0 : isWhole && low >= 0)) {
    const [least, most] = known.range as Range;
    // Below what the name suggests, it is more likely an index.
    if (known.type === "int" && low < least)
      return { ...known, range: [name.length === 1 ? 0 : low, Math.max(low + 1, Math.min(high, most))] };
    return known;
  }
  if (!known && hint.type !== "int" && usual(name)?.[0].axes?.length === 0)
    return { type: "float", axes: [] };
  if (isWhole && hint.type !== "float")
    return {
      type: "int",
      axes: [],
      range:
        low === high && low > 0
          ? [Math.max(1, Math.min(low, 6) - 1), Math.min(low, 6) + 1]
          : [Math.min(low, 6), Math.min(Math.max(high, low + 2), 12)],
    };
  if (low <= 0)
    return { type: "float", axes: [], range: low === 0 && high > 0 ? [0, rounded(high)] : undefined };
  return {
    type: "float",
    axes: [],
    range: [rounded(low / 2), rounded(high < 1 ? Math.min(1.5 * high, (1 + high) / 2) : 1.5 * high)],
  };
}

function seenNumbers({ name, hint }: Slot, all: Numbers[], words: string): Reading {
  const [{ shape, holder }] = all;
  const low = Math.min(...all.map(({ range }) => range[0]));
  const high = Math.max(...all.map(({ range }) => range[1]));
  const type = all.some((each) => each.type === "float") ? "float" : all[0].type;
  const lengths = shape.map((_, axis) => all.map((each) => each.shape[axis]));
  if (type === "bool") return { type, axes: [], lengths, holder };
  if (shape.length === 0) return seenScalar(name, [low, high], type === "int", hint);
  const base = { lengths, holder };
  const traits = unique(all.map(traitOf));
  if (traits.length === 1 && traits[0]) return { ...base, type, trait: traits[0] };
  const leaves = all.flatMap(({ rows }) => rows.flat());
  const isCounted = low >= 0 && high > 0 && leaves.every(Number.isInteger);
  const isVector = shape.filter((length) => length > 1).length <= 1;
  if (
    isCounted &&
    isVector &&
    (high === 1 ? low === 0 : low === 0 || targetsIn(name, words).trait !== undefined) &&
    (isTarget(name) || hint.trait === "labels") &&
    high < 30
  )
    return { ...base, type, trait: "labels", classes: high + 1 };
  if (isCounted && high === 1 && low === 0 && leaves.length >= TELLING)
    return { ...base, type: "int", range: [0, 1] };
  if (
    type === "int" &&
    INDEX_LIKE.test(name) &&
    low >= 0 &&
    all.every(({ rows }) => new Set(rows.flat()).size === rows.flat().length)
  )
    return { ...base, type, trait: "order", isGuess: true };
  if (type === "int" && (hint.type === "int" || INDEX_LIKE.test(name)))
    return { ...base, type, range: [low, Math.min(high, low + 9)] };
  const isShare = low >= 0 && high <= 1 && high > 0 && (/prob|pred|hat|score/i.test(name) || hint.range);
  if (isShare && (type === "float" || hint.range) && (hint.range || /\blog|0\.5|thresh/.test(words)))
    return { ...base, type: "float", range: [0.05, 0.95] };
  // Examples are often written in whole numbers that stand for any.
  return {
    ...base,
    type: "float",
    range:
      low > 0 && high > low && type === "float" && leaves.length >= TELLING
        ? [0.1, high <= 1 ? 0.95 : 3]
        : undefined,
  };
}

/** A dict of settings, from the keys that the code reads. */
function settingsOf(name: string, words: string): Reading | undefined {
  const reads = words.matchAll(
    new RegExp(`\\b${inPattern(name)}(?:\\[["'](\\w+)["']\\](?!\\s*=[^=])|\\.get\\(["'](\\w+)["']\\))`, "g"),
  );
  const keys = unique([...reads].map(([, key, other]) => key ?? other));
  const choices = keys.map((key): Value[] => {
    const strings = annotated({ name: key, annotation: "" }, words).oneOf;
    const { oneOf, range } = usual(key)?.find(({ axes }) => !axes?.length) ?? {};
    return strings ?? oneOf ?? [/^p$|prob/.test(key) ? 0.6 : (range?.[0] ?? 2)];
  });
  const count = Math.max(0, ...choices.map(({ length }) => length));
  const oneOf = Array.from({ length: count }, (_, i) =>
    Object.fromEntries(keys.map((key, at) => [key, choices[at][i % choices[at].length]])),
  );
  return count > 0 ? { oneOf, isGuess: true } : undefined;
}

function unseen({ name, hint, meanings: possible }: Slot, words: string): Reading[] {
  const settings = hint.oneOf ? { oneOf: hint.oneOf } : settingsOf(name, words);
  // A backward pass, for one, may work in only the first mode.
  if (settings) return [settings, { oneOf: settings.oneOf?.slice(0, 1), isGuess: true }];
  const rank = hint.axes?.length ?? hint.rank;
  const unpacked = new RegExp(`(\\w+(?:, *\\w+)+)\\)? *= *${inPattern(name)}\\.shape(?!\\[)`)
    .exec(words)?.[1]
    .toLowerCase()
    .split(/, */);
  const axes = hint.axes ?? (unpacked?.includes("_") ? undefined : unpacked);
  const wanted = axes?.length ?? rank ?? unpacked?.length;
  const fitting = possible
    .filter((each) => wanted === undefined || (each.axes?.length ?? 0) === wanted)
    .filter((each) => !hint.type || wanted !== 0 || (each.type ?? "float") === hint.type);
  const meanings: Hint[] =
    fitting.length > 0 ? fitting : [{ axes: Array.from({ length: wanted ?? 0 }, (_, i) => `${name}${i}`) }];
  // Without a shape in its docstring, a name that is not known may be of any length that is about.
  const readings = (axes?.length ? [usual(name)?.includes(meanings[0]) ? meanings[0] : {}] : meanings).map(
    (meaning) => {
      const isArray = Number((axes ?? meaning.axes)?.length) > 0;
      const targets = isArray && !hint.range && !hint.trait ? targetsIn(name, words) : {};
      const reading: Reading = { ...meaning, ...targets, ...hint, axes: axes ?? meaning.axes };
      if (!isArray) return { ...reading, trait: undefined, isGuess: hint.type !== "bool" };
      if (reading.trait === "labels" && reading.axes?.length === 2 && !reading.axes.includes("1"))
        reading.trait = "one-hot";
      return { ...reading, isGuess: !axes || hint.isGuess || Object.keys(targets).length > 0 };
    },
  );
  const [first, ...others] = readings;
  return isTarget(name) && !first.trait && first.axes?.length
    ? [first, { axes: first.axes, trait: "labels", isGuess: true }, ...others]
    : readings;
}

/** The likeliest first. None when only a maker or the example's own values can fill it. `words` are the step's code. */
export function readingsOf(slot: Slot, words: string): Reading[] {
  const { seen, hint, name } = slot;
  if (seen.length === 0) return unseen(slot, words);
  const numbers = seen.flatMap((each) => each.numbers ?? []);
  if (numbers.length === seen.length) {
    const rank = Math.max(...numbers.map(({ shape }) => shape.length));
    const reading = seenNumbers(
      slot,
      numbers.filter(({ shape }) => shape.length === rank),
      words,
    );
    const named = [hint, ...(usual(name) ?? [])].find(({ axes }) => axes?.length === rank);
    return [{ ...reading, axes: named?.axes ?? Array(rank).fill("") }];
  }
  if (seen.some(({ json }) => json === undefined)) return [];
  const texts = [
    ...seen.map(({ json }) => String(json)),
    ...(hint.oneOf ?? []).map((value) => JSON.stringify(value)),
  ];
  return [{ oneOf: unique(texts).map((text) => JSON.parse(text)) }];
}
