/** All that a child may send. `protocol.ts` gives the order. */
import Type, { type Static, type TProperties } from "typebox";
import { LocationSchema, OutcomeSchema, only, ValueSchema } from "./outcome.ts";

const text = Type.String();
const texts = Type.Array(text);
const note = only({ message: text, location: Type.Optional(LocationSchema) });

// A `Plot`, without its picture. To ajv, NaN and the infinities are no numbers.
const number = Type.Unsafe<number>({ not: { type: ["string", "boolean", "null", "object", "array"] } });
const numbers = Type.Array(number);
const thinnedFrom = Type.Optional(Type.Integer({ minimum: 1 }));
const series = Type.Array(only({ label: text, x: numbers, y: numbers, thinnedFrom }));
const rules = Type.Array(only({ label: text, at: number }));
const limits = Type.Tuple([number, number]);
const axis = only({ label: text, scale: text, limits, categories: Type.Optional(texts) });
const drawn = { lines: series, points: series, bars: series, horizontals: rules, verticals: rules };
const axes = only({ title: text, panel: Type.Integer(), x: axis, y: axis, ...drawn });
const plot = only({ title: text, axes: Type.Array(axes), location: Type.Optional(LocationSchema) });
const box = only({ left: number, top: number, width: number, height: number });

/** The host's own description of the containers that held a returned value. */
const mould = Type.Optional(ValueSchema);
const example = only({ value: ValueSchema, mould });

const reply = <Tag extends string, Fields extends TProperties>(type: Tag, fields: Fields) =>
  only({ type: Type.Literal(type), ...fields });

export const REPLIES = [
  // Sent once confined, before reading anything. Any loss before this is the grader's fault.
  reply("ready", { confined: Type.Boolean() }),
  // This top-level statement is about to run, with a fresh CPU budget, and is blamed if the process is lost.
  // Send it again on coming back from a module that it imported.
  reply("statement", { id: text, location: LocationSchema }),
  reply("loaded", {
    steps: texts,
    functionNames: texts,
    notes: Type.Array(note),
    failure: Type.Optional(note),
  }),
  reply("printed", { text }),
  reply("enter", { name: Type.String({ maxLength: 1000 }) }),
  reply("leave", {}),
  reply("fetch", { path: text }),
  reply("plot", { plot }),
  // Of the last plot, with the CPU time that it took.
  reply("picture", { png: text, boxes: Type.Array(box), seconds: number }),
  reply("plotsLeftOut", {}),
  reply("failed", { failure: note }),
  // One piece of a longer text.
  reply("observed", { text }),
  // `example` is what the helper last returned to another step, if that is newer than its last outcome.
  reply("ask", { step: text, args: Type.Array(ValueSchema), example: Type.Optional(example) }),
  reply("outcome", { outcome: OutcomeSchema, mould }),
];

type AnyReply = Static<(typeof REPLIES)[number]>;

export type Reply<Tag = AnyReply["type"]> = Extract<AnyReply, { type: Tag }>;

/** Something that a student's step returned, for its stand-in to imitate. */
export type Example = Static<typeof example>;
