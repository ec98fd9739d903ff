import { spawn } from "node:child_process";
import { once } from "node:events";
import { GraderError, messageOf } from "../../errors.ts";

/** Each line names the live children. The input ends when this process does, however that happens. */
const SCRIPT = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids';

interface Reaper {
  watch(pid: number, exited: Promise<unknown>): void;
  close(): void;
}

/**
 * Ends children that are still spinning when this process is killed. One shell serves them all, where a
 * watchdog thread would add to the start of each. On Windows, Node puts its children in a job that does this.
 */
export async function startReaper(): Promise<Reaper | undefined> {
  if (process.platform === "win32") return undefined;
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
  const pids = new Set<number>();
  const report = (): boolean => shell.stdin.write(`${[...pids].join(" ")}\n`);
  return {
    watch(pid, exited) {
      pids.add(pid);
      report();
      exited.then(() => pids.delete(pid)).then(report);
    },
    close: () => shell.stdin.end(),
  };
}
