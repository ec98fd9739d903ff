/** Looks for one small edit of a student's code with which a failed step passes, by trying edits in their sandbox. */

import type { Failure, Ruling } from "../../paper/interview.ts";
import type { CheckPaper, StepPaper } from "../../paper/paper.ts";
import type { Rewrite, Session } from "../../sandbox/contract.ts";
import { type Attempt, passedAll, wasLost } from "../attempt.ts";
import { casesOf, everThrew, onCases } from "../blame/records.ts";
import type { StepRunner } from "../step-runner.ts";
import { Editor } from "./edits.ts";
import { ROUNDS } from "./rounds.ts";
import type { Edit, Suspect } from "./suspects.ts";

/**
 * For a whole submission. Calls are counted so that a search seldom ends sooner on a slower machine. Only the
 * clock sees the time that a lab's own judges and solution take.
 */
const ALLOWANCES = {
  brief: { calls: 150, seconds: 0.06, clockSeconds: 2 },
  full: { calls: 6000, seconds: 1.5, clockSeconds: 10 },
};
/** For one case, and for a whole check. */
const PATIENCE_SECONDS = [0.05, 0.5];
/** A slip is likelier in the step than in a helper, which is edited this many rounds later. */
const HELPERS_LAG = 2;
/** What it costs to start the process again, in calls. */
const LOST_PROCESS = 200;

export type Effort = keyof typeof ALLOWANCES;

export interface Cure {
  suspect: Suspect;
  edit: Edit;
}

export interface Failed {
  step: StepPaper;
  attempt: Attempt;
  suspects: Suspect[];
}

/** The check with nothing but the first case on which it failed. */
function probeOf(check: CheckPaper, ruling: Ruling): CheckPaper {
  const [cases, { sheet }] = [casesOf(check), ruling as Partial<Failure>];
  return sheet?.trials.length === cases.length
    ? onCases(check, [cases[sheet.trials.indexOf(sheet.shown)]])
    : check;
}

export class Search {
  #callsLeft: number;
  readonly #endsAt: number;
  readonly #deadline: number;

  constructor(
    private readonly runner: StepRunner,
    private readonly session: Session,
    effort: Effort,
  ) {
    this.#callsLeft = ALLOWANCES[effort].calls;
    this.#endsAt = session.spentSeconds() + ALLOWANCES[effort].seconds;
    this.#deadline = performance.now() + 1000 * ALLOWANCES[effort].clockSeconds;
  }

  /**
   * One for each line, from the first round that has any: a slip can be made up for on another line.
   * It spends no more than this share of what is left.
   */
  async curesFor(failed: Failed, share: number): Promise<Cure[]> {
    const { step, attempt, suspects } = failed;
    const [callsKept, secondsKept] = [this.#callsLeft, this.#secondsLeft].map((left) => (1 - share) * left);
    const isSpent = (): boolean =>
      this.#callsLeft <= Math.max(0, callsKept) ||
      this.#secondsLeft <= secondsKept ||
      performance.now() > this.#deadline;
    const first = attempt.rulings.findIndex(({ status }) => status === "failed");
    const probes = [probeOf(step.checks[first], attempt.rulings[first])];
    const tried = new Set<string>();
    const cures = async (rewrite: Rewrite): Promise<boolean> => {
      if (tried.has(rewrite.source)) return false;
      tried.add(rewrite.source);
      // Among a thousand edits, code that draws at random could pass once by luck.
      for (const _ of [1, 2]) if (await this.#failureWith(failed, rewrite, probes)) return false;
      return true;
    };

    // Code that passes on being run again as it is would make any edit look like a cure. Code that no longer
    // throws has a slip that a rewrite forgives, such as assigning to a constant, and no edit would mend that.
    const hasThrown = (attempt.rulings[first] as Failure).sheet?.shown.answer.kind === "threw";
    for (const suspect of suspects) {
      const unedited = suspect.edited([]);
      tried.add(unedited.source);
      const again = !isSpent() && (await this.#failureWith(failed, unedited, probes));
      if (!again || (hasThrown && !everThrew(again))) return [];
    }
    const turns = suspects.flatMap((suspect, i) => {
      const editor = new Editor(suspect);
      return ROUNDS.map((round, order) => ({ editor, round, order: order + (i > 0 ? HELPERS_LAG : 0) }));
    });
    const found = new Map<number, Cure>();
    for (const { editor, round } of turns.toSorted((a, b) => a.order - b.order)) {
      const { suspect } = editor;
      for (const edit of found.size > 0 || isSpent() ? [] : round(editor)) {
        const { line } = suspect.locate(edit.node);
        if (isSpent()) break;
        if (!found.has(line) && (await cures(suspect.edited(edit.patches))))
          found.set(line, { suspect, edit });
      }
    }
    return [...found.values()];
  }

  get #secondsLeft(): number {
    return this.#endsAt - this.session.spentSeconds();
  }

  /** `probes` are cheap checks that other edits have failed, as nearly all will. It adds to them. */
  async #failureWith(
    { step, attempt: { standIns } }: Failed,
    rewrite: Rewrite,
    probes: CheckPaper[],
  ): Promise<Attempt | undefined> {
    const hear = (): number => this.#callsLeft--;
    const conditions = { standIns, rewrites: [rewrite], hear };
    for (const check of new Set([...probes, ...step.checks])) {
      const patienceSeconds = PATIENCE_SECONDS[step.checks.includes(check) ? 1 : 0];
      const attempt = await this.runner.attempt(
        { ...step, checks: [check] },
        { ...conditions, patienceSeconds },
      );
      this.#callsLeft -= wasLost(attempt) ? LOST_PROCESS : attempt.outcomes.length;
      if (passedAll(attempt)) continue;
      if (!probes.includes(check)) probes.push(probeOf(check, attempt.rulings[0]));
      return attempt;
    }
    return undefined;
  }
}
