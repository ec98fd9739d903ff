import { type Command, CommanderError } from "commander";
import { GraderError, UsageError } from "../errors.ts";
import { terminalText } from "../reports/escape.ts";

export const EXIT = { success: 0, belowGate: 1, error: 2 };

export const say = (...lines: string[]): void => console.log(terminalText(lines.join("\n")));

/** Runs a command line. Whatever goes wrong with the command or the grader exits with 2, never with 1. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  process.on("uncaughtException", (error) => {
    report(error);
    process.exit(EXIT.error);
  });
  throwInsteadOfExiting(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) report(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.success : EXIT.error;
  }
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

function report(error: unknown): void {
  const explained =
    error instanceof UsageError ||
    error instanceof GraderError ||
    (error instanceof Error && "syscall" in error);
  const text = explained ? error.message : `internal error: ${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`labgrade: ${terminalText(text)}\n`);
}
