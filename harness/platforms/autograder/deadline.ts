import { once } from "node:events";
import { GraderError } from "../../errors.ts";
import type { Round, Sandbox, Session } from "../../sandbox/contract.ts";
import type { Outcome } from "../../sandbox/outcome.ts";

const OUT_OF_TIME: Outcome = {
  kind: "timeout",
  message: "The attempt's time ran out before this was checked. Fix the steps that pass their time limits.",
};

/**
 * Each round has a limit, but their sum can pass the platform's. From the deadline on, calls time out at
 * once, so the points earned until then are reported.
 */
export function withDeadline(sandbox: Sandbox, deadline: AbortSignal): Sandbox {
  return {
    open: async (program) => endingAt(deadline, await sandbox.open(program)),
    async runWhole(program, options) {
      if (deadline.aborted) throw new GraderError("The autograder's time ran out.");
      const whole = await sandbox.runWhole(program, options);
      return { ...whole, session: endingAt(deadline, whole.session) };
    },
    close: () => sandbox.close(),
  };
}

function endingAt(deadline: AbortSignal, session: Session): Session {
  const expiry = once(deadline, "abort").then(() => undefined);
  let hasTimedOut = false;

  async function run(round: Round): Promise<Outcome[]> {
    const outcomes = deadline.aborted ? undefined : await Promise.race([session.run(round), expiry]);
    if (outcomes) {
      hasTimedOut ||= outcomes.some(({ kind }) => kind === "timeout");
      return outcomes;
    }
    // Code that kept to every limit is not to blame, so it gets no mark rather than a low one.
    if (!hasTimedOut) throw new GraderError("The autograder's time ran out.");
    return round.calls.map(() => OUT_OF_TIME);
  }

  return {
    loaded: session.loaded,
    run,
    forget: () => session.forget(),
    spentSeconds: () => session.spentSeconds(),
    printed: () => session.printed(),
    close: () => session.close(),
  };
}
