import { hostFor } from "./head-start.ts";
import { type HostOptions, killProcess, type Worker } from "./host-process.ts";

/** `obstacle` says why a worker that was to confine itself has ended instead. */
type Birth = Pick<Worker, "pid" | "missing"> | { obstacle: string };

/** Starts Python afresh, where it cannot fork. */
export async function startLoneWorker(
  options: HostOptions,
  mode: { preload: string[]; seatbelt: boolean },
): Promise<Worker | { obstacle: string }> {
  const host = hostFor(options);
  const birth = await host.inTime(
    new Promise<Birth>((resolve, reject) => {
      host.begin(options, resolve, mode);
      host.ended.then(() => reject(host.fault()));
    }),
  );
  if ("obstacle" in birth) return birth;
  // The pid is the host's own word, since a virtual environment on Windows starts Python as its child.
  const kill = (): void => {
    if (host.process.exitCode === null && host.process.signalCode === null) killProcess(birth.pid);
  };
  return { ...birth, input: host.process.stdin, output: host.process.stdout, kill, ended: host.ended };
}
