import type { Variation, Variations } from "../../paper/cases.ts";
import type { Interview } from "../../paper/interview.ts";
import { isUsable } from "../../paper/variations.ts";
import { listOf } from "../../reports/view/wording.ts";
import { viewOf } from "../../values/align.ts";
import { plain } from "../../values/boxes.ts";
import { agrees, numbersIn, valueAt } from "../../values/numbers.ts";
import { computedIn, type Part } from "../../values/parts.ts";
import type { Value } from "../../values/shape.ts";

/** Results this close are the same arithmetic on the same numbers. */
const UNMOVED = 1e-10;
/** A result has moved when it is this many tolerances from where it was. */
const MOVED = 10;
const MOST_TOLD = 3;

/** The result is the right one for an input with a slip in it. */
export async function describeLikeness(
  { base, varied }: Variations,
  interview: Interview,
): Promise<string | undefined> {
  const [answer] = await interview.ask([base.args]);
  const got = answer.kind === "returned" ? viewOf(answer.value, base.expected) : null;
  if (computedIn(got, base.args) === 0 || agrees(got, plain(base.expected), MOVED * base.tolerance))
    return undefined;
  const alike = varied.filter(({ asIf, expected }) => asIf && agrees(got, expected, base.tolerance));
  // A count that is ignored, and taken for 1, looks like one that is 1 too low when it is 2.
  const probes = varied.filter(
    ({ asIf, piece, input }) => !asIf && !piece && alike.some((each) => each.input === input),
  );
  const others = await interview.ask(probes.map(({ args }) => args));
  const isIgnored = others.some(
    (other, i) => other.kind === "returned" && agrees(viewOf(other.value, probes[i].expected), got, UNMOVED),
  );
  if (isIgnored) return undefined;
  const ways = alike.slice(0, MOST_TOLD).map(({ input, asIf }) => `${input} ${asIf}`);
  return ways.length > 0
    ? `On one input, the result is what would be right if ${ways.join(", or ")}.`
    : undefined;
}

/** Changes one input at a time, to find those that the result ignores, and those that it follows but should not. */
export async function describeDependence(
  { base, varied: all }: Variations,
  parts: Part[],
  interview: Interview,
): Promise<string | undefined> {
  const varied = all.filter(({ asIf }) => !asIf);
  const cases = [base, ...varied];
  const answers = await interview.ask(cases.map(({ args }) => args));
  const theirs = answers.map((answer, i) =>
    answer.kind === "returned" ? viewOf(answer.value, cases[i].expected) : null,
  );
  const right = cases.map(({ expected }) => plain(expected));
  if (!isUsable(theirs[0])) return undefined;

  // A weight of 0 can switch a row or a column off, which says nothing of other inputs.
  const hasZero = numbersIn(plain(base.args)).includes(0);
  const findings = (parts.length > 0 ? parts : [{ name: "the result", path: [] }]).flatMap(
    ({ name, path }) => {
      // A choice stays or moves by chance.
      const numbers = numbersIn(valueAt(right[0], path));
      if (numbers.every(Number.isInteger) || (numbers.length === 1 && computedIn(numbers, base.args) === 0))
        return [];
      const isWithin = (results: Value[], i: number, tolerance: number): boolean =>
        agrees(valueAt(results[i + 1], path), valueAt(results[0], path), tolerance);
      const where = (still: Value[], moving: Value[]): string =>
        named(
          varied.filter(
            ({ piece }, i) =>
              !(piece && still === right && hasZero) &&
              isUsable(theirs[i + 1]) &&
              isWithin(still, i, UNMOVED) &&
              !isWithin(moving, i, MOVED * base.tolerance),
          ),
        );
      const [ignored, followed] = [where(theirs, right), where(right, theirs)];
      return [
        ...(ignored
          ? [{ name, says: `On one input, changing ${ignored} had no effect on %, but should have.` }]
          : []),
        ...(followed
          ? [{ name, says: `On one input, changing ${followed} changed %, but should not have.` }]
          : []),
      ];
    },
  );
  const sentences = [...new Set(findings.map(({ says }) => says))].map((says) => {
    const names = findings.filter((finding) => finding.says === says).map(({ name }) => name);
    return says.replace("%", () => (names.length === parts.length ? "the result" : listOf(names)));
  });
  return sentences.slice(0, MOST_TOLD).join(" ") || undefined;
}

/** An input that is named whole is not named in pieces too. */
function named(variations: Variation[]): string {
  const whole = variations.filter(({ piece }) => !piece).map(({ input }) => input);
  const pieces = variations.filter(({ input }) => !whole.includes(input));
  return [...whole, ...pieces.map(({ piece, input }) => `${piece} ${input}`)]
    .slice(0, MOST_TOLD)
    .join(" or ");
}
