import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { assetPath } from "../../assets.ts";

export interface RunningDesk {
  address: string;
  child: ChildProcess;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts the built `labgrade review`, and waits for its address. */
export async function startDesk(...args: string[]): Promise<RunningDesk> {
  const child = spawn(process.execPath, [assetPath("dist/labgrade.js"), "review", ...args]);
  const ended = once(child, "close");
  let output = "";
  const address = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const [found] = /http:\S+(?=\n)/.exec(output) ?? [];
        if (found) resolve(found);
      });
    }
    void ended.then(() => reject(new Error(output)));
  });
  return {
    address,
    child,
    async stop(signal = "SIGINT") {
      child.kill(signal);
      await ended;
    },
  };
}
