import type { Program } from "../../intake/submission.ts";
import type { Failure } from "../../paper/interview.ts";
import { clipped, lineOf, listOf } from "../../reports/view/wording.ts";
import type { Session } from "../../sandbox/contract.ts";
import type { Verdict } from "../../scoring/result.ts";
import { Reading } from "../../source/reading.ts";
import { type Attempt, wasLost } from "../attempt.ts";
import { isRight, type Records, shownAttempt } from "../blame/records.ts";
import type { StepRunner } from "../step-runner.ts";
import { placesIn } from "../verdicts/code-frame.ts";
import { evidenceBehind } from "../verdicts/counterexample.ts";
import { surelyUnusedIn } from "./names.ts";
import { type Cure, type Effort, Search } from "./search.ts";
import { type Suspect, Suspects } from "./suspects.ts";
import { variablesFrom } from "./variables.ts";
import { watched } from "./watch.ts";

const SHARE_OF_THE_NAMED = 0.25;
const MOST_CURES = 3;
const LONGEST_QUOTE = 60;
const SHORTEST_QUOTE = 4;

export interface Inquiry {
  program: Program;
  session: Session;
  records: Records;
  runner: StepRunner;
  effort?: Effort;
}

const isExplained = ({ mistake, hasOtherFault }: Verdict): boolean => mistake !== undefined && !hasOtherFault;

/**
 * Adds to failed verdicts where in the student's code to look. It runs last, since edited code may leave anything
 * behind in the process, and it changes no status.
 */
export async function addLeads(verdicts: Verdict[], inquiry: Inquiry): Promise<void> {
  const { program, session, records, runner, effort } = inquiry;
  const finder = new Suspects(
    new Map([...records].map(([name, record]) => [name, isRight(record)])),
    Reading.of(program),
  );
  const failures = [...records.values()].flatMap((record) => {
    const [{ step }, attempt] = [record, shownAttempt(record, records)];
    const own = verdicts.filter((verdict) => verdict.step === step.name);
    const failed = own.filter(({ status, notStarted }) => status === "failed" && !notStarted);
    if (!attempt || wasLost(attempt) || failed.length === 0) return [];
    // The line of a named mistake is worth the time only for one student.
    if (effort !== "full" && failed.every(isExplained)) return [];
    return [{ step, attempt, own, failed, suspects: finder.of(step.name) }];
  });
  for (const { attempt, own, suspects } of failures) await addVariables(own, attempt, suspects);

  const search = effort && new Search(runner, session, effort);
  const isNamed = ({ failed }: { failed: Verdict[] }): boolean => failed.some(({ mistake }) => mistake);
  const searched = [
    ...failures.filter((failure) => !isNamed(failure)),
    ...failures.filter((failure) => effort === "full" && isNamed(failure)),
  ];
  for (const [i, failure] of searched.entries()) {
    const rivals = searched.slice(i).filter((other) => isNamed(other) === isNamed(failure)).length;
    const cures =
      (await search?.curesFor(failure, (isNamed(failure) ? SHARE_OF_THE_NAMED : 1) / rivals)) ?? [];
    const [cure] = cures;
    const { failed, suspects } = failure;
    const { message, location } =
      failed.find(({ mistake }) => mistake) ?? failed.find((verdict) => verdict.location) ?? failed[0];
    const lead = cure
      ? `The step would pass ${cures.slice(0, MOST_CURES).map(whereIs).join(", or ")}.`
      : !location && !isNamed(failure) && unused(suspects);
    const place = cure && !location && placesIn(program.files)(cure.suspect.locate(cure.edit.node));
    for (const verdict of failed)
      if (lead && verdict.message === message)
        Object.assign(verdict, { message: `${message} ${lead}` }, place);
  }
}

async function addVariables(verdicts: Verdict[], attempt: Attempt, suspects: Suspect[]): Promise<void> {
  for (const [i, verdict] of verdicts.entries()) {
    const { evidence } = attempt.rulings[i] as Partial<Failure>;
    const { counterexample } = verdict;
    const isShown = counterexample && evidence && evidenceBehind.get(counterexample) === evidence;
    if (!isShown || isExplained(verdict) || suspects.length === 0) continue;
    const variables = variablesFrom(await attempt.sightingsIn(evidence, suspects.map(watched)), (location) =>
      suspects[0].holds(location),
    );
    if (variables.length > 0) counterexample.variables = variables;
  }
}

/** It tells where the edit is, and leaves the student to find what it is. */
function whereIs({ suspect, edit: { node, kind } }: Cure): string {
  const line = lineOf(suspect.locate(node));
  if (kind === "addition") return `with one more statement before ${line}`;
  if (kind === "move") return `if the statement on ${line} were in another place`;
  const isClear = suspect.text(node).length >= SHORTEST_QUOTE && !node.name.endsWith("Op");
  const part =
    isClear || !node.parent ? node : node.parent.name === "ArgList" ? node.parent.parent : node.parent;
  const quote = clipped(suspect.text(part).split("\n")[0].replace(/\s+/g, " "), LONGEST_QUOTE);
  return `with one small change on ${line}, in \`${quote}\``;
}

function unused(suspects: Suspect[]): string | undefined {
  const names = suspects.flatMap((suspect) =>
    surelyUnusedIn(suspect).map(
      (node) => `${clipped(suspect.text(node), LONGEST_QUOTE)} (${lineOf(suspect.locate(node))})`,
    ),
  );
  return names.length > 0 && names.length < 4 ? `Your code never uses ${listOf(names)}.` : undefined;
}
