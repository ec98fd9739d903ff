import type { Program } from "../intake/submission.ts";
import type { ProgramRun, RunFailure } from "../paper/program-run.ts";
import type { Connection } from "./connection.ts";
import type { Loaded, RunOptions, SandboxOptions } from "./contract.ts";
import type { Launcher } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import type { Load, LoadEnding } from "./loader.ts";
import type { LoadRequest } from "./protocol.ts";
import { loadRequest, startChild, startFailure } from "./start.ts";
import { Transcript } from "./transcript.ts";
import { RunRecord } from "./whole-run.ts";

export interface WholeLoad extends Load {
  run: ProgramRun;
  observed: string;
  seconds: number;
}

/** Runs one program as `__main__`, and again without any statement that loses its process. */
export class Runner {
  readonly #skipped: Map<string, RunFailure>;
  #hasRun = false;

  constructor(
    private readonly launcher: Launcher,
    private readonly options: SandboxOptions,
    private readonly program: Program,
    private readonly main: RunOptions,
  ) {
    this.#skipped = new Map(main.skip);
  }

  get skipped(): Array<[string, RunFailure]> {
    return [...this.#skipped];
  }

  async load(): Promise<WholeLoad> {
    // A run that was cut short may have drawn more than one that skips the statement.
    let fullest: RunRecord | undefined;
    for (let losses = 0, timeouts = 0; ; losses++) {
      const record = new RunRecord();
      const { connection, confined, prepared } = await startChild(
        this.launcher,
        this.options,
        this.program,
        true,
      );
      const finish = (stopped?: RunFailure): WholeLoad => {
        this.#hasRun = true;
        const run = record.read([...this.#skipped.values()], stopped);
        if (fullest && fullest.plots.length > run.plots.length) run.plots = fullest.read([]).plots;
        const loaded: Loaded = { steps: [], functionNames: [], notes: [], confined, failure: stopped };
        return {
          loaded,
          run,
          observed: record.observed,
          seconds: connection.watchdog.spentSeconds,
          transcript: new Transcript(),
        };
      };
      if ("failure" in prepared) return connection.close().then(() => finish(prepared.failure));

      connection.request(JSON.stringify(this.#request(prepared.code)), this.main.cpuSeconds);
      const ending = await this.#follow(connection, record);
      if ("report" in ending) {
        connection.watchdog.rest();
        const load = finish();
        load.loaded.notes = ending.report.notes.slice(0, LIMITS.notes);
        return { ...load, connection };
      }
      const { loss, statement } = ending;
      if (!statement && loss.kind === "crashed") throw await startFailure(connection, loss.message);
      await connection.close();
      const location = statement?.location;
      if (loss.kind === "timeout") timeouts++;
      // A run that is an experiment, or a restart, has had its chances.
      const mayRetry = !this.main.skip && !this.#hasRun && losses < LIMITS.runLosses && timeouts < 2;
      if (!statement || !mayRetry)
        return finish({ message: `${loss.message} The run stopped here.`, location });
      this.#skipped.set(statement.id, { message: `${loss.message} The rest ran without it.`, location });
      if (record.plots.length > (fullest?.plots.length ?? 0)) fullest = record;
    }
  }

  #request(code: object): LoadRequest {
    const { draws, observe } = this.main;
    const drawingSeconds = draws === "pictures" && !this.#hasRun ? LIMITS.drawingSeconds : 0;
    return {
      ...loadRequest(this.options, code),
      skip: [...this.#skipped.keys()],
      definitionsOnly: false,
      printBudget: LIMITS.programPrintedCharacters + 1,
      main: { draws, drawingSeconds, observe },
    };
  }

  async #follow(connection: Connection, record: RunRecord): Promise<LoadEnding> {
    let statement: Extract<LoadEnding, { loss: unknown }>["statement"];
    for (;;) {
      const reply = await connection.next();
      if (reply.type === "loaded") return { report: reply };
      if (reply.type === "lost") return { loss: reply.loss, statement };
      if (reply.type === "statement") statement = reply;
      else if (!record.take(reply, (seconds) => connection.watchdog.refund(seconds)))
        connection.reject("sent the grader a message out of turn");
    }
  }
}
