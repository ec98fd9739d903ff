import { isFloat, type Range, SEED } from "../../lab/declarations.ts";
import { ODDITIES, type OddityName, oddityKey } from "../../lab/oddities.ts";
import { boxOf, type Fields, isKeyed, itemsIn, plain } from "../../values/boxes.ts";
import { numbersIn } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import type { Draw } from "./draws.ts";
import type { CheckPlan } from "./plan.ts";

/** A kind of case that a check should have. */
export interface Want {
  /** Completes "no case …". A want without one is dropped when it cannot be had. */
  promise?: string;
  fixed: Draw;
  /** It is met only by a draw that this holds of, too. */
  holds?(draw: Draw): boolean;
}

export const meets = (draw: Draw, { fixed, holds }: Want): boolean =>
  Object.entries(fixed).every(([name, value]) => draw[name] === value) && (holds?.(draw) ?? true);

const listed = (sizes: Draw): string =>
  Object.entries(sizes)
    .map(([name, size]) => `${name} = ${size}`)
    .join(", ");

/** Taking the range that ends soonest first finds different sizes whenever there are any. */
function canAllDiffer(ranges: Range[]): boolean {
  const taken = new Set<number>();
  return ranges
    .toSorted((a, b) => a[1] - b[1])
    .every(([low, high]) => {
      let size = low;
      while (taken.has(size)) size++;
      return size <= high && taken.add(size);
    });
}

/** The corners of a check: its extreme sizes, sizes that tell its axes apart, each choice and each end of a range. */
export function wantsOf({ inputs }: CheckPlan): Want[] {
  const sizes = [...inputs].flatMap(([name, input]) =>
    input.kind === "size" ? [{ name, range: input.range }] : [],
  );
  const atEnd = (end: 0 | 1): Draw => Object.fromEntries(sizes.map(({ name, range }) => [name, range[end]]));
  const wants: Want[] = [];
  if (sizes.length > 0) {
    wants.push({ promise: `has the smallest sizes (${listed(atEnd(0))})`, fixed: atEnd(0) });
    wants.push({ promise: `has the largest sizes (${listed(atEnd(1))})`, fixed: atEnd(1) });
  }
  if (sizes.length > 1 && canAllDiffer(sizes.map(({ range }) => range))) {
    const differ = (draw: Draw): boolean =>
      new Set(sizes.map(({ name }) => draw[name])).size === sizes.length;
    wants.push({ promise: "has sizes that all differ", fixed: {}, holds: differ });
    // An axis of length 1 hides a transposition, and so does one of the same length as another.
    wants.push({
      fixed: {},
      holds: (draw) => differ(draw) && sizes.every(({ name, range }) => draw[name] !== 1 || range[1] === 1),
    });
  }
  // A size at its lowest often makes a setting idle: one cluster needs no iterations, and one row is constant.
  const isRoomy = (draw: Draw): boolean =>
    sizes.every(({ name, range }) => Number(draw[name]) >= Math.min(range[0] + 1, range[1]));
  // Each size at its lowest while the others are not, such as one row of several columns.
  for (const { name, range } of sizes.length > 1 ? sizes : []) {
    wants.push({
      fixed: { [name]: range[0] },
      holds: (draw) => sizes.some((other) => draw[other.name] !== other.range[0]),
    });
    // And at its highest while the others are lowest, such as nearly as many clusters as points.
    wants.push({ fixed: { ...atEnd(0), [name]: range[1] } });
  }
  for (const [name, input] of inputs) {
    if (input.kind === "choice") {
      wants.push(
        ...input.values.flatMap((value, i) => [
          { fixed: { [name]: i }, holds: isRoomy },
          { promise: `has ${name} = ${JSON.stringify(value)}`, fixed: { [name]: i } },
        ]),
      );
    } else if (input.kind === "drawn" && input.dimensions.length === 0) {
      const ends: Value[] = input.dtype === "bool" ? [false, true] : (input.range ?? []);
      // A seed of 0 is the one that `if seed:` forgets.
      wants.push(
        ...(name === SEED ? ends.slice(0, 1) : ends).map((end) => ({
          fixed: { [name]: end },
          holds: isRoomy,
        })),
      );
      // After one iteration on the most data, nothing has settled yet.
      const [low, high] = input.range ?? [0, 0];
      if (name !== SEED && !isFloat(input.dtype) && low + 1 < high)
        wants.push({ fixed: { ...atEnd(1), [name]: low + 1 } });
    }
  }
  for (const [name, input] of inputs) {
    if (input.kind !== "drawn" || !input.oddities) continue;
    for (const oddity of ["" as const, ...input.oddities]) {
      const promise = oddity ? `has ${ODDITIES[oddity].phrase} in ${name}` : undefined;
      wants.push({ promise, fixed: { [oddityKey(name)]: oddity }, holds: isRoomy });
    }
  }
  return wants;
}

/**
 * Whether some part of the results is a choice among few, as labels, a winner and an accuracy are. Wrong work
 * often comes to the same choice by luck, where it would never come to the same real number.
 */
export function isCoarse(results: Value[]): boolean {
  const partsOf = (result: Value): Value[] => {
    if (isKeyed(result)) return Object.values(plain(result) as Fields);
    const items = itemsIn(result) ?? [];
    const isTuple = boxOf(result)?.$ === "tuple" || (Array.isArray(result) && items.length === 2);
    return isTuple ? items.map(plain) : [plain(result)];
  };
  const all = results.map(partsOf);
  return all[0].some((_, i) => {
    const parts = all.map((each) => each[i] ?? null);
    const kinds = new Set(parts.map((part) => JSON.stringify(part))).size;
    return kinds > 1 && (kinds <= 0.75 * parts.length || numbersIn(parts).every(Number.isInteger));
  });
}

/** What is special about a draw, each completing "only when …". */
export function traitsOf({ inputs, call }: CheckPlan, draw: Draw): string[] {
  return call.takes.flatMap((name) => {
    const input = inputs.get(name);
    if (input?.kind === "choice" && input.values.length > 1) {
      const others = input.values.length > 2 ? input.values.filter((_, i) => i !== draw[name]) : [];
      return [
        `${name} is ${JSON.stringify(input.values[Number(draw[name])])}`,
        ...others.map((value) => `${name} is not ${JSON.stringify(value)}`),
      ];
    }
    const oddity = draw[oddityKey(name)] as OddityName | "" | undefined;
    return oddity ? [`${name} has ${ODDITIES[oddity].phrase}`] : [];
  });
}
