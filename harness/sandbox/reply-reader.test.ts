import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "./limits.ts";
import { encode } from "./protocol.ts";
import { ProtocolError, ReplyReader } from "./reply-reader.ts";

const SETTINGS = { seed: 2, numRuns: 200 };
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.double(),
    fc.constantFrom(Number.NaN, -0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, null, true),
    fc.string({ unit: "grapheme" }),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(fc.stringMatching(/^[a-z]+$/), tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const reply = value.map((value) => ({ type: "outcome", outcome: { kind: "returned", value } }));

function readAll(...chunks) {
  const reader = new ReplyReader();
  return chunks.flatMap((chunk) => [...reader.read(Buffer.from(chunk))].map(({ reply }) => reply));
}

test("replies come back exactly, wherever the bytes are cut", () => {
  const property = fc.property(fc.array(reply), fc.integer({ min: 1, max: 50 }), (replies, size) => {
    const bytes = Buffer.from(replies.map((message) => `${encode(message)}\n`).join(""));
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    expect(readAll(...chunks)).toEqual(replies);
  });
  fc.assert(property, SETTINGS);
});

test("a damaged reply is either still an outcome or a protocol error", () => {
  const property = fc.property(reply, fc.nat(), fc.nat(255), (message, position, byte) => {
    const bytes = Buffer.from(encode(message));
    bytes[position % bytes.length] = byte;
    let replies = [];
    try {
      replies = readAll(bytes, "\n");
    } catch (error) {
      expect(error).toBeInstanceOf(ProtocolError);
    }
    for (const read of replies)
      expect(read).toMatchObject({ type: "outcome", outcome: { kind: "returned" } });
  });
  fc.assert(property, SETTINGS);
});

const returning = (json) => `{"type":"outcome","outcome":{"kind":"returned","value":${json}}}\n`;

test.each([
  ["no tag", '{"score":100}\n'],
  ["null", "null\n"],
  ["a missing value", '{"type":"outcome","outcome":{"kind":"returned"}}\n'],
  ["an extra field", returning('1,"points":9')],
  ["a line before the first", '{"type":"statement","id":"a","location":{"file":"a","line":0}}\n'],
  ["deep nesting", returning(`${"[".repeat(1e5)}${"]".repeat(1e5)}`)],
  ["a frame with no end", " ".repeat(LIMITS.frameBytes + 1)],
])("%s is refused", (_, frame) => {
  expect(() => readAll(frame)).toThrow(ProtocolError);
});

test("a field named __proto__ is dropped", () => {
  const [{ outcome }] = readAll(returning('{"__proto__":{"a":1},"b":2}'));
  expect([outcome.value.a, Object.keys(outcome.value)]).toEqual([undefined, ["b"]]);
});
