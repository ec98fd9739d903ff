import { type Answer, decode } from "../../protocol.ts";
import type { Reply } from "../../replies.ts";
import { core, exit, stdin, stdout } from "./runtime.ts";

const NEWLINE = 0x0a;
const { stringify } = JSON;
let buffer = new Uint8Array(2 ** 18);
let filled = 0;
/** Above one only when the stack overflowed between a question and its answer. */
let unanswered = 0;

/** Blocks until the parent sends a message. The process ends when the parent has gone. */
export function receiveLine(): string {
  let end = buffer.subarray(0, filled).indexOf(NEWLINE);
  while (end < 0) {
    if (filled === buffer.length) buffer = enlarged(buffer);
    const start = filled;
    filled += stdin.readSync(buffer.subarray(start)) ?? exit(0);
    end = buffer.subarray(0, filled).indexOf(NEWLINE, start);
  }
  const line = core.decode(buffer.subarray(0, end));
  buffer.copyWithin(0, end + 1, filled);
  filled -= end + 1;
  return line;
}

export function receive<Message>(): Message {
  return decode(receiveLine(), Number.POSITIVE_INFINITY) as Message;
}

function enlarged(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(2 * bytes.length);
  larger.set(bytes);
  return larger;
}

export function send(reply: Reply): void {
  const bytes = core.encode(`${stringify(reply)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += stdout.writeSync(bytes.subarray(sent));
}

export function ask(question: Omit<Reply<"ask">, "type">): Answer | undefined {
  send({ type: "ask", ...question });
  unanswered++;
  return takeAnswers();
}

/** Returns the last. */
export function takeAnswers(): Answer | undefined {
  let answer: Answer | undefined;
  for (; unanswered > 0; unanswered--) answer = receive();
  return answer;
}
