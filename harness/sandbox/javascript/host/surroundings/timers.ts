import { core, inspectPromise } from "../runtime.ts";

type Callback = (...args: unknown[]) => void;

interface Timer {
  due: number;
  period?: number;
  fire(): void;
}

/** More firings than this in one call are an interval that nothing will clear. */
const MAX_FIRINGS = 200_000;

// Time is virtual: a timer fires, in its turn, as soon as nothing else can run.
const timers = new Map<number, Timer>();
let now = 0;
let lastId = 0;

function schedule(callback: Callback, delay: unknown, args: unknown[], repeats: boolean): object {
  const wait = Math.max(Number(delay) || 0, 0);
  const id = ++lastId;
  timers.set(id, { due: now + wait, period: repeats ? wait || 1 : undefined, fire: () => callback(...args) });
  const handle = { ref: () => handle, unref: () => handle, [Symbol.toPrimitive]: () => id };
  return handle;
}

function cancel(handle: unknown): void {
  timers.delete(Number(handle));
}

export const TIMER_GLOBALS = {
  setTimeout: (callback: Callback, delay?: unknown, ...args: unknown[]) =>
    schedule(callback, delay, args, false),
  setInterval: (callback: Callback, delay?: unknown, ...args: unknown[]) =>
    schedule(callback, delay, args, true),
  setImmediate: (callback: Callback, ...args: unknown[]) => schedule(callback, 0, args, false),
  clearTimeout: cancel,
  clearInterval: cancel,
  clearImmediate: cancel,
  queueMicrotask(callback: Callback, ...args: unknown[]): void {
    Promise.resolve().then(() => callback(...args));
  },
};

function fireNext(): void {
  const [id, timer] = [...timers].reduce((first, other) => (other[1].due < first[1].due ? other : first));
  now = timer.due;
  if (timer.period === undefined) timers.delete(id);
  else timer.due += timer.period;
  timer.fire();
}

/**
 * Runs promise jobs and timers until the promise settles or nothing is left that could settle it. Timers that
 * remain are dropped, and Deno's event loop never gets a turn, so nothing strays into a later call.
 */
export function settle(promise: Promise<unknown>): ReturnType<typeof inspectPromise> {
  let timerFailure: { state: string; result: unknown } | undefined;
  core.runMicrotasks();
  const isPending = (): boolean => inspectPromise(promise).state === "pending";
  for (let firings = 0; timers.size > 0 && firings < MAX_FIRINGS && isPending(); firings++) {
    try {
      fireNext();
    } catch (error) {
      timerFailure ??= { state: "rejected", result: error };
    }
    core.runMicrotasks();
  }
  timers.clear();
  return (isPending() && timerFailure) || inspectPromise(promise);
}
