import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { assetPath } from "../../assets.ts";
import { GraderError } from "../../errors.ts";
import type { SandboxOptions } from "../contract.ts";
import type { Child } from "../launcher.ts";
import { FIXED_VARIABLES, hostEnvironment } from "./environment.ts";

/** A process that serves one submission, before its end has been interpreted. */
export interface Worker extends Omit<Child, "exited"> {
  /** The allowed libraries that cannot be imported, as the host found before any student's code ran. */
  missing: string[];
  ended: Promise<Ending>;
}

/** `hostLost` is the fault of a fork server that took its workers with it. */
export type Ending = { code: number } | { signal: string } | { hostLost: string };

export interface HostOptions extends SandboxOptions {
  /** It runs whole programs, with the real matplotlib. */
  draws: boolean;
}

const EVENT_MARK = "labgrade-event ";
const DIAGNOSTIC_CHARACTERS = 2000;

/** One run of `host/`. What it reports to us is described in `host/launcher.py`. */
export class HostProcess<Event> {
  readonly process: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Ending>;
  readonly #python: string;
  #diagnostics = "";

  constructor(
    options: HostOptions,
    mode: { forks: true } | { forks: false; preload: string[] },
    onEvent: (event: Event) => void,
  ) {
    const { python, allowedImports, forbidden, draws } = options;
    const keptVariables = [...Object.keys(FIXED_VARIABLES), "SYSTEMROOT"];
    const settings = { ...mode, allowedImports, forbidden, draws, keptVariables, packageRoot: assetPath("") };
    const script = assetPath("harness/sandbox/python/host/__main__.py");
    this.#python = python;
    this.process = spawn(python, [script, JSON.stringify(settings)], {
      env: hostEnvironment(),
      windowsHide: true,
      // Out of reach of Ctrl-C, which would look like the student's crash. It ends when its input closes.
      detached: process.platform !== "win32",
    });
    this.process.on("error", (error) => {
      this.#diagnostics = `${error.message}. Install Python 3.9 or later, run "python3 -m pip install numpy", and name the interpreter with --python unless it is python3 on the PATH.`;
    });
    createInterface({ input: this.process.stderr }).on("line", (line) => {
      if (line.startsWith(EVENT_MARK)) onEvent(JSON.parse(line.slice(EVENT_MARK.length)));
      else if (line) this.#diagnostics = `${this.#diagnostics}\n${line}`.slice(-DIAGNOSTIC_CHARACTERS);
    });
    this.ended = new Promise((resolve) => {
      this.process.once("close", (code, signal) => resolve(signal ? { signal } : { code: code ?? 1 }));
    });
  }

  /** Why the process has ended, when it should not have. */
  fault(): GraderError {
    const cause = this.#diagnostics.trim() || "It ended without saying why.";
    return new GraderError(`Python (${this.#python}) cannot be used for grading. ${cause}`);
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
