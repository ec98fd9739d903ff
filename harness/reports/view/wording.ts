import type { Location } from "../../sandbox/outcome.ts";
import type { CheckResult, Result } from "../../scoring/result.ts";
import { CELLS_AS_RUN } from "../../source/self-check-cells.ts";
import { pythonName } from "../../values/shape.ts";
import { visibleText } from "../escape.ts";

/** How one report spells things: in the student's language, and within its limit on length. */
export interface Wording {
  /** A step's or an argument's name. */
  name(name: string): string;
  /** The lab's own sentences, in which every camelCase word is one of its names. */
  ours(text: string): string;
  /** Sentences that may quote the student, so that only the lab's known names are respelt. */
  mixed(text: string): string;
  /** The student's text, as written. */
  theirs(text: string): string;
  /** Code that is of no use when it is cut, so it is left out where room is short. */
  whole(code: string): string | undefined;
}

const CAMEL_CASE = /\b(?:[a-z]+|X)(?:[A-Z][a-z]+)+\b/g;

export const MAX_TEXT_LENGTH = 1500;

export function wordingFor(result: Result, maxLength = MAX_TEXT_LENGTH): Wording {
  const theirs = (text: string): string => clipped(text, maxLength);
  const whole = (code: string): string | undefined =>
    maxLength < MAX_TEXT_LENGTH ? undefined : visibleText(code);
  if (result.language !== "python" || result.ownNames)
    return { name: theirs, ours: theirs, mixed: theirs, theirs, whole };
  const known = labNames(result);
  return {
    name: (name) => theirs(pythonName(name)),
    ours: (text) => theirs(text).replace(CAMEL_CASE, pythonName),
    mixed: (text) =>
      theirs(text).replace(CAMEL_CASE, (word) => (known.has(pythonName(word)) ? pythonName(word) : word)),
    theirs,
    whole,
  };
}

/** As Python spells them. */
function labNames({ checks }: Result): Set<string> {
  const texts = checks.flatMap(({ step, title, hint, counterexample }) => [
    step,
    title,
    hint,
    counterexample?.expected,
  ]);
  const inputs = checks.flatMap(({ counterexample }) => counterexample?.inputs.map(({ name }) => name) ?? []);
  return new Set([...(texts.join(" ").match(CAMEL_CASE) ?? []), ...inputs].map(pythonName));
}

/** Safe to show anywhere, and visibly cut if it is too long. */
export function clipped(text: string, maxLength: number): string {
  const visible = visibleText(text.slice(0, maxLength + 2)).trimEnd();
  if (text.length <= maxLength && visible.length <= maxLength) return visible;
  return `${visible.slice(0, maxLength).replace(/\p{Cs}$/u, "")}…`;
}

/** Why a check that did not hold has points all the same. */
export function allowanceOf({ status, waived, credit }: CheckResult): string | undefined {
  if (waived && status !== "passed") return "This check is waived, so everyone gets its points.";
  if (credit === 1) return "The lab accepts this difference, so it costs no points.";
  return credit ? `This mistake keeps ${Math.round(100 * credit)}% of the points.` : undefined;
}

export function placeOf({ file, line, cell }: Location): string {
  if (file === CELLS_AS_RUN) return `cell [${cell}], line ${line}`;
  return cell === undefined ? `${file}:${line}` : `${file}, cell ${cell}, line ${line}`;
}

export const lineOf = ({ line, cell }: Location): string =>
  `${cell === undefined ? "" : `cell ${cell}, `}line ${line}`;

export function variableLine({
  location,
  name,
  values,
}: {
  location: Location;
  name: string;
  values: string;
}): string {
  return `${lineOf(location)}: ${name} = ${values}`;
}

export function listOf(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function outOf(points: number, maxPoints: number): string {
  return `${Number(points.toFixed(2))} / ${Number(maxPoints.toFixed(2))}`;
}

/** For the terminal: a blank line, the heading and its entries indented, or nothing if there are none. */
export function sectionOf(heading: string, entries: string[]): string[] {
  const lines = entries.flatMap((entry) => entry.split("\n")).map((line) => `  ${line}`);
  return entries.length > 0 ? ["", heading, ...lines] : [];
}
