import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { assetPath } from "../../assets.ts";
import { GraderError } from "../../errors.ts";
import type { SandboxOptions } from "../contract.ts";
import type { Child } from "../launcher.ts";
import { LIMITS } from "../limits.ts";
import { FIXED_VARIABLES, hostEnvironment } from "./environment.ts";
import { INERT_LIBRARIES } from "./libraries.ts";

/** A process that serves one submission, before its end has been interpreted. */
export interface Worker extends Omit<Child, "exited"> {
  /** The allowed libraries that cannot be imported, as the host found before any student's code ran. */
  missing: string[];
  ended: Promise<Ending>;
}

/** `hostLost` is the fault of a fork server that took its workers with it. */
export type Ending = { code: number } | { signal: string } | { hostLost: string };

export interface HostOptions extends SandboxOptions {
  /** The plotting libraries that it really has, if it runs whole programs. */
  drawing: string[];
}

export const INSTALL_PYTHON =
  'Install Python 3.9 or later and numpy ("python3 -m pip install numpy"), or name an interpreter with --python.';

/** The interpreter is of no use, though another may be. */
export class UnusablePython extends GraderError {}

/** Windows has no fork, and macOS has none that is safe under numpy. */
export const canFork = (): boolean => process.platform === "linux";

const EVENT_MARK = "labgrade-event ";
const DIAGNOSTIC_CHARACTERS = 2000;

/** One run of `host/`. What it reports to us is described in `host/launcher.py`. */
export class HostProcess {
  readonly process: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Ending>;
  readonly #python: string;
  #diagnostics = "";
  #onEvent: ((event: never) => void) | undefined;

  /** It loads the modules named in `ahead`, and then waits for `begin`. */
  constructor(python: string, ahead: string[] = []) {
    const keptVariables = [...Object.keys(FIXED_VARIABLES), "SYSTEMROOT"];
    const start = { forks: canFork(), ahead, keptVariables, packageRoot: assetPath("") };
    const script = assetPath("harness/sandbox/python/host/__main__.py");
    this.#python = python;
    this.process = spawn(python, [script, JSON.stringify(start)], {
      env: hostEnvironment(),
      windowsHide: true,
      // Out of reach of Ctrl-C, which would look like the student's crash. It ends when its input closes.
      detached: process.platform !== "win32",
    });
    this.process.on("error", (error) => {
      this.#diagnostics = `${error.message}. ${INSTALL_PYTHON}`;
    });
    // A broken pipe means that it has ended, which `ended` reports.
    this.process.stdin.on("error", () => {});
    createInterface({ input: this.process.stderr }).on("line", (line) => {
      if (line.startsWith(EVENT_MARK)) this.#onEvent?.(JSON.parse(line.slice(EVENT_MARK.length)) as never);
      else if (line) this.#diagnostics = `${this.#diagnostics}\n${line}`.slice(-DIAGNOSTIC_CHARACTERS);
    });
    this.ended = new Promise((resolve) => {
      this.process.once("close", (code, signal) => resolve(signal ? { signal } : { code: code ?? 1 }));
    });
  }

  /** Gives it the lab's rules. `alone` is for a host that is itself the worker. */
  begin<Event>(
    { allowedImports, forbidden, drawing }: HostOptions,
    onEvent: (event: Event) => void,
    alone?: { preload: string[]; seatbelt: boolean },
  ): void {
    this.#onEvent = onEvent;
    const rules = { allowedImports, forbidden, drawing, inert: INERT_LIBRARIES, ...alone };
    this.process.stdin.write(`${JSON.stringify(rules)}\n`);
  }

  end(): void {
    this.process.kill("SIGKILL");
    // A wrapper script's child would hold these open.
    for (const stream of this.process.stdio) stream?.destroy();
  }

  /** Waits for a part of the start, which no watchdog sees. A host that hangs there is ended. */
  async inTime<Result>(part: Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        this.#diagnostics += `\nIt did not load its libraries within ${LIMITS.pythonStartSeconds} s.`;
        this.end();
        reject(this.fault());
      }, LIMITS.pythonStartSeconds * 1000);
    });
    return Promise.race([part, late]).finally(() => clearTimeout(timer));
  }

  /** Why the process has ended, when it should not have. */
  fault(): GraderError {
    const cause = this.#diagnostics.trim() || "It ended without saying why.";
    return new UnusablePython(`Python (${this.#python}) cannot be used for grading. ${cause}`);
  }
}

export function killProcess(pid: number): void {
  // Zero or less would signal a whole group, or every process of this user.
  if (!(pid > 1)) throw new GraderError(`The Python host gave ${pid} as a process id.`);
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended, and the news is on its way.
  }
}
