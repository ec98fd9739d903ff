import type { Range } from "../lab/declarations.ts";
import type { Reading } from "./readings.ts";

/** Which axes are taken to be of one length. */
export type Ties =
  /** Those that the examples and the names both say are. */
  | "named"
  /** All that were equal in the examples. */
  | "seen"
  /** As `seen`, and all but the rows keep the examples' lengths. */
  | "fixed"
  /** Every axis keeps its length. */
  | "frozen";

/** Rows outnumber columns, so that systems are well conditioned, and no axis is so short as to hide a transposition. */
const RANGES: Record<string, Range> = { n: [8, 12], m: [5, 7], batch: [2, 3], height: [4, 6], width: [4, 6] };
const SHORT: Range = [2, 4];
const SPARE = ["d", "k", "h", "p", "q", "r", "s", "u", "v"];
const IMAGE = ["batch", "d", "height", "width"];
const COUNTS = /^([kKnmdNDC]|(n|num)_\w+|(n|num)[A-Z]\w*|\w+_(size|dim|count))$/;
const CLASS_COUNT = /^(k|K|(n|num)_?(classes|labels|clusters|centroids))$/i;
const LONGEST_FIXED = 40;

export interface Sized {
  sizes: Record<string, Range>;
  /** By input: names of sizes, or numbers. */
  lengths: Map<string, string[]>;
  /** The size or input that counts the classes of these labels. */
  classesOf(name: string): string | undefined;
}

interface Axis {
  symbol: string;
  /** Its lengths in the examples. */
  seen?: number[];
  name?: string;
}

/** Gives every axis of a step's inputs a size. `counts` are its whole numbers, with their values in the examples. */
export function sized(
  readings: Map<string, Reading>,
  counts: Map<string, number[]>,
  ties: Ties,
  taken: Set<string>,
): Sized {
  const axes: Axis[] = [];
  function axisFor(symbol: string, seen?: number[]): Axis {
    const alike = axes.filter((axis) =>
      seen && axis.seen ? `${axis.seen}` === `${seen}` : axis.symbol === symbol,
    );
    const twin =
      alike.find((axis) => axis.symbol === symbol) ??
      (ties === "named" ? alike.find((axis) => !symbol || !axis.symbol) : alike[0]);
    if (twin) return twin;
    axes.push({ symbol, seen });
    return axes[axes.length - 1];
  }
  const byInput = new Map(
    [...readings].map(([input, { axes: symbols = [], lengths, trait }]) => {
      const own = (lengths ?? symbols).map((_, i): Axis => {
        const isOne = lengths
          ? lengths[i].every((length) => length === 1) &&
            (ties !== "named" || i > 0 || !(symbols.length === 1 || /^(m|new)$/.test(symbols[i])))
          : /^\d+$/.test(symbols[i]);
        return isOne
          ? { symbol: "", name: lengths ? "1" : symbols[i] }
          : axisFor((symbols[trait === "covariance" ? 0 : i] ?? "").replace(/^\d+$/, ""), lengths?.[i]);
      });
      return [input, own];
    }),
  );

  const sizes: Record<string, Range> = {};
  const used = new Set<string>();
  function christen(axis: Axis, liked: string[]): void {
    const role = [...liked, ...SPARE].find((each) => !used.has(each)) ?? `size${used.size}`;
    used.add(role);
    const [count] =
      [...counts].find(
        ([name, values]) =>
          (axis.seen
            ? COUNTS.test(name) &&
              (name.length > 1 || ["", name.toLowerCase()].includes(axis.symbol)) &&
              `${values}` === `${axis.seen}`
            : name.toLowerCase() === axis.symbol) && !sizes[name],
      ) ?? [];
    const isKept =
      axis.seen &&
      axis.seen[0] <= LONGEST_FIXED &&
      (ties === "frozen" || (ties === "fixed" && role !== "n" && role !== "m"));
    const range: Range = isKept && axis.seen ? [axis.seen[0], axis.seen[0]] : (RANGES[role] ?? SHORT);
    axis.name = count ?? (isKept ? String(range[0]) : taken.has(role) ? `${role}_size` : role);
    if (count || !isKept) sizes[axis.name] = range;
  }
  const all = [...byInput.values()];
  for (const [i, axis] of (all.find((own) => own.length === 4) ?? []).entries())
    if (!axis.name) christen(axis, [IMAGE[i]]);
  const longest = axes
    .filter(({ seen }) => seen)
    .sort((a, b) => Number(b.seen?.[0]) - Number(a.seen?.[0]))[0];
  const rows =
    axes.find(({ symbol }) => /^(n|n_samples|num_train)$/.test(symbol)) ??
    axes.find(({ symbol }) => symbol === "m") ??
    longest ??
    axes[0];
  if (rows && !rows.name && !used.has("batch") && !/^[dk]$/.test(rows.symbol)) {
    // Where the examples are m, the features are n.
    const examples =
      rows.symbol === "n" && all.some(([first, second]) => first?.symbol === "m" && second === rows);
    christen(examples ? (axes.find(({ symbol }) => symbol === "m") as Axis) : rows, ["n"]);
  }
  for (const [input, own] of byInput) {
    for (const [i, axis] of own.entries()) {
      const isRows = i === 0 && (axis.symbol === "new" || /_?(new|test|te|val|valid|query)$/i.test(input));
      if (!axis.name) christen(axis, isRows ? ["m"] : /^[ck]$/.test(axis.symbol) ? ["k"] : []);
    }
  }

  return {
    sizes,
    lengths: new Map([...byInput].map(([input, own]) => [input, own.map(({ name }) => String(name))])),
    classesOf(input) {
      const { classes } = readings.get(input) ?? {};
      const others = axes.filter((axis) => !byInput.get(input)?.includes(axis));
      const isScores = (axis: Axis): boolean =>
        [...byInput].some(([name, own]) => own.at(-1) === axis && /prob|logit|score|pred|hat/i.test(name));
      const axis =
        others.find((each) => /^(c|k|(n|num)_classes)$/.test(each.symbol) || isScores(each)) ??
        others.find(({ seen }) => Number(classes) > 2 && seen?.[0] === classes);
      const count = [...counts].find(
        ([name, values]) =>
          CLASS_COUNT.test(name) &&
          (values.length === 0 || classes === undefined || classes <= Math.max(...values)),
      )?.[0];
      return axis && (axis.seen?.[0] ?? Number.POSITIVE_INFINITY) >= (classes ?? 0) ? axis.name : count;
    },
  };
}
