import type { Language, Program } from "../intake/submission.ts";
import type { ProgramRun, RunFailure } from "../paper/program-run.ts";
import type { Signature, Value } from "../values/shape.ts";
import type { Location, Outcome, Printed } from "./outcome.ts";

export interface SandboxOptions {
  signatures: Signature[];
  /** The Python interpreter. */
  python: string;
  /** Third-party Python packages that students may import. */
  allowedImports: string[];
  /** Dotted names that students may not use, such as `numpy.polyfit` or `ml-matrix.solve`. */
  forbidden: string[];
  /** Go on where the operating system cannot confine Python. */
  allowUnconfined: boolean;
  /** The lab's own Python that programs will meet. It is read only for the libraries to load ahead. */
  labCode?: string;
  /** Data files that every program finds in its working folder. */
  given?: GivenFile[];
}

export interface GivenFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

/** Serves many submissions, several at a time. Its own faults are thrown as `GraderError`. */
export interface Sandbox {
  open(program: Program): Promise<Session>;
  /** Runs a Python script or notebook from top to bottom. Scenarios can then read its variables. */
  runWhole(program: Program, options: RunOptions): Promise<WholeSession>;
  close(): Promise<void>;
}

export interface RunOptions {
  /** For the whole run. */
  cpuSeconds: number;
  /** With `nothing`, the plotting libraries do nothing, as in a lab of functions. */
  draws: "pictures" | "numbers" | "nothing";
  /** An earlier run's `skipped`. With it, a lost process ends the run. */
  skip?: WholeSession["skipped"];
  /** In place of the given file with the same path. */
  replace?: GivenFile;
  /** Has the host record the program's use of scikit-learn. */
  observe?: object;
}

export interface WholeSession {
  run: ProgramRun;
  /** The statements that lost a process, by id. The run went on without them. */
  skipped: Array<[id: string, RunFailure]>;
  /** The record that `observe` asked for, as JSON that nothing has checked. */
  observed: string;
  /** The CPU time that it took, and the time that it slept. */
  seconds: number;
  session: Session;
}

export interface Note {
  message: string;
  location?: Location;
}

export interface Loaded {
  /** The steps that the program defines, by their camelCase names. */
  steps: string[];
  /** Every function that it defines, as spelt, to suggest one for a missing step. */
  functionNames: string[];
  /** Top-level code that was passed over. It costs no marks. */
  notes: Note[];
  /** Why nothing could be loaded, such as a syntax error. */
  failure?: Note;
  confined: boolean;
}

/** Right answers in place of a student's faulty helpers, when another of their steps calls them. */
export interface StandIns {
  steps: string[];
  /** Undefined when the arguments do not fit the step; the student's own helper then runs. */
  answer(step: string, args: Value[]): Promise<Value | undefined>;
  /** Those whose own results are no guide to the containers that their callers expect. */
  unlike?: string[];
}

/** Other answers in place of one of the student's functions that is no step. */
export interface Mend {
  name: string;
  /** `own` is absent where it gave nothing, threw or hangs. Undefined leaves the call to the function. */
  answer(args: Value[], own: Value | undefined): Promise<Value | undefined>;
}

/** Follows the calls among the student's functions, which slows them. */
export interface Tracing {
  /** The functions that get only a moment for each call. */
  hanging: string[];
  mend?: Mend;
}

/** A function of a lab's checks. Its arguments and its result travel in boxes. */
export interface Scenario {
  name: string;
  language: Language;
  /** Code that defines it, and nothing that it does not name: Python, or CommonJS. */
  source: string;
  /** Its first argument is the program's top level. */
  takesWork: boolean;
}

/** Other code for one of a student's top-level functions or classes. */
export interface Rewrite {
  name: string;
  location: Location;
  /** Python, or JavaScript without types, which may use `RewriteHooks`. */
  source: string;
}

/** How a round's calls are made, where that is not simply by calling the step. */
export interface Manner {
  /** Runs in place of the step. */
  scenario?: Scenario;
  /** Each call is a history of uses, and gives a `Replayed`. See `protocol.ts`. */
  replays?: true;
  /** One for each call, to start the language's global generators from. */
  seeds?: number[];
  /** Outcomes report their `amplification`. */
  watchesSolvers?: true;
  /** Such a call decides nothing, and an edit's is cut short if it runs long. */
  rewrites?: Rewrite[];
  /** Outcomes report their `sightings`, of the functions in `rewrites`. */
  watchesVariables?: true;
  /** It may print this many characters, whatever it has printed before. Outcomes report what was `printed`. */
  printBudget?: number;
}

/** Calls that are sent to the process together, and share one time limit. */
export interface Round extends Manner {
  step: string;
  /** One argument list for each call. */
  calls: Value[][];
  /** For the whole round. */
  cpuSeconds: number;
  standIns?: StandIns;
  tracing?: Tracing;
  /** For a trial that is worth only this much time, whether running or asleep. */
  patienceSeconds?: number;
  /** Likewise, for this round and all of the session's earlier ones together. */
  totalSeconds?: number;
}

/** One submission's process. When it is lost, the next round starts another. */
export interface Session {
  loaded: Loaded;
  /** One outcome for each call, in order. One round runs at a time. */
  run(round: Round): Promise<Outcome[]>;
  /** Ends the process, so that the next round runs in one that has seen nothing. */
  forget(): Promise<void>;
  /** What its processes have cost so far, which a busy machine does not add to. */
  spentSeconds(): number;
  /** The start of what the program has printed. */
  printed(): Printed;
  close(): Promise<void>;
}
