import type { Program } from "../intake/submission.ts";
import type { Connection } from "./connection.ts";
import type { Loaded, Note, SandboxOptions } from "./contract.ts";
import type { Launcher } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import type { LoadRequest, Reply } from "./protocol.ts";
import { loadRequest, startChild, startFailure } from "./start.ts";
import { shorten, Transcript } from "./transcript.ts";
import type { Loss } from "./watchdog.ts";

type Statement = Extract<Reply, { type: "statement" }>;
type Report = Extract<Reply, { type: "loaded" }>;
export type LoadEnding = { report: Report } | { loss: Loss; statement?: Statement };

export interface Load {
  loaded: Loaded;
  /** Absent after a failure. */
  connection?: Connection;
  transcript: Transcript;
}

/** Loads one program into fresh processes, remembering which top-level statements to pass over. */
export class Loader {
  readonly #launcher: Launcher;
  readonly #options: SandboxOptions;
  readonly #program: Program;
  readonly #skipped = new Map<string, Note>();
  #definitionsOnly = false;

  constructor(launcher: Launcher, options: SandboxOptions, program: Program) {
    this.#launcher = launcher;
    this.#options = options;
    this.#program = program;
  }

  async load(printBudget: number): Promise<Load> {
    let secondsLeft: number = LIMITS.topLevelSeconds;
    for (;;) {
      const transcript = new Transcript();
      const { connection, confined, prepared } = await startChild(
        this.#launcher,
        this.#options,
        this.#program,
      );
      const fail = async (failure: Note): Promise<Load> => {
        await connection.close();
        return {
          loaded: this.#describe({ steps: [], functionNames: [], notes: [], failure }, confined),
          transcript,
        };
      };
      if ("failure" in prepared) return fail(prepared.failure);

      connection.request(JSON.stringify(this.#request(prepared.code, printBudget)), LIMITS.startSeconds);
      const ending = await this.#follow(connection, transcript, secondsLeft);
      if ("report" in ending) {
        if (ending.report.failure) return fail(ending.report.failure);
        connection.watchdog.rest();
        return { loaded: this.#describe(ending.report, confined), connection, transcript };
      }
      const { loss, statement } = ending;
      if (!statement && loss.kind === "crashed") throw await startFailure(connection, loss.message);
      if (!statement || this.#skipped.size >= 2 * LIMITS.topLevelLosses || this.#skipped.has(statement.id)) {
        return fail({
          message: `The program could not be loaded. ${loss.message}`,
          location: statement?.location,
        });
      }
      await connection.close();
      secondsLeft -= connection.watchdog.spentSeconds;
      this.#skip(statement, loss, secondsLeft <= 0);
    }
  }

  #request(code: object, printBudget: number): LoadRequest {
    return {
      ...loadRequest(this.#options, code),
      skip: [...this.#skipped.keys()],
      definitionsOnly: this.#definitionsOnly,
      printBudget,
    };
  }

  async #follow(connection: Connection, transcript: Transcript, secondsLeft: number): Promise<LoadEnding> {
    const { watchdog } = connection;
    const deadline = this.#definitionsOnly ? LIMITS.topLevelSeconds : secondsLeft;
    let statement: Statement | undefined;
    for (;;) {
      const reply = await connection.next();
      if (reply.type === "loaded") return { report: reply };
      if (reply.type === "lost") return { loss: reply.loss, statement };
      if (reply.type === "printed") transcript.add(reply.text);
      else if (reply.type === "statement") {
        // Past the deadline nothing renews the budget, so the total is bounded.
        if (!statement || watchdog.spentSeconds <= deadline) watchdog.allow(LIMITS.statementSeconds);
        statement = reply;
      } else connection.reject("sent the grader a message out of turn");
    }
  }

  #skip({ id, location }: Statement, loss: Loss, outOfTime: boolean): void {
    const givingUp = !this.#definitionsOnly && (outOfTime || this.#skipped.size + 1 >= LIMITS.topLevelLosses);
    const rest = givingUp ? " So was all other top-level code, apart from definitions." : "";
    this.#skipped.set(id, { message: `${loss.message} This statement was passed over.${rest}`, location });
    this.#definitionsOnly ||= givingUp;
  }

  #describe(report: Omit<Report, "type">, confined: boolean): Loaded {
    const brief = (note: Note): Note => ({ ...note, message: shorten(note.message) });
    return {
      steps: this.#options.signatures.map(({ name }) => name).filter((name) => report.steps.includes(name)),
      functionNames: report.functionNames,
      notes: [...this.#skipped.values(), ...report.notes].slice(0, LIMITS.notes).map(brief),
      ...(report.failure && { failure: brief(report.failure) }),
      confined,
    };
  }
}
