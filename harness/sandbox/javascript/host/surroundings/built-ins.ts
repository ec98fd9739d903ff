import { normalise } from "../resolve.ts";
import { fromNode } from "../runtime.ts";
import { toPlain } from "../values/plain.ts";
import { CRYPTO_MODULE } from "./crypto.ts";
import { fileModules } from "./given-files.ts";
import { format } from "./printing.ts";
import { PROCESS } from "./process.ts";
import { TIMER_GLOBALS } from "./timers.ts";

function ok(condition: unknown, message?: unknown): void {
  if (condition) return;
  if (message instanceof Error) throw message;
  throw Object.assign(new Error(String(message ?? "An assertion failed.")), { name: "AssertionError" });
}

function assertion(holds: (a: unknown, b: unknown) => boolean): object {
  return (a: unknown, b: unknown, message?: unknown) => ok(holds(a, b), message);
}

function isAlike(a: unknown, b: unknown): boolean {
  if (Object(a) !== a || Object(b) !== b) return a === b;
  const [left, right] = [Object(a), Object(b)];
  const names = Object.keys(left);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    names.length === Object.keys(right).length &&
    names.every((name) => isAlike(left[name], right[name]))
  );
}

// biome-ignore lint/suspicious/noDoubleEquals: Node's `equal` is the loose one.
const equal = assertion((a, b) => a == b || Object.is(a, b));
const strictEqual = assertion((a, b) => a === b || Object.is(a, b));
const notEqual = assertion((a, b) => a !== b);
const isDeepStrictEqual = (a: unknown, b: unknown): boolean => isAlike(toPlain(a), toPlain(b));
const deepEqual = assertion(isDeepStrictEqual);
const notDeepEqual = assertion((a, b) => !isDeepStrictEqual(a, b));

const ASSERT = Object.assign((condition: unknown, message?: unknown) => ok(condition, message), {
  ok,
  equal,
  strictEqual,
  notEqual,
  notStrictEqual: notEqual,
  deepEqual,
  deepStrictEqual: deepEqual,
  notDeepEqual,
  notDeepStrictEqual: notDeepEqual,
  match: assertion((text, pattern) => RegExp(pattern as RegExp).test(String(text))),
  ifError: (error: unknown) => ok(error === undefined || error === null, error),
  doesNotThrow: (run: () => unknown) => void run(),
  throws(run: () => unknown): void {
    try {
      run();
    } catch {
      return;
    }
    ok(false, "Missing expected exception.");
  },
  fail: (message?: unknown) => ok(false, message),
});
Object.assign(ASSERT, { strict: ASSERT });

const PATH = {
  sep: "/",
  join: (...parts: string[]) => parts.join("/"),
  resolve: (...parts: string[]) => `/${normalise(parts.join("/"))?.join("/") ?? ""}`,
  dirname: (path: string) => path.slice(0, path.lastIndexOf("/")) || "/",
  basename: (path: string) => path.slice(path.lastIndexOf("/") + 1),
  extname: (path: string) => /(?<=[^/])\.[^./]*$/.exec(path)?.[0] ?? "",
  isAbsolute: (path: string) => path.startsWith("/"),
};

const URL_MODULE = {
  URL,
  URLSearchParams,
  fileURLToPath: (url: unknown) => String(url).replace(/^file:\/\//, ""),
  pathToFileURL: (path: string) => new URL(path, "file:///"),
};

const UTIL = {
  format,
  inspect: Object.assign((value: unknown) => format("%O", value), {
    custom: Symbol.for("nodejs.util.inspect.custom"),
    defaultOptions: {},
  }),
  styleText: (_style: unknown, text: string) => text,
  isDeepStrictEqual,
  promisify,
  TextEncoder,
  TextDecoder,
  debuglog: () => () => undefined,
};

function promisify(original: (...args: unknown[]) => unknown): unknown {
  // As in Node, since timers take their callback first.
  if (original === TIMER_GLOBALS.setTimeout) return sleep;
  return (...args: unknown[]) =>
    new Promise((resolve, reject) => {
      original(...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
    });
}

function sleep(delay: unknown, value: unknown): Promise<unknown> {
  return new Promise((resolve) => TIMER_GLOBALS.setTimeout(resolve, delay, value));
}

/** The parts of Node that touch nothing outside the program, and that right work leans on. */
export function builtIn(name: string, require: unknown): object | undefined {
  if (name === "buffer") return { Buffer: fromNode().Buffer };
  if (name === "events") return fromNode().EventEmitter;
  const modules = new Map<string, object>([
    ["assert", ASSERT],
    ["assert/strict", ASSERT],
    ["console", console],
    ["crypto", CRYPTO_MODULE],
    ...fileModules(),
    ["module", { createRequire: () => require }],
    ["os", { EOL: "\n", platform: () => "linux", availableParallelism: () => 1 }],
    ["path", PATH],
    ["perf_hooks", { performance }],
    ["process", PROCESS],
    ["readline", { clearLine: () => true, cursorTo: () => true, moveCursor: () => true }],
    ["timers", TIMER_GLOBALS],
    ["timers/promises", { setTimeout: sleep }],
    ["url", URL_MODULE],
    ["util", UTIL],
  ]);
  return modules.get(name);
}
