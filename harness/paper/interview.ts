import type { RunOptions, Scenario, WholeSession } from "../sandbox/contract.ts";
import type { Location, Outcome, Printed } from "../sandbox/outcome.ts";
import { numbersIn } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";
import type { Case, Sheet } from "./cases.ts";
import type { CheckRef, Question } from "./paper.ts";
import type { Overlay, ProgramRun } from "./program-run.ts";

/** A judge's only access to a student's step. It knows nothing of their language, and results have the step's shape. */
export interface Interview {
  /** A call that was made before is answered from memory. */
  ask(calls: Value[][]): Promise<Outcome[]>;
  /** Really calls the step, to see whether it repeats itself. */
  askAgain(calls: Value[][]): Promise<Outcome[]>;
  /** The same, but each call is made of the scenario, if there is one. */
  through(scenario: Scenario | undefined): Interview;
  /** The first read of a decoy in any call so far. */
  decoyRead(): { location?: Location } | undefined;
  /** Present for the step that is the whole program. */
  program?: WholeProgram;
}

export interface WholeProgram {
  run: ProgramRun;
  /** Another run, in a fresh process. */
  rerun(changes: Omit<RunOptions, "cpuSeconds" | "skip">): Promise<Pick<WholeSession, "run" | "observed">>;
}

/** The answers to these calls, then a fresh answer to the first of them. */
export async function askAndRepeat(interview: Interview, calls: Value[][]): Promise<Outcome[]> {
  return [...(await interview.ask(calls)), ...(await interview.askAgain([calls[0]]))];
}

/** The values, unless a call failed or a number is not finite. */
export function finiteValues(answers: Outcome[]): Value[] | undefined {
  const values = answers.flatMap((answer) => (answer.kind === "returned" ? [answer.value] : []));
  return values.length === answers.length && numbersIn(values).every(Number.isFinite) ? values : undefined;
}

/** What is wrong with a call that gave nothing to judge, and where. */
export function breakdownOf(
  answer: Exclude<Outcome, { kind: "returned" }>,
): Pick<Failure, "symptom" | "location"> {
  return answer.kind === "threw"
    ? { symptom: `It stopped with an error: ${answer.message}`, location: answer.location }
    : { symptom: answer.message };
}

/** Whatever the call returned, in the right shape or not. */
export const actualIn = (answer: Outcome): Value | undefined =>
  "value" in answer ? answer.value : undefined;

export interface Evidence {
  /** Of the arguments, where they are not the step's parameters. */
  names?: string[];
  args: Value[];
  /** `args` in their containers, where the step's parameters do not give those. */
  sent?: Value[];
  /** What the arguments were given to, if not the step. */
  scenario?: Scenario;
  expected?: Value;
  actual?: Value;
  tolerance?: number;
  /** By this call alone. */
  printed?: Printed;
}

export interface Failure {
  status: "failed";
  /** What is wrong with the step as a whole. */
  diagnosis?: string;
  /** What is wrong in the evidence. A smaller counterexample brings its own. */
  symptom: string;
  /** The one known mistake that explains every answer. Blame rests on it. */
  mistake?: string;
  /** All that can be named, for the student. */
  mistakes?: string[];
  /** They do not explain everything. */
  hasOtherFault?: true;
  sheet?: Sheet;
  /** In place of the check's own, which is about something else. */
  hint?: string;
  evidence?: Evidence;
  location?: Location;
  /** The fault is the step's own, whatever its helpers do. */
  standsAlone?: true;
  /** For a whole program: the id of its check that is charged with this fault, so that this one is carried. */
  chargedTo?: string;
  /** For a whole program: what to lay over one of its pictures. */
  overlay?: Overlay;
  /** For the TA: why the ruling may be wrong, which holds the mark. */
  doubt?: string;
  /** For the TA: something to know of, though the ruling stands. */
  flag?: string;
}

/** What a judge makes of one check, before any fault is traced to a helper. */
export type Ruling = { status: "passed" } | { status: "blocked"; reason: string } | Failure;

/** What a lab's solution adds to judging, where it is present. Students' kits do without. */
export interface Solution {
  /** The right answer to a call that a student's code made, unless its arguments do not fit the step. */
  answer(step: string, args: Value[]): Promise<Value | undefined>;
  /** The result, perhaps boxed, of a step or a spare on these arguments, unless they do not fit it. */
  solve(name: string, args: Value[]): Promise<Value | undefined>;
  /** The solution's functions beside the lab's steps. One may be what a student's private helper was meant to be. */
  spares(): Promise<string[]>;
  /** The same check on certified cases that each differ from this one in one size or input. They are for display only. */
  simpler(check: CheckRef, testCase: Case): AsyncIterable<Question>;
}

export const PASSED: Ruling = { status: "passed" };

export const blocked = (reason: string): Ruling => ({ status: "blocked", reason });

export const UNUSABLE = blocked(
  "It cannot be decided until the step returns finite numbers of the right shape on this check's inputs.",
);

export const UNREPEATABLE = blocked("It cannot be decided, because the same input gives different results.");

export const UNRESPONSIVE = blocked("It cannot be decided until the step's results are right.");
