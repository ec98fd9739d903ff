import Type, { type Static, type TSchema } from "typebox";

const closed = { additionalProperties: false };

/** Null removes what the extended lab had. */
const namedEntries = <Entry extends TSchema>(entry: Entry, description: string) =>
  Type.Unsafe<Record<string, Static<Entry> | null>>({
    type: "object",
    description,
    additionalProperties: { ...entry, type: [Reflect.get(entry, "type"), "null"].flat() },
  });

const Points = Type.Number({ minimum: 0, maximum: 1e6 });

const CheckSetting = Type.Unsafe<number | { points?: number; hidden?: boolean }>({
  ...Points,
  type: ["number", "object"],
  properties: { points: Points, hidden: Type.Boolean({ description: "Left out of self-checks and kits." }) },
  ...closed,
});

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
    steps: Type.Optional(
      namedEntries(
        namedEntries(CheckSetting, "The points of each check, by its id. Null drops a check."),
        "The checks of each step, by its camelCase name. Null drops a step.",
      ),
    ),
    manual: Type.Optional(
      namedEntries(
        Type.Object({ title: Type.Optional(Type.String()), points: Points }, closed),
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
