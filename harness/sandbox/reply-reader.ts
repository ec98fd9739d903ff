import type { TSchema } from "typebox";
import { validatorFor } from "../schema.ts";
import { LIMITS } from "./limits.ts";
import { decode } from "./protocol.ts";
import { REPLIES, type Reply } from "./replies.ts";

/** The child broke the protocol. The message completes "The program …". */
export class ProtocolError extends Error {}

/** One schema for each tag, so that a run compiles only those that it meets. */
const SCHEMAS = new Map<unknown, TSchema>(REPLIES.map((schema) => [schema.properties.type.const, schema]));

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
