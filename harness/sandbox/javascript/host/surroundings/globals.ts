import { formatStack } from "../locations.ts";
import { fromNode } from "../runtime.ts";
import { watchCopies } from "../values/decoy.ts";
import { unavailable } from "../values/unavailable.ts";
import { WEB_CRYPTO } from "./crypto.ts";
import { freezeAllButSteps } from "./freezing.ts";
import { createConsole } from "./printing.ts";
import { PROCESS } from "./process.ts";
import { TIMER_GLOBALS } from "./timers.ts";

/** The language's own globals, and those of the web's that only compute. */
const KEPT = new Set(
  `globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise
  Math JSON Intl Temporal Reflect Proxy Iterator Map Set WeakMap WeakSet WeakRef FinalizationRegistry
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError SuppressedError
  ArrayBuffer SharedArrayBuffer Atomics DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
  Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array
  DisposableStack AsyncDisposableStack eval parseFloat parseInt isFinite isNaN
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape atob btoa
  structuredClone performance TextEncoder TextDecoder URL URLSearchParams DOMException
  AbortController AbortSignal Event CustomEvent EventTarget`.split(/\s+/),
);

/** Students set these on objects of their own, which a read-only inherited property would forbid. */
const LEFT_WRITABLE = new Set(["constructor", "toString", "toLocaleString", "keys", "values", "entries"]);

/** Leaves the global object with nothing that reaches outside the process. */
export function prepareGlobals(): void {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!KEPT.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  if ("Deno" in globalThis) throw new Error("The Deno global could not be removed.");
  const provided = {
    ...TIMER_GLOBALS,
    global: globalThis,
    self: globalThis,
    console: createConsole(),
    process: PROCESS,
    crypto: WEB_CRYPTO,
    fetch: unavailable("fetch is not available: the grader has no network."),
    prompt: () => null,
    alert: () => undefined,
  };
  Object.assign(globalThis, provided);
  Object.defineProperty(globalThis, "Buffer", {
    get: () => fromNode().Buffer,
    set: (value) => Object.defineProperty(globalThis, "Buffer", { value, writable: true }),
    configurable: true,
  });
  Object.assign(Object, { freeze: freezeAllButSteps });
  watchCopies();
  Error.stackTraceLimit = 50;
  Object.defineProperty(Error, "prepareStackTrace", {
    value: formatStack,
    writable: false,
    configurable: false,
  });
  lockBuiltIns();
}

/** The host shares these with the student, who may add to them but not replace what is there. */
function lockBuiltIns(): void {
  const classes = [Object, Array, Function, Number, String, RegExp, Map, Set, WeakMap, WeakSet, Proxy];
  const prototypes = [Array, Function, String, Map, Set, WeakMap, WeakSet].map(({ prototype }) => prototype);
  for (const name of [...classes.map(({ name }) => name), "JSON", "Reflect", "Error", "Promise"])
    lock(globalThis, name);
  for (const holder of [Object, Array, Number, JSON, Reflect]) {
    for (const name of Object.getOwnPropertyNames(holder)) lock(holder, name);
  }
  for (const holder of prototypes) {
    for (const name of Object.getOwnPropertyNames(holder)) if (!LEFT_WRITABLE.has(name)) lock(holder, name);
  }
  // An inherited toJSON would rewrite every message.
  for (const { prototype } of [Object, Array]) {
    Object.defineProperty(prototype, "toJSON", { get: () => undefined, set: setOwnToJson });
  }
}

function lock(holder: object, name: string): void {
  const { value } = Object.getOwnPropertyDescriptor(holder, name) ?? {};
  if (Object(value) === value) Object.defineProperty(holder, name, { writable: false, configurable: false });
}

function setOwnToJson(this: object, value: unknown): void {
  Reflect.defineProperty(this, "toJSON", { value, writable: true, enumerable: true, configurable: true });
}
