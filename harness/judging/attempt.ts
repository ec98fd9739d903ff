import { type Panel, rule } from "../paper/course.ts";
import { actualIn, breakdownOf, type Evidence, type Interview, type Ruling } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { Manner, Rewrite, Scenario } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import type { Outcome, Printed, Sighting } from "../sandbox/outcome.ts";
import { encodeArguments } from "../sandbox/session.ts";
import { viewOf } from "../values/align.ts";
import { plain } from "../values/boxes.ts";
import { conform } from "../values/conform.ts";
import { agrees, entriesIn, REPEAT_TOLERANCE } from "../values/numbers.ts";
import type { Value } from "../values/shape.ts";

/** One run of all of a step's checks. */
export interface Attempt {
  /** In the order of the step's checks. */
  rulings: Ruling[];
  /** Of the calls that the checks made. */
  outcomes: Outcome[];
  /** The lab's other steps that those calls used. */
  called: string[];
  /** The steps that the solution answered for, if they were called. */
  standIns: string[];
  /** For further calls in the same conditions. */
  interview: Interview;
  /** Makes one call again, to hear what it prints. */
  printedBy(args: Value[], scenario?: Scenario): Promise<Printed | undefined>;
  /** Makes it again, to see its variables. They are of use only if it ends as it did before. */
  sightingsIn(evidence: Evidence, rewrites: Rewrite[]): Promise<Sighting[]>;
}

type RunCalls = (calls: Value[][], scenario?: Scenario, manner?: Manner) => Promise<Outcome[]>;

/** All results are kept until the marks are settled. Right ones take a small part of this. */
const ENTRIES_IN_AN_ATTEMPT = 250_000;
const TOO_MUCH: Outcome = { kind: "crashed", message: "The program returned far too much data." };

const isLoss = ({ kind }: Outcome): boolean => kind === "timeout" || kind === "memory" || kind === "crashed";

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
  const interview = interviewWith(rationed(run, step), log);
  const rulings: Ruling[] = [];
  for (const { question } of step.checks) {
    const before = log.length;
    const ruling = await rule(panel, question, interview);
    const othersHold = rulings.every(({ status }) => status === "passed");
    rulings.push(othersHold ? withCause(ruling, log.slice(before)) : ruling);
  }
  const called = [...new Set(log.flatMap((outcome) => outcome.called ?? []))];
  const printedBy: Attempt["printedBy"] = async (args, scenario) => {
    if (log.some(isLoss)) return undefined;
    const [{ printed }] = await run([args], scenario, { printBudget: LIMITS.callPrintedCharacters + 1 });
    return printed?.text.trim() ? printed : undefined;
  };
  const sightingsIn: Attempt["sightingsIn"] = async ({ args, sent = args, scenario, actual }, rewrites) => {
    const [outcome] = await run([sent], scenario, { rewrites, watchesVariables: true });
    const again = actualIn(fitted(outcome, step));
    const isAlike =
      again === undefined || actual === undefined
        ? again === actual
        : [plain(again), viewOf(again, actual)].some((view) => agrees(view, plain(actual), REPEAT_TOLERANCE));
    return (isAlike && outcome.sightings) || [];
  };
  return { rulings, outcomes: [...log], called, standIns, interview, printedBy, sightingsIn };
}

/** In the step's shape, without the fields that the lab does not name. */
function fitted(outcome: Outcome, { returns }: StepPaper): Outcome {
  if (outcome.kind !== "returned") return outcome;
  const fit = conform(outcome.value, returns);
  return "value" in fit ? { ...outcome, ...fit } : { ...outcome, kind: "misshapen", message: fit.problem };
}

/** Fits the results, and refuses them once they take too much memory. */
function rationed(run: RunCalls, step: StepPaper): RunCalls {
  let entriesLeft = ENTRIES_IN_AN_ATTEMPT + 2 * (step.resultEntries ?? 0);
  return async (calls, scenario) =>
    (await run(calls, scenario)).map((raw) => {
      const outcome = fitted(raw, step);
      if (!("value" in outcome)) return outcome;
      entriesLeft -= entriesIn(outcome.value);
      return entriesLeft < 0 ? { ...TOO_MUCH, called: outcome.called } : outcome;
    });
}

/** When no other check has reported a call that went wrong, the one that it blocks must. */
function withCause(ruling: Ruling, outcomes: Outcome[]): Ruling {
  const broken = outcomes.find((outcome) => outcome.kind !== "returned");
  return ruling.status === "blocked" && broken
    ? { ...ruling, reason: `${ruling.reason} ${breakdownOf(broken).symptom}` }
    : ruling;
}

function interviewWith(run: RunCalls, log: Outcome[]): Interview {
  const interviews = new Map<string | undefined, Interview>();
  let loss: Outcome | undefined;

  function through(scenario: Scenario | undefined): Interview {
    const interview = interviews.get(scenario?.name) ?? begin(scenario);
    interviews.set(scenario?.name, interview);
    return interview;
  }

  function begin(scenario: Scenario | undefined): Interview {
    const remembered = new Map<string, Outcome>();

    async function askAgain(calls: Value[][]): Promise<Outcome[]> {
      const earlier = loss;
      // A step that has lost its process is not given the time to do so again.
      const outcomes = earlier ? calls.map(() => earlier) : await run(calls, scenario);
      loss = outcomes.find(isLoss);
      log.push(...outcomes);
      return outcomes;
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
