import type * as NodePackages from "./surroundings/node-packages.ts";

/** All that the host uses of Deno, taken before the `Deno` global is removed. */
interface Runtime {
  stdin: { readSync(buffer: Uint8Array): number | null };
  stdout: { writeSync(bytes: Uint8Array): number };
  exit(code: number): never;
  internal: symbol;
  [internal: symbol]: Internals;
}

/**
 * Not a public interface, which is why Deno's version is pinned. The public way to compile a script,
 * `node:vm`, would more than double the cost of starting a process.
 */
interface Internals {
  Console: new (print: (text: string) => void) => Record<string, (...args: unknown[]) => void>;
  core: {
    encode(text: string): Uint8Array;
    decode(bytes: Uint8Array): string;
    evalContext(source: string, url: string): [unknown, { thrown: unknown } | null];
    runMicrotasks(): void;
    getPromiseDetails(promise: Promise<unknown>): [state: number, result: unknown];
  };
}

declare const Deno: Runtime;

export const { stdin, stdout, exit } = Deno;
export const { Console, core } = Deno[Deno.internal];

export function evaluate(source: string, url: string): unknown {
  const [value, failure] = core.evalContext(source, url);
  if (failure) throw failure.thrown;
  return value;
}

/** `surroundings/node-packages.ts` as a script, which `build-host.ts` fills in. */
declare const NODE_PACKAGES: string;
let nodePackages: typeof NodePackages | undefined;

/** Few programs use these, and compiling them would add a fifth to the start of every process. */
export function fromNode(): typeof NodePackages {
  nodePackages ??= evaluate(NODE_PACKAGES, "file:///node-packages.js") as typeof NodePackages;
  return nodePackages;
}

export function inspectPromise(promise: Promise<unknown>): { state: string; result: unknown } {
  const [state, result] = core.getPromiseDetails(promise);
  return { state: ["pending", "fulfilled", "rejected"][state], result };
}
