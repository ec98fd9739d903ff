import { canonicalName } from "../../../values/shape.ts";
import type { Bindings, Module } from "./modules.ts";
import { isUnavailable } from "./values/unavailable.ts";

export type StudentFunction = (...args: unknown[]) => unknown;

/** One place where the program keeps a function. */
export interface Slot {
  holder: Bindings;
  name: string;
  value: StudentFunction;
}

/** An object with more fields than this is data. */
const MAX_FIELDS = 1000;

function read(holder: Bindings, name: string): unknown {
  try {
    return holder[name];
  } catch {
    return undefined;
  }
}

function isHolder(value: unknown): value is Bindings {
  return (
    Object(value) === value && !isUnavailable(value) && !Array.isArray(value) && !ArrayBuffer.isView(value)
  );
}

/** Own names, and the methods of an instance. */
function namesIn(holder: Bindings): string[] {
  const prototype = typeof holder === "object" && Object.getPrototypeOf(holder);
  const inherited = prototype && prototype !== Object.prototype ? Object.getOwnPropertyNames(prototype) : [];
  const names = [...Object.getOwnPropertyNames(holder), ...inherited];
  return names.length > MAX_FIELDS ? [] : names.filter((name) => name !== "constructor");
}

function slotsIn(holder: Bindings): Slot[] {
  return namesIn(holder).flatMap((name) => {
    const value = read(holder, name);
    return typeof value === "function" && !isUnavailable(value)
      ? [{ holder, name, value: value as StudentFunction }]
      : [];
  });
}

/**
 * Every function that the program holds, with the likeliest place for a step first: the entries before other
 * modules, exports before top-level names, the fields of top-level objects and classes, and last what wrappers hide.
 */
export function findSlots(
  entries: Module[],
  others: Module[],
  isLibrary: (value: unknown) => boolean,
): Slot[] {
  const direct = [entries, others].flatMap((modules) => {
    const exports = modules.map(({ commonJs }) => commonJs.exports).filter(isHolder);
    const defaults = exports.map((holder) => read(holder, "default"));
    const whole = modules.map(({ commonJs: { exports } }) =>
      typeof exports === "function" && isHolder(exports) ? { [exports.name]: exports } : {},
    );
    return [...exports, ...defaults, ...modules.map(({ scope }) => scope), ...whole].filter(isHolder);
  });
  const nested = direct
    .flatMap((holder) => namesIn(holder).map((name) => read(holder, name)))
    .filter(isHolder);
  const hidden = [...entries, ...others].flatMap(({ wrapped }) => [...wrapped.values()]);
  const holders = new Set(
    [...direct, ...nested, ...hidden].filter((holder) => holder !== globalThis && !isLibrary(holder)),
  );
  return [...holders].flatMap(slotsIn).filter(({ value }) => !isLibrary(value));
}

/** Within one object, the step's own spelling wins over another. */
export function findStep(slots: Slot[], step: string): Slot | undefined {
  const wanted = canonicalName(step);
  const matches = slots.filter(({ name }) => canonicalName(name) === wanted);
  return matches.find(({ holder, name }) => holder === matches[0].holder && name === step) ?? matches[0];
}

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?\*\/|(["'`])(?:\\.|(?!\1)[^\\])*\1/g;

/** Its body, or that of each of its methods, is one `throw`, whatever that says. */
export function isStub(candidate: StudentFunction): boolean {
  const code = Function.prototype.toString.call(candidate).replace(COMMENTS_AND_STRINGS, "");
  const rest = code.replace(/\{\s*throw\b[^;{}]*;?\s*\}/g, "");
  return rest !== code && /^(class\b[^{]*\{[^{}]*\}|[^{}]*)$/.test(rest);
}
