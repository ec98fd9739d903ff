import type { Panel } from "../paper/course.ts";
import type { Solution } from "../paper/interview.ts";
import type { StepPaper } from "../paper/paper.ts";
import type { Mend, Rewrite, Round, Session } from "../sandbox/contract.ts";
import { LIMITS } from "../sandbox/limits.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { OUT_OF_TIME } from "../sandbox/session.ts";
import type { Value } from "../values/shape.ts";
import { type Attempt, attemptStep } from "./attempt.ts";

/** How a further attempt differs from the first. */
export interface Conditions {
  standIns: string[];
  /** The stand-ins that do not imitate the containers of the student's helper. */
  unlike?: string[];
  /** Told of each question that a stand-in answers. */
  hear?(helper: string, args: Value[], answer: Value): void;
  traced?: true;
  mend?: Mend;
  rewrites?: Rewrite[];
  patienceSeconds?: number;
}

const hasDecoy = ({ parameters }: StepPaper): boolean => parameters.some(({ decoyField }) => decoyField);

/** Makes attempts in one submission's process, and remembers what earlier ones did to it. */
export class StepRunner {
  /** The submission passed its limit for all steps together. */
  ranOutOfTime = false;
  /** The student's functions, as spelt. */
  readonly #hanging = new Set<string>();
  #hasSeenTestRows = false;

  constructor(
    private readonly session: Session,
    private readonly panel: Panel,
    readonly solution?: Solution,
    private readonly isTerse = false,
  ) {}

  async attempt(step: StepPaper, conditions: Conditions): Promise<Attempt> {
    const { standIns, unlike, hear, traced, mend, rewrites, patienceSeconds } = conditions;
    const answer: Solution["answer"] = async (helper, args) => {
      // Without the solution, a helper that hangs is answered with nothing, which fails its caller at once.
      const value = this.solution ? await this.solution.answer(helper, args) : null;
      if (value !== undefined) hear?.(helper, args, value);
      return value;
    };
    return attemptStep(
      step,
      this.panel,
      async (calls, scenario, manner) => {
        if (hasDecoy(step) && this.#hasSeenTestRows) await this.session.forget();
        this.#hasSeenTestRows = step.seesTestRows ?? (this.#hasSeenTestRows && !hasDecoy(step));
        const hanging = [...this.#hanging];
        return this.#run({
          step: step.name,
          rewrites,
          ...manner,
          scenario,
          calls,
          cpuSeconds: step.cpuSeconds,
          patienceSeconds,
          totalSeconds: LIMITS.submissionSeconds,
          standIns: standIns.length > 0 ? { steps: standIns, answer, unlike } : undefined,
          tracing: traced || mend || hanging.length > 0 ? { hanging, mend } : undefined,
        });
      },
      standIns,
    );
  }

  /** After a timeout it looks for the function that hangs, so that no later step waits as long for it. */
  async #run(round: Round): Promise<Outcome[]> {
    const outcomes = await this.session.run(round);
    const first = outcomes.findIndex(({ kind }) => kind === "timeout");
    if (first < 0) return outcomes;
    const loss = outcomes[first];
    this.ranOutOfTime ||= "message" in loss && loss.message === OUT_OF_TIME.message;
    if (this.ranOutOfTime || this.isTerse || round.patienceSeconds) return outcomes;
    const tracing = { ...round.tracing, hanging: [...this.#hanging] };
    const patienceSeconds = LIMITS.stuckSeconds + LIMITS.hangingHelperSeconds;
    const [{ stuckIn: inside }] = loss.stuckIn
      ? [loss]
      : await this.session.run({ ...round, calls: [round.calls[first]], tracing, patienceSeconds });
    if (!inside) return outcomes;
    this.#hanging.add(inside[inside.length - 1]);
    return outcomes.map((outcome, i) => (i < first ? outcome : { ...outcome, stuckIn: inside }));
  }
}
