import { type Comparison, describeArrangement } from "./arrangements.ts";
import { describePattern, PATTERN_EVIDENCE, PATTERN_TOLERANCE } from "./difference.ts";
import { agrees, brief, gapBetween, isClose, numbersIn, valueAt } from "./numbers.ts";
import { extentsOf, type Part } from "./parts.ts";
import type { Value } from "./shape.ts";

const isWrong = ({ got, wanted, tolerance }: Comparison): boolean => !agrees(got, wanted, tolerance);

const lowerFirst = (sentence: string): string => sentence[0].toLowerCase() + sentence.slice(1);

/** How the results differ from the right ones, where that is alike in every wrong one. It guesses at no cause but by a question. */
export function describeRelation(comparisons: Comparison[], parts: Part[]): string | undefined {
  const whole = relationIn(comparisons);
  const hasParts = comparisons.every(({ got }) => parts.every(({ path }) => valueAt(got, path) !== null));
  if (parts.length === 0 || !hasParts) return whole;
  const between = (from: Part, to: Part): Comparison[] =>
    comparisons.map((each) => ({
      ...each,
      got: valueAt(each.got, from.path),
      wanted: valueAt(each.wanted, to.path),
    }));
  const wrong = parts.filter((part) => between(part, part).some(isWrong));
  const homeOf = (part: Part): Part | undefined => parts.find((each) => !between(part, each).some(isWrong));
  if (whole && wrong.length === parts.length && !wrong.every(homeOf)) return whole;
  const relations = wrong.map((part) => relationIn(between(part, part)));
  const details = wrong.flatMap((part, i) => {
    const other = homeOf(part);
    if (other) return `What is returned as ${part.name} belongs in ${other.name}.`;
    const relation = relations[i];
    if (!relation || relations.indexOf(relation) < i) return [];
    return `In ${namesOf(wrong.filter((_, j) => relations[j] === relation))}, ${lowerFirst(relation)}`;
  });
  if (wrong.length > 0 && wrong.length < parts.length)
    details.unshift(`Only ${namesOf(wrong)} ${wrong.length > 1 ? "are" : "is"} wrong.`);
  return details.join(" ") || whole;
}

const namesOf = (parts: Part[]): string => parts.map(({ name }) => name).join(" and ");

function relationIn(all: Comparison[]): string | undefined {
  const wrong = all.filter(isWrong);
  if (wrong.length < 2) return undefined;
  const patternIn = (some: Comparison[]): string | undefined =>
    describePattern(
      some.map(({ got }) => got),
      some.map(({ wanted }) => wanted),
    );
  const varies = wrong.some(({ got }) => !agrees(got, wrong[0].got, 0));
  return (
    patternIn(all) ??
    describeEcho(all) ??
    (varies ? patternIn(wrong) : undefined) ??
    describeFunction(wrong) ??
    describeFactor(all) ??
    describeArrangement(wrong)
  );
}

const PICKS: Record<string, (list: number[]) => number | undefined> = {
  first: (list) => list[0],
  last: (list) => list.at(-1),
  largest: (list) => list.toSorted((a, b) => b - a)[0],
  smallest: (list) => list.toSorted((a, b) => a - b)[0],
};

/** A result that is an input, or is picked from one in a fixed way. */
function describeEcho(comparisons: Comparison[]): string | undefined {
  for (const name of Object.keys(comparisons[0].inputs)) {
    if (comparisons.every(({ got, inputs }) => agrees(got, inputs[name], 0)))
      return `It returns ${name} unchanged.`;
    const lists = comparisons.map(({ inputs }) =>
      Array.isArray(inputs[name]) ? numbersIn(inputs[name]) : [],
    );
    const pick = Object.keys(PICKS).find((how) =>
      comparisons.every(({ got }, i) => got === PICKS[how](lists[i])),
    );
    if (pick) return `It always returns the ${pick} entry of ${name}.`;
    const slips = comparisons.map(({ got, wanted }, i) =>
      [got, wanted].map((value) => lists[i].indexOf(value as number)),
    );
    const moves = new Set(
      slips.map(([from, to]) => (from < 0 || to < 0 ? Number.NaN : Math.sign(from - to))),
    );
    moves.delete(0);
    const [move] = moves;
    if (moves.size === 1 && move && comparisons.filter(isWrong).length > PATTERN_EVIDENCE)
      return `When it is wrong, it always picks ${move > 0 ? "a later" : "an earlier"} entry of ${name} than the right one.`;
  }
  return undefined;
}

const FUNCTIONS: Record<string, (right: number) => number> = {
  "Every number is the square root of the right one.": Math.sqrt,
  "Every number is the square of the right one.": (right) => right ** 2,
  "The numbers have the right size, but are never negative.": Math.abs,
  "Where a number should be negative, it is 0.": (right) => Math.max(0, right),
  "Every number is 1 divided by the right one.": (right) => 1 / right,
  "Every number is 1 minus the right one.": (right) => 1 - right,
  "Every number is cut to a whole number. Is it kept in an array of integers?": Math.trunc,
  "Every number is rounded down to a whole number.": Math.floor,
  "Every number is rounded to a whole number.": Math.round,
};

const haveSameShape = ({ got, wanted }: Comparison): boolean =>
  gapBetween(got, wanted) < Number.POSITIVE_INFINITY;

function describeFunction(wrong: Comparison[]): string | undefined {
  const [got, wanted] = [wrong.map(({ got }) => got), wrong.map(({ wanted }) => wanted)].map((all) =>
    numbersIn(all),
  );
  if (!wrong.every(haveSameShape) || new Set(wanted).size < PATTERN_EVIDENCE) return undefined;
  const places = [1, 2, 3].find((digits) =>
    wanted.every((right, i) => got[i] === Number(right.toFixed(digits))),
  );
  if (places) return `Every number is rounded to ${places} decimal ${places > 1 ? "places" : "place"}.`;
  return Object.keys(FUNCTIONS).find((says) =>
    wanted.every((right, i) => isClose(got[i], FUNCTIONS[says](right), PATTERN_TOLERANCE)),
  );
}

/** What makes this result of the right one, if a single factor does. */
function factorOf({ got, wanted }: Comparison): number {
  const [ours, right] = [numbersIn(got), numbersIn(wanted)];
  const at = right.reduce((best, number, i) => (Math.abs(number) > Math.abs(right[best]) ? i : best), 0);
  const factor = ours[at] / right[at];
  return right.every((number, i) => isClose(ours[i], factor * number, PATTERN_TOLERANCE))
    ? factor
    : Number.NaN;
}

function sizesIn(inputs: Record<string, Value>): Record<string, number> {
  return Object.fromEntries(
    Object.entries(inputs).flatMap(([name, value]) =>
      typeof value === "number"
        ? [[name, value]]
        : extentsOf(value).map(({ count, several }) => [`the number of ${several} of ${name}`, count]),
    ),
  );
}

const FORMS: Record<string, (n: number) => number> = {
  "times n": (n) => n,
  "divided by n": (n) => 1 / n,
  "times n / (n − 1)": (n) => n / (n - 1),
  "times (n − 1) / n": (n) => (n - 1) / n,
  "times n / (n + 1)": (n) => n / (n + 1),
  "times √n": Math.sqrt,
  "divided by √n": (n) => 1 / Math.sqrt(n),
  "times √(n / (n − 1))": (n) => Math.sqrt(n / (n - 1)),
  "times √((n − 1) / n)": (n) => Math.sqrt((n - 1) / n),
};

/** A factor that follows one size of the input, or the ratio of two. */
function describeFactor(all: Comparison[]): string | undefined {
  // No factor shows on zeros.
  const comparisons = all.filter(({ wanted }) => numbersIn(wanted).some((number) => number !== 0));
  if (comparisons.length < 3 || !comparisons.every(haveSameShape)) return undefined;
  const factors = comparisons.map(factorOf);
  const sizes = comparisons.map(({ inputs }) => sizesIn(inputs));
  const names = Object.keys(sizes[0]);
  /** What is left of the factors once they are divided by these, if that is one number. */
  const restAfter = (explained: number[]): number | undefined => {
    const rests = factors.map((factor, i) => factor / explained[i]);
    const isSteady = rests.every((rest) => isClose(rest / rests[0], 1, PATTERN_TOLERANCE));
    return isSteady && new Set(explained).size > 1 ? Number(brief(rests[0], 3)) : undefined;
  };
  for (const name of names) {
    for (const [form, apply] of Object.entries(FORMS)) {
      const rest = restAfter(sizes.map((size) => apply(size[name])));
      if (rest === undefined) continue;
      const divisor = Number(brief(1 / rest, 2));
      if (form === "times n" && Number.isInteger(divisor) && divisor > 2 && isClose(rest * divisor, 1, 0.005))
        return `It divides by a fixed number, ${divisor}, where it should divide by ${name}.`;
      return `Every number is ${rest === 1 ? "" : `${rest} times `}the right one ${form}, where n is ${name}.`;
    }
  }
  for (const above of names) {
    const below = names.find((name) => restAfter(sizes.map((size) => size[above] / size[name])) === 1);
    if (below)
      return `Every number is the right one times ${above}, divided by ${below}. Is one used in place of the other?`;
  }
  return undefined;
}
