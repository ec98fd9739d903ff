import { type Panel, rule } from "../paper/course.ts";
import type { Answer, Evidence, Interview, Ruling } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { Manner, Scenario } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import type { Outcome, Printed, Sighting } from "../sandbox/outcome.ts";
import { encodeArguments } from "../sandbox/session.ts";
import { viewOf } from "../values/align.ts";
import { plain } from "../values/boxes.ts";
import { conform } from "../values/conform.ts";
import { agrees, entriesIn, REPEAT_TOLERANCE } from "../values/numbers.ts";
import type { Shape, Value } from "../values/shape.ts";

/** One run of all of a step's checks. */
export interface Attempt {
  /** In the order of the step's checks. */
  rulings: Ruling[];
  /** Of the calls that the checks made. */
  outcomes: Outcome[];
  /** The lab's other steps that those calls used. */
  called: string[];
  /** The steps that the reference answered for, if they were called. */
  standIns: string[];
  /** For further calls in the same conditions. */
  interview: Interview;
  /** Makes one call again, to hear what it prints. */
  printedBy(args: Value[], scenario?: Scenario): Promise<Printed | undefined>;
  /** Makes it again, to see its variables. They are of use only if it ends as it did before. */
  sightingsIn(evidence: Evidence): Promise<Sighting[] | undefined>;
}

type RunCalls = (calls: Value[][], scenario?: Scenario, manner?: Manner) => Promise<Outcome[]>;

/** All results are kept until the marks are settled. Right ones take a small part of this. */
const ENTRIES_IN_AN_ATTEMPT = 250_000;
const TOO_MUCH: Outcome = { kind: "crashed", message: "The program returned far too much data." };

const isLoss = ({ kind }: Outcome): boolean => kind !== "returned" && kind !== "threw";

export const wasLost = (attempt: Attempt): boolean => attempt.outcomes.some(isLoss);

export const passedAll = (attempt: Attempt): boolean =>
  attempt.rulings.every(({ status }) => status === "passed");

export async function attemptStep(
  step: StepPaper,
  panel: Panel,
  run: RunCalls,
  standIns: string[],
): Promise<Attempt> {
  const log: Outcome[] = [];
  const interview = interviewWith(rationed(run, step), step.returns, log);
  const rulings: Ruling[] = [];
  for (const { question } of step.checks) {
    const before = log.length;
    const ruling = await rule(panel, question, interview);
    const othersHold = rulings.every(({ status }) => status === "passed");
    rulings.push(othersHold ? withCause(ruling, log.slice(before), step.returns) : ruling);
  }
  const called = [...new Set(log.flatMap((outcome) => outcome.called ?? []))];
  const printedBy: Attempt["printedBy"] = async (args, scenario) => {
    if (log.some(isLoss)) return undefined;
    const [{ printed }] = await run([args], scenario, { printBudget: LIMITS.callPrintedCharacters + 1 });
    return printed?.text.trim() ? printed : undefined;
  };
  const sightingsIn: Attempt["sightingsIn"] = async ({ args, sent = args, scenario, actual }) => {
    if (scenario || log.some(isLoss)) return undefined;
    const [outcome] = await run([sent], undefined, { watchesVariables: true });
    const answer = answerFrom(outcome, step.returns);
    const again = answer.ok ? answer.value : answer.actual;
    const isAlike =
      again === undefined || actual === undefined
        ? again === actual
        : [plain(again), viewOf(again, actual)].some((view) => agrees(view, plain(actual), REPEAT_TOLERANCE));
    return isAlike ? outcome.sightings : undefined;
  };
  return { rulings, outcomes: [...log], called, standIns, interview, printedBy, sightingsIn };
}

/** Drops the fields that the lab does not name, and refuses results once they take too much memory. */
function rationed(run: RunCalls, { returns, resultEntries = 0 }: StepPaper): RunCalls {
  let entriesLeft = ENTRIES_IN_AN_ATTEMPT + 2 * resultEntries;
  return async (calls, scenario, manner) =>
    (await run(calls, scenario, manner)).map((outcome) => {
      if (outcome.kind !== "returned") return outcome;
      const fitted = conform(outcome.value, returns);
      const value = "value" in fitted ? fitted.value : outcome.value;
      entriesLeft -= entriesIn(value);
      return entriesLeft < 0 ? { ...TOO_MUCH, called: outcome.called } : { ...outcome, value };
    });
}

/** When no other check has reported a call that went wrong, the one that it blocks must. */
function withCause(ruling: Ruling, outcomes: Outcome[], returns: Shape): Ruling {
  if (ruling.status !== "blocked") return ruling;
  const [problem] = outcomes
    .map((outcome) => answerFrom(outcome, returns))
    .flatMap((answer) => (answer.ok ? [] : [answer.problem]));
  return problem ? { ...ruling, reason: `${ruling.reason} ${problem}` } : ruling;
}

function answerFrom(outcome: Outcome, returns: Shape): Answer {
  if (outcome.kind === "threw") {
    return { ok: false, problem: `It stopped with an error: ${outcome.message}`, location: outcome.location };
  }
  if (outcome.kind !== "returned") return { ok: false, problem: outcome.message };
  const fitted = conform(outcome.value, returns);
  return "value" in fitted
    ? { ok: true, value: fitted.value }
    : { ok: false, problem: fitted.problem, actual: outcome.value };
}

function interviewWith(run: RunCalls, returns: Shape, log: Outcome[]): Interview {
  const interviews = new Map<string | undefined, Interview>();
  let loss: Outcome | undefined;

  function through(scenario: Scenario | undefined): Interview {
    const interview = interviews.get(scenario?.name) ?? begin(scenario);
    interviews.set(scenario?.name, interview);
    return interview;
  }

  function begin(scenario: Scenario | undefined): Interview {
    const remembered = new Map<string, Answer>();

    async function askAgain(calls: Value[][]): Promise<Answer[]> {
      const earlier = loss;
      // A step that has lost its process is not given the time to do so again.
      const outcomes = earlier ? calls.map(() => earlier) : await run(calls, scenario);
      loss = outcomes.find(isLoss);
      log.push(...outcomes);
      return outcomes.map((outcome) => answerFrom(outcome, returns));
    }

    return {
      through,
      askAgain,
      async ask(calls) {
        const keys = calls.map(encodeArguments);
        const unasked = new Map<string, Value[]>();
        for (const [i, key] of keys.entries()) if (!remembered.has(key)) unasked.set(key, calls[i]);
        const answers = unasked.size > 0 ? await askAgain([...unasked.values()]) : [];
        for (const [i, key] of [...unasked.keys()].entries()) remembered.set(key, answers[i]);
        return keys.flatMap((key) => remembered.get(key) ?? []);
      },
      decoyRead: () => log.find((outcome) => outcome.decoyRead)?.decoyRead,
    };
  }

  return through(undefined);
}
