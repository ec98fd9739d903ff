import { type HostOptions, HostProcess, killProcess, type Worker } from "./host-process.ts";

/** Starts Python afresh and unconfined: Windows has no fork, and macOS has none that is safe under numpy. */
export function startLoneWorker(options: HostOptions, preload: string[]): Promise<Worker> {
  return new Promise((resolve, reject) => {
    // The pid is the host's own word, since a virtual environment on Windows starts Python as its child.
    const host = new HostProcess<Pick<Worker, "pid" | "missing">>(
      options,
      { forks: false, preload },
      (birth) => {
        const { stdin: input, stdout: output } = host.process;
        const kill = (): void => {
          if (host.process.exitCode === null && host.process.signalCode === null) killProcess(birth.pid);
        };
        resolve({ ...birth, input, output, kill, ended: host.ended });
      },
    );
    host.ended.then(() => reject(host.fault()));
  });
}
