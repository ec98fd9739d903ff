import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { GraderError, messageOf } from "../../errors.ts";

/** Each line names the live children. The input ends when this process does, however that happens. */
const SCRIPT = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids';

/**
 * Ends children that are still spinning when this process is killed. One shell serves them all, where a
 * watchdog thread would add to the start of each. On Windows, Node puts its children in a job that does this.
 */
export class Reaper {
  readonly #pids = new Set<number>();
  readonly #shell: ChildProcess | undefined;

  static async start(): Promise<Reaper> {
    if (process.platform === "win32") return new Reaper(undefined);
    const shell = spawn("/bin/sh", ["-c", SCRIPT], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      env: {},
    });
    await once(shell, "spawn").catch((error) => {
      throw new GraderError(`The sandbox needs /bin/sh: ${messageOf(error)}`);
    });
    shell.unref();
    shell.stdin.on("error", () => {});
    return new Reaper(shell);
  }

  private constructor(shell: ChildProcess | undefined) {
    this.#shell = shell;
  }

  watch(pid: number, exited: Promise<unknown>): void {
    this.#pids.add(pid);
    this.#report();
    exited.then(() => {
      this.#pids.delete(pid);
      this.#report();
    });
  }

  close(): void {
    this.#shell?.stdin?.end();
  }

  #report(): void {
    this.#shell?.stdin?.write(`${[...this.#pids].join(" ")}\n`);
  }
}
