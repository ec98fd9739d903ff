import { validatorFor } from "../schema.ts";
import { LIMITS } from "./limits.ts";
import { decode, type Reply } from "./protocol.ts";

/** The child broke the protocol. The message completes "The program …". */
export class ProtocolError extends Error {}

function record(required: Record<string, object>, optional: Record<string, object> = {}): object {
  const properties = { ...required, ...optional };
  return { type: "object", properties, required: Object.keys(required), additionalProperties: false };
}

const anything = {};
const text = { type: "string" };
const count = { type: "integer", minimum: 1 };
const listOf = (items: object): object => ({ type: "array", items });
const line = record({ file: text, line: count }, { cell: count });
const location = record({ file: text, line: count }, { cell: count, callers: listOf(line) });
const note = record({ message: text }, { location });
const sightings = listOf(record({ location: line, name: text, value: anything }));
const traces = {
  sightings,
  called: listOf(text),
  beyondStandIn: listOf(text),
  decoyRead: record({}, { location }),
};
const example = record({ value: anything }, { mould: anything });
const outcome = {
  anyOf: [
    record(
      { kind: { const: "returned" }, value: anything },
      { ...traces, amplification: { type: "number" } },
    ),
    record({ kind: { const: "threw" }, message: text }, { ...traces, location, isStub: { type: "boolean" } }),
    record({ kind: { enum: ["timeout", "memory", "crashed"] }, message: text }, traces),
  ],
};

// To ajv, NaN and the infinities are no numbers.
const number = { not: { type: ["string", "boolean", "null", "object", "array"] } };
const series = listOf(record({ label: text, x: listOf(number), y: listOf(number) }, { thinnedFrom: count }));
const rules = listOf(record({ label: text, at: number }));
const limits = { ...listOf(number), minItems: 2, maxItems: 2 };
const axis = record({ label: text, scale: text, limits }, { categories: listOf(text) });
const drawn = { lines: series, points: series, bars: series, horizontals: rules, verticals: rules };
const axes = record({ title: text, panel: { type: "integer" }, x: axis, y: axis, ...drawn });
const box = record({ left: number, top: number, width: number, height: number });

// One schema for each tag, so that a run compiles only those that it meets.
const SCHEMAS = new Map<unknown, object>([
  ["ready", record({ type: text, confined: { type: "boolean" } })],
  ["statement", record({ type: text, id: text, location })],
  [
    "loaded",
    record(
      { type: text, steps: listOf(text), functionNames: listOf(text), notes: listOf(note) },
      { failure: note },
    ),
  ],
  ["enter", record({ type: text, name: { ...text, maxLength: 1000 } })],
  ["leave", record({ type: text })],
  ["printed", record({ type: text, text })],
  ["fetch", record({ type: text, path: text })],
  ["plot", record({ type: text, plot: record({ title: text, axes: listOf(axes) }, { location }) })],
  ["picture", record({ type: text, png: text, boxes: listOf(box), seconds: number })],
  ["plotsLeftOut", record({ type: text })],
  ["failed", record({ type: text, failure: note })],
  ["observed", record({ type: text, text })],
  ["ask", record({ type: text, step: text, args: { type: "array" } }, { example })],
  ["outcome", record({ type: text, outcome }, { mould: anything })],
]);

const NEWLINE = 0x0a;
/** Room for the message around a value, and for a mould, which may take two levels for each of the value's. */
const MAX_DEPTH = 2 * LIMITS.valueDepth + 8;

/** Turns the bytes from a child, however they are cut up, into valid replies. */
export class ReplyReader {
  #pending: Buffer[] = [];
  #pendingBytes = 0;

  /** Throws `ProtocolError`, after yielding the replies that came before the fault. */
  *read(chunk: Buffer): Generator<{ reply: Reply; bytes: number }> {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline + 1;
      this.#pending.push(chunk.subarray(start, end));
      this.#pendingBytes += end - start;
      if (this.#pendingBytes > LIMITS.frameBytes) throw new ProtocolError("returned far too much data");
      if (newline < 0) return;
      const frame = Buffer.concat(this.#pending);
      this.#pending = [];
      this.#pendingBytes = 0;
      yield { reply: parseReply(frame.toString()), bytes: frame.length };
      start = end;
    }
  }
}

function parseReply(line: string): Reply {
  let message: unknown;
  try {
    message = decode(line, MAX_DEPTH);
  } catch {
    throw new ProtocolError("sent the grader an unreadable message");
  }
  if (!isReply(message)) throw new ProtocolError("sent the grader an invalid message");
  return message;
}

function isReply(message: unknown): message is Reply {
  const schema = SCHEMAS.get(Object(message).type);
  return schema !== undefined && validatorFor(schema)(message);
}
