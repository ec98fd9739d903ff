import Type, { type Static, type TSchema } from "typebox";
import type { Value } from "../values/shape.ts";
import type { CheckDesign, Declarations } from "./declarations.ts";
import { ODDITIES } from "./oddities.ts";

const closed = { additionalProperties: false };

/** Null removes what the extended lab had. */
const namedEntries = <Entry extends TSchema>(entry: Entry, description: string) =>
  Type.Unsafe<Record<string, Static<Entry> | null>>({
    type: "object",
    description,
    additionalProperties: { ...entry, type: [Reflect.get(entry, "type"), "null"].flat() },
  });

const Points = Type.Number({ minimum: 0, maximum: 1e6 });

const Text = (description: string) => Type.String({ minLength: 1, description });

const pairOf = (end: TSchema) => ({ type: "array", items: end, minItems: 2, maxItems: 2 });

const Length = Type.Integer({ minimum: 0, maximum: 100_000 });

const declarations = {
  sizes: Type.Optional(
    Type.Unsafe<NonNullable<Declarations["sizes"]>>({
      type: "object",
      description: "The range of each size, as [low, high], or one number.",
      additionalProperties: { ...Length, ...pairOf(Length), type: ["array", "integer"] },
    }),
  ),
  inputs: Type.Optional(
    Type.Unsafe<NonNullable<Declarations["inputs"]>>({
      type: "object",
      description: 'What a parameter of each name receives. A key such as "X, y" unpacks a tuple.',
      additionalProperties: {
        type: ["string", "object"],
        properties: {
          type: Text('Such as "float", "int[n]" or "float[n,d]".'),
          range: pairOf(Type.Number()),
          with: {
            type: "array",
            items: { enum: Object.keys(ODDITIES) },
            minItems: 1,
            description: "What some cases should have, though drawn numbers never do.",
          },
          oneOf: { type: "array", minItems: 1, maxItems: 100 },
          madeBy: Text("A function of the solution or of checks."),
        },
        ...closed,
      },
    }),
  ),
};

const Bonus = Type.Boolean({ description: "Its points count, and do not raise the maximum." });

const CheckSetting = Type.Unsafe<
  number | ({ points?: number; hidden?: boolean; waived?: boolean; bonus?: boolean } & CheckDesign)
>({
  ...Points,
  type: ["number", "object"],
  properties: {
    points: Points,
    hidden: Type.Boolean({ description: "Left out of self-checks and kits." }),
    waived: Type.Boolean({ description: "Everyone gets its points." }),
    bonus: Bonus,
    scenario: Text("A function of checks that uses the work, and whose result is checked."),
    judge: Text("A function of checks that returns what is wrong with a result, or nothing."),
    ignores: Type.Array(Type.String(), { minItems: 1, description: "Inputs that must not move the result." }),
    tolerance: Type.Number({
      exclusiveMinimum: 0,
      maximum: 1,
      description: "A floor under the measured one.",
    }),
    leaks: Type.Object({ file: Text("A table in given/."), target: Text("Its column to predict.") }, closed),
    title: Text("The rule, as a sentence for students."),
    hint: Text("What to tell a student who fails it."),
    cases: Type.Integer({ minimum: 1, maximum: 200, description: "How many cases to draw at least." }),
    cpuSeconds: Type.Number({
      exclusiveMinimum: 0,
      maximum: 600,
      description: "The limit for all of its cases.",
    }),
    ...declarations,
  },
  ...closed,
});

const Mistake = Type.Object(
  {
    says: Type.Optional(Text("What to tell a student who makes it.")),
    credit: Type.Optional(
      Type.Number({ minimum: 0, maximum: 1, description: "The share of its points that a check keeps." }),
    ),
  },
  closed,
);

const RubricItem = Type.Object(
  {
    points: Type.Number({ description: "What it adds. A deduction is negative." }),
    comment: Text("What the student is told."),
  },
  closed,
);

const ManualMark = Type.Object(
  {
    title: Type.Optional(Type.String()),
    points: Points,
    bonus: Type.Optional(Bonus),
    rubric: Type.Optional(
      Type.Unsafe<Record<string, Static<typeof RubricItem>>>({
        type: "object",
        description: "Items for the marking desk, by id.",
        additionalProperties: RubricItem,
      }),
    ),
    start: Type.Optional(
      Type.Number({ minimum: 0, description: "The points before any item: 0 if no item deducts, else all." }),
    ),
  },
  closed,
);

const DateText = (description: string) =>
  Type.String({ description: `${description}, as 2027-01-29T23:30.` });

const LateTier = Type.Object(
  {
    until: Type.Optional(DateText("When the tier ends")),
    days: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, description: "Or how long after the due date it ends." }),
    ),
    percent: Type.Number({
      minimum: 0,
      maximum: 100,
      description: "The share of the mark that is taken off.",
    }),
  },
  closed,
);

export const LabFileSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    extends: Type.Optional(
      Type.Unsafe<string | string[]>({
        type: ["string", "array"],
        items: Type.String(),
        description: "Built-in labs or lab files to start from. Later ones win.",
      }),
    ),
    name: Type.Optional(Type.String({ minLength: 1, description: "Defaults to the file's name." })),
    title: Type.Optional(Type.String({ minLength: 1 })),
    solution: Type.Optional(
      Text("A .py, .ipynb, .ts or .js file, or a folder of them, relative to this file."),
    ),
    ...declarations,
    mistakes: Type.Optional(
      namedEntries(Mistake, "Known mistakes, by the name of their file or their built-in id."),
    ),
    program: Type.Optional(
      Type.Object(
        { cpuSeconds: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 600 })) },
        { ...closed, description: "Also run each script or notebook from top to bottom." },
      ),
    ),
    settings: Type.Optional(
      Type.Unsafe<Record<string, Value>>({ type: "object", description: "For a built-in lab that has any." }),
    ),
    steps: Type.Optional(
      namedEntries(
        namedEntries(CheckSetting, "The points of each check, by its id. Null drops a check."),
        "The checks of each step, by its name. Null drops a step.",
      ),
    ),
    manual: Type.Optional(
      namedEntries(
        ManualMark,
        "Marks that a person gives, by the name of their column in marks.csv. Null drops one.",
      ),
    ),
    allowedImports: Type.Optional(Type.Array(Type.String(), { description: "Third-party Python packages." })),
    forbidden: Type.Optional(Type.Array(Type.String(), { description: "Shortcuts, such as numpy.polyfit." })),
    timeZone: Type.Optional(Type.String({ description: "An IANA name, such as America/Toronto." })),
    due: Type.Optional(DateText("The deadline")),
    graceMinutes: Type.Optional(Type.Number({ minimum: 0 })),
    late: Type.Optional(
      Type.Array(LateTier, { description: "In order. After the last tier ends, the mark is 0." }),
    ),
  },
  closed,
);

export type LabFile = Static<typeof LabFileSchema>;
