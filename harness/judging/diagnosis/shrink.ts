import type { Case, Trial } from "../../paper/cases.ts";
import type { Failure, Ruling } from "../../paper/interview.ts";
import type { Question } from "../../paper/paper.ts";
import { brokeDown } from "../../paper/recognise.ts";
import { plain } from "../../values/boxes.ts";
import { entriesIn, numbersIn } from "../../values/numbers.ts";
import { casesOf } from "../blame/records.ts";

/** Sizes are few and small, so this many calls reach the bottom. */
const MOST_TRIES = 20;
const ROUNDS_TO_ZERO = 1e-9;

export interface Shrinking {
  /** Questions of one case each, which differ from this one in one size or input. */
  simpler(testCase: Case): AsyncIterable<Question>;
  judge(question: Question): Promise<Ruling>;
}

export interface Shrunk {
  /** Absent where no simpler case fails alike. */
  smallest?: Failure;
  /** The cases on the way that showed the same fault, and those that showed none. */
  failing: Case[];
  passing: Case[];
}

function isSimpler(testCase: Case, than: Case): boolean {
  const [now, before] = [testCase, than].map(({ args }) => plain(args));
  const fewer = entriesIn(before) - entriesIn(now);
  const shorter = JSON.stringify(before).length - JSON.stringify(now).length;
  // A lower degree or seed takes as many characters.
  return fewer > 0 || (fewer === 0 && shorter >= 0 && JSON.stringify(now) !== JSON.stringify(before));
}

/** As when whole numbers happen to fit exactly. Factors and signs do not show then. */
function isAllZero({ expected }: Case): boolean {
  const numbers = numbersIn(expected);
  return numbers.length > 0 && numbers.every((number) => Math.abs(number) < ROUNDS_TO_ZERO);
}

/** A smaller case may break in a way of its own, which is no example of this fault. */
function failsAlike(a: Trial, b: Trial): boolean {
  const [first, second] = [a, b].map((trial) => {
    const { answer, flaw } = trial;
    const location = answer.kind === "threw" ? answer.location : undefined;
    return JSON.stringify([brokeDown(trial), answer.kind === "returned", location, flaw?.mistake]);
  });
  return first === second;
}

/** Takes the first simpler case that fails in the same way, until none does. */
export async function shrink(start: Trial, { simpler, judge }: Shrinking): Promise<Shrunk> {
  const shrunk: Shrunk = { failing: [], passing: [] };
  let tries = 0;
  async function nextAfter({ testCase }: Trial): Promise<Trial | undefined> {
    for await (const question of simpler(testCase)) {
      const [candidate] = casesOf({ question });
      if (!isSimpler(candidate, testCase) || (isAllZero(candidate) && !isAllZero(testCase))) continue;
      if (++tries > MOST_TRIES) break;
      const ruling = await judge(question);
      if (ruling.status === "passed") shrunk.passing.push(candidate);
      const trial = ruling.status === "failed" ? ruling.sheet?.trials[0] : undefined;
      if (ruling.status !== "failed" || !trial || !failsAlike(trial, start)) continue;
      shrunk.smallest = ruling;
      shrunk.failing.push(candidate);
      return trial;
    }
    return undefined;
  }
  for (let trial: Trial | undefined = start; trial; ) trial = await nextAfter(trial);
  return shrunk;
}
