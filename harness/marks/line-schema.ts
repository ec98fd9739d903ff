import Type from "typebox";

const closed = { additionalProperties: false };
const Text = Type.String({ maxLength: 20_000 });
const Texts = Type.Array(Type.String());
const Position = Type.Integer({ minimum: 1 });

/** One line of a student's code, and what a marker put in its place. */
export const EditSchema = Type.Object(
  { file: Type.String(), cell: Type.Optional(Position), line: Position, was: Text, now: Text },
  closed,
);

/** One line of a marker's file. docs/desk.md describes each field. */
export const LineSchema = Type.Partial(
  Type.Object({
    id: Type.String({ minLength: 1 }),
    at: Type.String(),
    by: Type.String(),
    undo: Type.String(),
    replaces: Texts,
    student: Type.String(),
    set: Type.String(),
    item: Type.String({ minLength: 1 }),
    value: Type.Unsafe<string | number | null>({ type: ["string", "number", "null"], maxLength: 20_000 }),
    items: Texts,
    reason: Text,
    edits: Type.Array(EditSchema),
    step: Type.String(),
    file: Type.String(),
    cell: Position,
    line: Position,
    code: Text,
    group: Type.String(),
    work: Type.String(),
    outOf: Type.Number(),
    holds: Texts,
  }),
  closed,
);
