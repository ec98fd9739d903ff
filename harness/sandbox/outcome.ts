import Type, { type Static, type TObject, type TProperties } from "typebox";
import type { Value } from "../values/shape.ts";

/** A child may send these fields and no others. */
export const only = <Fields extends TProperties>(fields: Fields) =>
  Type.Object(fields, { additionalProperties: false });

export const ValueSchema = Type.Unsafe<Value>({});

const LineSchema = only({
  /** Relative to the submission, with forward slashes. */
  file: Type.String(),
  /** In a notebook, counted within the cell. */
  line: Type.Integer({ minimum: 1 }),
  /** Counts every cell of a notebook. */
  cell: Type.Optional(Type.Integer({ minimum: 1 })),
});

export const LocationSchema = only({
  ...LineSchema.properties,
  /** For an error, or a read of a decoy: the student's lines that led here, from the nearest outward. */
  callers: Type.Optional(Type.Array(LineSchema)),
});

/** What one of a step's variables held after one of its lines. */
const SightingSchema = only({ location: LineSchema, name: Type.String(), value: ValueSchema });

const traces = {
  /** The lab's other steps that this call used, at any depth. */
  called: Type.Optional(Type.Array(Type.String())),
  /** Steps whose stand-in could not give what was asked of them: an option, or a field of the student's own. */
  beyondStandIn: Type.Optional(Type.Array(Type.String())),
  /** The most that a linear system which the call solved can magnify a rounding error. */
  amplification: Type.Optional(Type.Number()),
  /** In a round that `watchesVariables`. */
  sightings: Type.Optional(Type.Array(SightingSchema)),
  /** Present when the call read the numbers of a decoy. */
  decoyRead: Type.Optional(only({ location: Type.Optional(LocationSchema) })),
};

/** The part of an outcome that comes from the child. */
export const OutcomeSchema = Type.Union([
  only({ kind: Type.Literal("returned"), value: ValueSchema, ...traces }),
  // Also an attempt to exit, a forbidden shortcut, or a promise that can never settle.
  only({
    kind: Type.Literal("threw"),
    message: Type.String(),
    location: Type.Optional(LocationSchema),
    /** The function does nothing else. */
    isStub: Type.Optional(Type.Boolean()),
    ...traces,
  }),
  // The process was lost. Later calls of the same round are not made, and repeat this outcome.
  only({ kind: Type.Enum(["timeout", "memory", "crashed"]), message: Type.String(), ...traces }),
]);

export type Location = Static<typeof LocationSchema>;
export type Sighting = Static<typeof SightingSchema>;

export interface Printed {
  text: string;
  truncated: boolean;
}

/** It returned, but not what the step's shape can be made of. Only the judging side tells this from `returned`. */
type Misshapen = { kind: "misshapen"; value: Value; message: string } & Static<TObject<typeof traces>>;

/** How one call of a student's function ended. */
export type Outcome = (Static<typeof OutcomeSchema> | Misshapen) & {
  /** In a traced round: the student's functions that were entered, as spelt. */
  entered?: string[];
  /** In a traced round that timed out: the functions that it was inside, down to one that would not come back. */
  stuckIn?: string[];
  /** In a round with a `printBudget`. */
  printed?: Printed;
};
