import type { RunFailure } from "../paper/program-run.ts";
import type { Loaded, RunOptions, WholeSession } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import type { Load } from "./loader.ts";
import { RunRecord } from "./run-record.ts";
import { type Launch, start } from "./start.ts";
import { Transcript } from "./transcript.ts";

/** Runs one program as `__main__`, and again without any statement that loses its process. */
export class Runner {
  readonly #skipped: Map<string, RunFailure>;
  #hasRun = false;

  constructor(
    private readonly launch: Launch,
    private readonly main: RunOptions,
  ) {
    this.#skipped = new Map(main.skip);
  }

  async load(): Promise<Load & { whole: Omit<WholeSession, "session"> }> {
    // A run that was cut short may have drawn more than one that skips the statement.
    let fullest = new RunRecord();
    for (let losses = 0, timeouts = 0; ; losses++) {
      const record = new RunRecord();
      const started = await this.#start(record);
      let stopped = "failure" in started ? started.failure : undefined;
      if ("loss" in started) {
        const { loss, statement } = started;
        const location = statement?.location;
        if (loss.kind === "timeout") timeouts++;
        // A run that is an experiment, or a restart, has had its chances.
        if (statement && !this.main.skip && !this.#hasRun && losses < LIMITS.runLosses && timeouts < 2) {
          this.#skipped.set(statement.id, { message: `${loss.message} The rest ran without it.`, location });
          if (record.plots.length > fullest.plots.length) fullest = record;
          continue;
        }
        stopped = { message: `${loss.message} The run stopped here.`, location };
      }
      this.#hasRun = true;
      const run = record.read([...this.#skipped.values()], stopped);
      if (fullest.plots.length > run.plots.length) run.plots = fullest.read([]).plots;
      const { confined, seconds } = started;
      const { report, connection } = "report" in started ? started : {};
      const notes = report?.notes.slice(0, LIMITS.notes) ?? [];
      const loaded: Loaded = { steps: [], functionNames: [], notes, confined, failure: stopped };
      const whole = { run, observed: record.observed, seconds, skipped: [...this.#skipped] };
      return { loaded, connection, transcript: new Transcript(), whole };
    }
  }

  #start(record: RunRecord): ReturnType<typeof start> {
    const { draws, observe, cpuSeconds } = this.main;
    const drawingSeconds = draws === "pictures" && !this.#hasRun ? LIMITS.drawingSeconds : 0;
    return start(this.launch, {
      request: {
        skip: [...this.#skipped.keys()],
        definitionsOnly: false,
        printBudget: LIMITS.programPrintedCharacters + 1,
        main: { draws, drawingSeconds, observe },
      },
      cpuSeconds,
      hear: (reply, watchdog) => record.take(reply, (seconds) => watchdog.refund(seconds)),
    });
  }
}
