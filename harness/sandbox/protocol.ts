/**
 * The messages between a session and its child: UTF-8 JSON, one message to a line.
 *
 *     child   ready
 *     parent  load     child  (statement | printed)*  loaded
 *     parent  run      child  for each call: (printed | enter | leave | ask, which waits for answer)*  outcome
 *
 * The parent's are here, and the child's in `replies.ts`.
 * At any time after `load`, a child may `fetch` a given file. The answer is one line of bare base64.
 *
 * In a value, NaN, the infinities and negative zero travel as `{"$number": "NaN"}`, with `Infinity`,
 * `-Infinity` or `-0`. Nothing (`undefined`, `None`) is null. Whatever is not plain, holds itself, or lies
 * deeper than `LIMITS.valueDepth` is a short description, such as `"<function>"`.
 */

import type { Signature, Value } from "../values/shape.ts";
import type { Manner, RunOptions } from "./contract.ts";

export interface LoadRequest<Code = object> {
  type: "load";
  /** From `Launcher.prepare`. */
  code: Code;
  signatures: Signature[];
  forbidden: string[];
  /** The files that it may `fetch`. */
  given: Array<{ path: string; size: number }>;
  /** Ids of the top-level statements that lost an earlier process. They are passed over without a note. */
  skip: string[];
  /** Top-level code has used up its budget: run only imports, definitions and cheap constants. */
  definitionsOnly: boolean;
  /** Characters that this process may still print. It sends no more than these. */
  printBudget: number;
  /** Run it whole. The child then also sends `plot`, `picture`, `plotsLeftOut`, `failed` and `observed`. */
  main?: Pick<RunOptions, "draws" | "observe"> & { drawingSeconds: number };
}

export interface RunRequest extends Manner {
  type: "run";
  step: string;
  /** The steps to `ask` about, instead of running them, when `step` calls them. */
  standIns: string[];
  tracing?: TraceRequest;
  calls: Value[][];
}

/**
 * No object leaves a sandbox. So a question about a step of any type is the history of one object: the call
 * that made it, which has no name, then each use of one of its attributes. A function's has only the first.
 */
export type Use = { use: "call" | "get" | "set"; name?: string; args: Value[]; keywords: Value };

/** The last use's result, and for each of its arguments the new value if it changed, else null. */
export type Replayed = { result: Value; changes: Value[] };

export interface TraceRequest {
  /** `enter` and `leave` are sent for this many calls of each of the student's functions. */
  reportedCalls: number;
  /** The function to `ask` about. With `runsOwn` it is run first, and its result sent as the example. */
  mend?: { name: string; runsOwn: boolean };
}

export interface Answer {
  type: "answer";
  /**
   * Already laid out as the student's helper last returned it (flat or column, tuple or record, field
   * spelling). Absent when the student's own helper should run.
   */
  value?: Value;
  /** What came with that helper's last returned outcome, in this process or an earlier one. */
  mould?: Value;
}

type Request = LoadRequest | RunRequest | Answer;

const NUMBER_TAG = "$number";

/** How a number travels. */
export function encodeNumber(number: number): Value {
  if (Object.is(number, -0)) return { [NUMBER_TAG]: "-0" };
  return Number.isFinite(number) ? number : { [NUMBER_TAG]: String(number) };
}

/** JSON for a message or a value, with its special numbers tagged. */
export function encode(message: Request | Value): string {
  return JSON.stringify(message, (_key, value) => (typeof value === "number" ? encodeNumber(value) : value));
}

/** Parses a message and restores its special numbers. Throws when it is not JSON or is nested too deeply. */
export function decode(line: string, maxDepth: number): unknown {
  const value = JSON.parse(line);
  // Without a depth to enforce the text is our own, which spells these keys in only one way.
  const isPlain = maxDepth === Number.POSITIVE_INFINITY && !/"(\$number|__proto__)"/.test(line);
  return isPlain ? value : restore(value, maxDepth);
}

function restore(value: Value, depthLeft: number): Value {
  if (typeof value !== "object" || value === null) return value;
  if (depthLeft === 0) throw new RangeError("nested too deeply");
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (typeof value[index] === "object") value[index] = restore(value[index], depthLeft - 1);
    }
    return value;
  }
  const tag = value[NUMBER_TAG];
  if (typeof tag === "string") return Number(tag);
  if (Object.hasOwn(value, "__proto__")) Reflect.deleteProperty(value, "__proto__");
  for (const field of Object.keys(value)) value[field] = restore(value[field], depthLeft - 1);
  return value;
}
