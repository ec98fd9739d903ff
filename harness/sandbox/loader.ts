import type { Connection } from "./connection.ts";
import type { Loaded, Note } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import type { Reply } from "./replies.ts";
import { type Launch, start } from "./start.ts";
import { shortened, Transcript } from "./transcript.ts";
import type { Loss } from "./watchdog.ts";

export interface Load {
  loaded: Loaded;
  /** Absent after a failure. */
  connection?: Connection;
  transcript: Transcript;
}

/** Loads one program's steps into fresh processes, remembering which top-level statements to pass over. */
export class Loader {
  readonly #skipped = new Map<string, Note>();
  #definitionsOnly = false;

  constructor(private readonly launch: Launch) {}

  async load(printBudget: number): Promise<Load> {
    let secondsLeft: number = LIMITS.topLevelSeconds;
    for (;;) {
      const transcript = new Transcript();
      const started = await this.#start(transcript, printBudget, secondsLeft);
      const fail = (failure: Note): Load => ({
        loaded: this.#describe(started.confined, { failure }),
        transcript,
      });
      if ("failure" in started) return fail(started.failure);
      if ("report" in started) {
        const { confined, report, connection } = started;
        if (!report.failure) return { loaded: this.#describe(confined, report), connection, transcript };
        await connection.close();
        return fail(report.failure);
      }
      const { loss, statement } = started;
      if (!statement || this.#skipped.size >= 2 * LIMITS.topLevelLosses || this.#skipped.has(statement.id))
        return fail({
          message: `The program could not be loaded. ${loss.message}`,
          location: statement?.location,
        });
      secondsLeft -= started.seconds;
      this.#skip(statement, loss, secondsLeft <= 0);
    }
  }

  #start(transcript: Transcript, printBudget: number, secondsLeft: number): ReturnType<typeof start> {
    const deadline = this.#definitionsOnly ? LIMITS.topLevelSeconds : secondsLeft;
    let statements = 0;
    return start(this.launch, {
      request: { skip: [...this.#skipped.keys()], definitionsOnly: this.#definitionsOnly, printBudget },
      cpuSeconds: LIMITS.startSeconds,
      hear(reply, watchdog) {
        if (reply.type === "printed") transcript.add(reply.text);
        // Past the deadline nothing renews the budget, so the total is bounded.
        if (reply.type === "statement" && (++statements === 1 || watchdog.spentSeconds <= deadline))
          watchdog.allow(LIMITS.statementSeconds);
        return reply.type === "printed";
      },
    });
  }

  #skip({ id, location }: Reply<"statement">, loss: Loss, outOfTime: boolean): void {
    const givingUp = !this.#definitionsOnly && (outOfTime || this.#skipped.size + 1 >= LIMITS.topLevelLosses);
    const rest = givingUp ? " So was all other top-level code, apart from definitions." : "";
    this.#skipped.set(id, { message: `${loss.message} This statement was passed over.${rest}`, location });
    this.#definitionsOnly ||= givingUp;
  }

  #describe(confined: boolean, report: Partial<Reply<"loaded">>): Loaded {
    const { steps = [], functionNames = [], notes = [], failure } = report;
    return {
      steps: this.launch.options.signatures.map(({ name }) => name).filter((name) => steps.includes(name)),
      functionNames,
      notes: [...this.#skipped.values(), ...notes].slice(0, LIMITS.notes).map(shortened),
      ...(failure && { failure: shortened(failure) }),
      confined,
    };
  }
}
