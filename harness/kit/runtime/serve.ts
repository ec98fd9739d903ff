import { createInterface } from "node:readline";
import { messageOf, UsageError } from "../../errors.ts";
import { terminalText } from "../../reports/escape.ts";
import { encode } from "../../sandbox/protocol.ts";
import type { Value } from "../../values/shape.ts";
import { answer } from "./answer.ts";
import { openKit } from "./open-kit.ts";

// What `selfcheck/grader.py` starts, with its own interpreter as the argument. It ends when its input closes.
const kit = await openKit(process.argv[2]);

function complaint(error: unknown): object {
  const line = terminalText(messageOf(error)).replace(/\s*\n\s*/g, " ");
  return error instanceof UsageError ? { refusal: line } : { fault: line };
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line), kit).catch(complaint);
  process.stdout.write(`\n${encode({ reply } as Value)}\n`);
}
await kit.grader.close();
