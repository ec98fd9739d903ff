import type { WholeProgram } from "../../paper/interview.ts";
import type { ProgramRun } from "../../paper/program-run.ts";
import type { DataTable } from "./data-table.ts";
import { Matcher, type Origins } from "./matching.ts";
import { Nudger } from "./nudging.ts";
import { type Orders, Trace } from "./trace.ts";

/** One run on one version of the file, and which rows its tables hold. */
export class Observation {
  #matcher: Matcher | undefined;
  #nudged: Map<string, Origins> | undefined;

  constructor(
    readonly trace: Trace,
    readonly table: DataTable,
    private readonly bench: Bench,
  ) {}

  originsOf(digest: string): Origins | undefined {
    this.#matcher ??= new Matcher(this.table, this.trace);
    return this.#matcher.originsOf(digest) ?? this.#nudged?.get(digest);
  }

  isToldByNudges(digest: string): boolean {
    return this.originsOf(digest) === this.#nudged?.get(digest);
  }

  /** Spends further runs, once, if any of these tables cannot be told by its values. */
  async identify(digests: string[]): Promise<void> {
    const wanted = [...new Set(digests.toReversed())].reverse().filter((digest) => !this.originsOf(digest));
    if (wanted.length === 0 || this.#nudged) return;
    const run = async (table: DataTable): Promise<Trace | undefined> =>
      (await this.bench.observe(table))?.trace;
    this.#nudged = await new Nudger(this.table).identify(this.trace, wanted, run);
  }
}

/** Runs one program on changed versions of one file. */
export class Bench {
  #isThrifty = true;
  #splits: Orders["splits"];
  /** Why the last run that was stopped did not end. */
  lastStop: string | undefined;

  constructor(
    private readonly program: WholeProgram,
    private readonly path: string,
  ) {}

  /** Drawing and long fits would take most of each run's time. They are cut unless the program then fails. */
  async first(table: DataTable): Promise<Observation | undefined> {
    const placesOf = ({ failures }: ProgramRun): string[] =>
      failures.map(({ location }) => JSON.stringify({ ...location, callers: undefined }));
    const usual = placesOf(this.program.run);
    let { run, observation } = await this.#run(table, {});
    if (!observation || placesOf(run).some((place) => !usual.includes(place))) {
      this.#isThrifty = false;
      ({ observation } = await this.#run(table, {}));
    }
    this.#splits = observation?.trace.record.splits;
    return observation;
  }

  /** With the first run's random splits, unless the orders say otherwise. */
  async observe(table: DataTable, orders: Orders = {}): Promise<Observation | undefined> {
    return (await this.#run(table, { splits: this.#splits, ...orders })).observation;
  }

  async #run(table: DataTable, orders: Orders): Promise<{ run: ProgramRun; observation?: Observation }> {
    const replace = { path: this.path, bytes: table.bytes() };
    const observe = { ...orders, isThrifty: this.#isThrifty };
    const { run, observed } = await this.program.rerun({
      draws: this.#isThrifty ? "nothing" : "numbers",
      replace,
      observe,
    });
    this.lastStop = run.stopped?.message ?? this.lastStop;
    const trace = run.stopped ? undefined : Trace.read(observed);
    return { run, observation: trace && new Observation(trace, table, this) };
  }
}
