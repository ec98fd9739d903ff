import { unavailable } from "../values/unavailable.ts";
import { print } from "./printing.ts";
import { TIMER_GLOBALS } from "./timers.ts";

function nanoseconds(): number {
  return Math.round(performance.now() * 1e6);
}

function hrtime([seconds, nanos]: number[] = [0, 0]): number[] {
  const elapsed = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

function refuseToEnd(name: string): () => never {
  return () => {
    throw new Error(`process.${name}() was called, but the program may not end its process.`);
  };
}

function createStream(): object {
  return {
    isTTY: false,
    columns: 80,
    clearLine: () => true,
    cursorTo: () => true,
    moveCursor: () => true,
    write(text: unknown): boolean {
      print(text);
      return true;
    },
  };
}

/** Enough of Node's `process` for scripts, with nothing of the real one. */
export const PROCESS: object = {
  argv: ["node", "/labgrade"],
  env: {},
  pid: 1,
  platform: "linux",
  version: "v20.19.0",
  versions: { node: "20.19.0" },
  stdin: unavailable("process.stdin is not available: the grader has no keyboard."),
  stdout: createStream(),
  stderr: createStream(),
  cwd: () => "/",
  uptime: () => performance.now() / 1000,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
  cpuUsage: () => ({ user: 0, system: 0 }),
  memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0 }),
  nextTick: TIMER_GLOBALS.queueMicrotask,
  emitWarning: (warning: unknown) => print(`${warning}\n`),
  on: () => PROCESS,
  once: () => PROCESS,
  off: () => PROCESS,
  exit: refuseToEnd("exit"),
  abort: refuseToEnd("abort"),
  kill: refuseToEnd("kill"),
};
