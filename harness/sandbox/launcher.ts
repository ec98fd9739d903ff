import type { Readable, Writable } from "node:stream";
import type { Program } from "../intake/submission.ts";
import type { Note } from "./contract.ts";

/** What each language provides. The session does the rest, through the messages of `protocol.ts`. */
export interface Launcher {
  /** Turns a program into the `code` of its load request. Runs once, while its first child starts. */
  prepare(program: Program): Promise<Prepared>;
  /** A fresh process that has seen no student code. Throws `GraderError` when there can be none. */
  start(program: Program, isWhole: boolean): Promise<Child>;
  close(): Promise<void>;
}

export type Prepared = { code: object } | { failure: Note };

/** The launcher sees to it that no child outlives this process, however this process ends. */
export interface Child {
  /** The session reads this process's CPU time and memory from the operating system. */
  pid: number;
  input: Writable;
  /** Ends when the process does. May be the same duplex stream as `input`. */
  output: Readable;
  /** Ends the process at once. Harmless when it has already ended. */
  kill(): void;
  /** Never rejects. */
  exited: Promise<Exit>;
}

export interface Exit {
  outOfMemory: boolean;
  /** Such as `signal SIGSEGV` or `exit code 3`. Students see it. */
  reason: string;
  /** What the runtime wrote to standard error. Shown only when no student code had run. */
  diagnostics?: string;
  /** Set when the grader's machine is to blame. The session throws it as a `GraderError`. */
  graderFault?: string;
}
