import pLimit from "p-limit";
import { withGivenModules } from "../intake/entry/given-modules.ts";
import type { Language, Program, SourceFile } from "../intake/submission.ts";
import type { Lab } from "../lab/lab.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";
import type { ProgramRun } from "../paper/program-run.ts";
import type {
  GivenFile,
  Loaded,
  Round,
  Sandbox,
  Scenario,
  Session,
  WholeSession,
} from "../sandbox/contract.ts";
import type { Outcome } from "../sandbox/outcome.ts";
import { createSandbox } from "../sandbox/sandbox.ts";
import type { Signature, Value } from "../values/shape.ts";

/** How to run Python here. */
export interface Machine {
  python: string;
  allowUnconfined: boolean;
}

/** For one round of the instructor's code. */
export const AUTHOR_SECONDS = 30;
/** Keeps the results of one exchange well within the sandbox's limit. */
const CALLS_AT_ONCE = 24;
/** Checks may use these, whatever students may. */
export const ALWAYS_ALLOWED = ["scipy", "pandas", "sklearn"];

/** One process that all students' gradings share, and that starts when it is first needed. */
export class SharedSession {
  readonly #inTurn = pLimit(1);
  #session: Promise<Session> | undefined;
  #whole: Promise<WholeSession> | undefined;

  /** With `runWhole`, the step `program` has a process of its own, in which all of the program has run. */
  constructor(
    private readonly open: () => Promise<Session>,
    private readonly runWhole?: () => Promise<WholeSession>,
  ) {}

  async wholeRun(): Promise<ProgramRun> {
    return (await this.#ran()).run;
  }

  async loaded(): Promise<Loaded> {
    return (await this.#opened()).loaded;
  }

  run({ calls, seeds, ...round }: Round): Promise<Outcome[]> {
    return this.#inTurn(async () => {
      const outcomes: Outcome[] = [];
      for (let start = 0; start < calls.length; start += CALLS_AT_ONCE) {
        const part = <Item>(items: Item[]): Item[] => items.slice(start, start + CALLS_AT_ONCE);
        const loss = outcomes.find(({ kind }) => kind !== "returned" && kind !== "threw");
        const isWhole = this.runWhole && round.step === PROGRAM_STEP;
        const session = isWhole ? (await this.#ran()).session : await this.#opened();
        outcomes.push(
          ...(loss
            ? part(calls).map(() => loss)
            : await session.run({ ...round, calls: part(calls), seeds: seeds && part(seeds) })),
        );
      }
      return outcomes;
    });
  }

  async close(): Promise<void> {
    await (await this.#session?.catch(() => undefined))?.close();
    await (await this.#whole?.catch(() => undefined))?.session.close();
  }

  #ran(): Promise<WholeSession> {
    this.#whole ??= this.runWhole?.();
    return this.#whole as Promise<WholeSession>;
  }

  #opened(): Promise<Session> {
    this.#session ??= this.open();
    return this.#session;
  }
}

/** The sandbox of the instructor's own code. Nothing of a student's but plain values enters it. */
export class Workshop {
  readonly sandbox: Sandbox;
  readonly #checks = new Map<Language, SharedSession>();
  readonly #sessions = new Set<SharedSession>();
  readonly #annexes: Workshop[] = [];

  constructor(
    private readonly lab: Pick<Lab, "allowedImports" | "program">,
    private readonly machine: Machine,
    private readonly given: GivenFile[],
    signatures: Signature[] = [],
    private readonly labCode?: string,
  ) {
    const allowedImports = [...new Set([...lab.allowedImports, ...ALWAYS_ALLOWED])];
    this.sandbox = createSandbox({ ...machine, signatures, allowedImports, forbidden: [], given, labCode });
  }

  session(program: Program): SharedSession {
    const linked = withGivenModules(program, this.given).program;
    const limit = this.lab.program;
    const session = new SharedSession(
      () => this.sandbox.open(linked),
      limit && (() => this.sandbox.runWhole(linked, { ...limit, draws: "numbers" })),
    );
    this.#sessions.add(session);
    return session;
  }

  /** Another like this one, in which other functions can be called. It closes with this one. */
  annex(signatures: Signature[]): Workshop {
    const annex = new Workshop(this.lab, this.machine, this.given, signatures, this.labCode);
    this.#annexes.push(annex);
    return annex;
  }

  /** Runs a maker or a judge, in a process that holds no solution. */
  runCheck(scenario: Scenario, calls: Value[][], seeds?: number[]): Promise<Outcome[]> {
    const { language } = scenario;
    const empty: SourceFile = {
      path: language === "python" ? "labgrade_checks.py" : "labgrade_checks.js",
      text: "",
    };
    const session =
      this.#checks.get(language) ?? this.session({ language, entries: [empty.path], files: [empty] });
    this.#checks.set(language, session);
    return session.run({ step: "", scenario, calls, seeds, cpuSeconds: AUTHOR_SECONDS });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions, ...this.#annexes].map((each) => each.close()));
    await this.sandbox.close();
  }
}
